"""A digest of what an answer rests on, which no file name enters.

Bases store these, so any change to the bytes digested makes every reviewed answer stale. Such a change needs a
new version, with the earlier ones kept for the fingerprints already written. Version 2 adds figures, effects,
pools and what reviews include.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator

from msgspec.structs import astuple, replace

from claimgraph.evidence.ledger import Ledger
from claimgraph.evidence.stances import claim_of
from claimgraph.evidence.studies import Study
from claimgraph.format.effects import Effect
from claimgraph.format.former_identifiers import former_identity
from claimgraph.format.items import Claim, Note, Question
from claimgraph.format.relations import BEARINGS, STANCES, Edge
from claimgraph.runtime.cache import digest

_text = json.JSONEncoder(separators=(",", ":")).encode


def fingerprint(ledger: Ledger, id_: str, version: int = 2) -> str:
    """A digest of what a question's answer, or a claim, rests on: the version, a colon and 16 hex digits."""
    items = ledger.network.items
    parts = [_claim(ledger, item, [], version)] if isinstance(item := items[id_], Claim) else []
    for edge in ledger.network.incoming(id_, *BEARINGS):
        if isinstance(item := items[edge.source], Claim):
            parts.append(_claim(ledger, item, [edge.relation, edge.indirect], version))
        else:
            parts += _notes(ledger, [edge], version)
    return f"{version}:{hashlib.sha256(_text(sorted(parts)).encode()).hexdigest()[:16]}"


def is_stale(ledger: Ledger, item: Question | Claim) -> bool:
    """Whether the evidence has changed since an answer or an assessment was reviewed, in that review's version."""
    review = item.reviewed if isinstance(item, Question) else item.assessment
    recorded = review.evidence if review else ""
    return bool(recorded) and not matches(ledger, item.id, recorded)


def matches(ledger: Ledger, id_: str, recorded: str) -> bool:
    """Whether an item's evidence is what a fingerprint of either version was made from."""
    return recorded == fingerprint(ledger, id_, 1 if recorded[:2] == "1:" else 2)


def findings_digest(ledger: Ledger, study: Study, notes: Iterable[str]) -> str:
    """A digest of what these notes say of one study: their findings, figures and effects. No base stores it."""
    parts: list[object] = []
    for id_ in notes:
        note = ledger.network.items[id_]
        parts.append(note.finding if isinstance(note, Note) else "")
        for edge in ledger.network.outgoing(id_, "cites"):
            for reading in edge.readings if ledger.study_of[edge.target].id == study.id else ():
                parts += map(astuple, reading.figures)
                parts += [_effect(reading.effect)] if reading.effect else []
    return digest("\n".join(sorted(map(repr, parts))).encode()).hex()


def _claim(ledger: Ledger, claim: Claim, bearing: list[object], version: int) -> str:
    notes = _notes(ledger, ledger.network.incoming(claim.id, *STANCES), version)
    pool = [claim.pool.measure, claim.pool.supports] if claim.pool and version > 1 else []
    return _text([claim.title, ledger.standing(claim.id).name, *bearing, notes, *pool])


def _notes(ledger: Ledger, edges: Iterable[Edge], version: int) -> list[str]:
    parts = []
    for edge in edges:
        if isinstance(note := ledger.network.items[edge.source], Note):
            behind = (
                map(_study, ledger.studies_behind(note.id))
                if version > 1
                else _as_first_read(ledger, note.id)
            )
            studies = sorted(behind)
            additions = sorted(map(_text, _added_in_version_2(ledger, edge))) if version > 1 else []
            parts.append(_text([note.finding, edge.relation, edge.indirect, studies, *additions]))
    return sorted(parts)


def _added_in_version_2(ledger: Ledger, stance: Edge) -> Iterator[object]:
    """A note's figures and effects, and the studies in the reviews that it cites."""
    for edge in ledger.network.outgoing(stance.source, "cites"):
        for reading in edge.readings:
            yield from ([each.what, each.value, each.unit] for each in reading.figures)
            if effect := reading.effect:
                is_here = claim_of(ledger.network, stance.source, effect) == stance.target
                yield [_study(ledger.study_of[edge.target]), is_here, *_effect(effect)]
    for review in ledger.studies_behind(stance.source):
        inside = (ledger.studies[id_] for id_ in review.includes if id_ in ledger.studies)
        yield from ([_study(review), _study(study)] for study in inside)


def _effect(effect: Effect) -> list[object]:
    """What was typed. An interval may have been worked out, so only the digits that every machine agrees on count."""
    if effect.treatment and effect.control:
        numbers = [*astuple(effect.treatment), *astuple(effect.control)]
    else:
        is_interval = effect.se is None
        numbers = [
            effect.value,
            effect.se,
            effect.n,
            *(f"{end:.6g}" for end in (effect.low, effect.high) if is_interval),
        ]
    return [effect.measure, effect.unit, effect.primary, *numbers]


def _study(study: Study) -> list[str]:
    return [study.integrity or "", *sorted(study.keys or {source.title for source in study.sources})]


def _as_first_read(ledger: Ledger, note: str) -> Iterable[list[str]]:
    """A note's studies with their identifiers spelt as the first release had them, full stops and all."""
    found = {}
    for edge in ledger.network.outgoing(note, "cites"):
        source, study = ledger.network.sources[edge.target], ledger.study_of[edge.target]
        is_joined = source.incomplete and len(study.sources) > 1
        for key in (former_identity(reading.source) for reading in edge.readings):
            if (
                f"sources/{key}" in source.former_ids and not is_joined
            ):  # This spelling was a source of its own.
                found[key] = [study.integrity or "", key.removeprefix("url:")]
            elif study.id not in found:
                found[study.id] = _study(replace(study, keys=ledger.former_keys(study)))
    return found.values()
