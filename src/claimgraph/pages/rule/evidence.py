"""All that the browser needs to weigh a question or a claim again. Keys that would be empty are left out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from claimgraph.base import Base
from claimgraph.evidence.caveats import authors_of
from claimgraph.evidence.pools import sameness, unit_of
from claimgraph.evidence.stances import Stance
from claimgraph.evidence.studies import Study
from claimgraph.format.effects import Effect
from claimgraph.format.items import Claim, Item, Question
from claimgraph.format.judgements import Pool
from claimgraph.format.own_fields import OwnField, OwnValue
from claimgraph.pages.sections.evidence import readings

Data = dict[str, Any]


def short(id_: str) -> str:
    """An id without its kind, which is how data files, `data-` attributes and addresses name an item."""
    return id_.partition("/")[2]


def switchable_fields(base: Base) -> list[OwnField]:
    """The base's own fields by whose values a reader can leave evidence out."""
    return [field for field in base.settings.own_fields if field.values and field.kind in ("source", "note")]


def own_values(items: Iterable[Item]) -> dict[str, OwnValue]:
    """The own fields of a note, or of a study's reports. Where reports differ, the first one counts."""
    return {name: value for item in reversed(list(items)) for name, value in item.fields}


def switch_values(base: Base, items: Iterable[Item]) -> dict[str, tuple[str, ...]]:
    """Those of `own_values` that have a switch, each as a list."""
    if not (values := own_values(items)):
        return {}
    return {
        field.name: value if isinstance(value, tuple) else (str(value),)
        for field in switchable_fields(base)
        if (value := values.get(field.name))
    }


def effect_numbers(stances: Iterable[Stance]) -> dict[object, int]:
    """A number for each different effect of a claim, by its study's id and its `sameness`."""
    keys = {(stance.study.id, sameness(effect)): None for stance in stances for effect in stance.effects}
    return {key: number for number, key in enumerate(keys)}


def evidence_data(base: Base, item: Question | Claim) -> Data:
    """The `Evidence` of rule.d.ts."""
    ledger = base.ledger
    if isinstance(item, Question):
        bearing = base.network.bearing_on(item.id, "claim")
        claims = {edge.source: edge.relation == "answers" and not edge.indirect for edge in bearing}
        notes = ledger.tally(item.id).notes
    else:
        claims = {item.id: False}
        notes = tuple(dict.fromkeys(stance.note for stance in ledger.standing(item.id).stances))
    cited = [(note, study.id) for note in notes for study in ledger.studies_behind(note)]
    places = {pair: place for place, pair in enumerate(cited)}
    return {
        "studies": list(_studies(base, {id_: base.studies[id_] for _, id_ in cited})),
        "readings": [_reading(base, *pair) for pair in cited],
        "claims": [_claim(base, id_, is_direct, places) for id_, is_direct in claims.items()],
        "notes": len(notes),
    }


def _stated(**values: object) -> Data:
    return {key: value for key, value in values.items() if value}


def _studies(base: Base, cited: dict[str, Study]) -> Iterator[Data]:
    authors = {id_: authors_of(study) for id_, study in cited.items()}
    appearances = Counter(name for names in authors.values() for name in names)
    teams: dict[str, int] = {}
    for id_, study in sorted((cited | _elsewhere(base, cited)).items()):
        reads = base.ledger.reads(study)
        yield _stated(
            id=short(id_),
            citation=base.citation(id_),
            status=study.main.status,
            integrity=study.integrity,
            read="full" if "full" in reads else "secondhand" if reads == {"secondhand"} else "",
            teams=[teams.setdefault(name, len(teams)) for name in study.teams],
            includes=list(map(short, study.includes)),
            authors=sorted(name for name in authors.get(id_, ()) if appearances[name] > 1),
            anonymous=not any(source.teams or source.byline.names for source in study.sources),
            fields=switch_values(base, study.sources),
        )


def _elsewhere(base: Base, cited: dict[str, Study]) -> dict[str, Study]:
    """Studies that no note here cites and that still matter: they are in a review, or join two teams."""
    found = {id_: base.studies[id_] for study in cited.values() for id_ in study.includes}
    by_team: dict[str, list[Study]] = {}
    for study in cited.values():
        if study.live:
            by_team.setdefault(base.ledger.teams.of(study), []).append(study)
    for members in by_team.values():
        if len({study.teams for study in members}) > 1:
            found |= {study.id: study for study in base.ledger.teams.joining(members)}
    return found


def _reading(base: Base, note: str, study: str) -> Data:
    return _stated(
        note=short(note),
        study=short(study),
        secondhand=readings(base, note)[study] == {"secondhand"},
        fields=switch_values(base, [base.items[note]]),
    )


def _claim(base: Base, id_: str, answers_directly: bool, places: dict[tuple[str, str], int]) -> Data:
    standing = base.ledger.standing(id_)
    pool, numbers = standing.pool, effect_numbers(standing.stances)
    stances = []
    for stance in standing.stances:
        effects = [
            _effect(effect, numbers[stance.study.id, sameness(effect)], pool) for effect in stance.effects
        ]
        entry = [places[stance.note, stance.study.id], stance.relation, int(stance.indirect)]
        stances.append([*entry, effects] if effects else entry)
    return {"id": short(id_), "stances": stances} | _stated(
        answersDirectly=answers_directly, pool=pool and {"measure": pool.measure, "sign": pool.sign}
    )


def _effect(effect: Effect, number: int, pool: Pool | None) -> Data:
    if not pool or effect.measure != pool.measure:
        return {"number": number, "drawnOnly": True}
    return {"number": number} | _stated(
        estimate=effect.estimate and tuple(effect.estimate),
        participants=effect.participants,
        primary=effect.primary,
        unit=unit_of(effect) and (unit_of(effect), effect.unit),
    )
