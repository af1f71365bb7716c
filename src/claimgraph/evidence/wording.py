"""Standings, tallies and studies in words. They describe this collection, and never give a verdict."""

from collections import defaultdict
from collections.abc import Iterable
from string import ascii_lowercase

from claimgraph.diagnostics import counted, shorten
from claimgraph.evidence.ledger import Tally
from claimgraph.evidence.standing import Standing, StandingName
from claimgraph.evidence.studies import Study
from claimgraph.model import Read, Source, Status

STANDING_LABELS: dict[StandingName, str] = {
    "contested": "Contested",
    "several-for": "Several teams for",
    "several-against": "Several teams against",
    "one-for": "One team for",
    "one-against": "One team against",
    "inconclusive": "Inconclusive",
    "indirect-only": "Indirect evidence only",
    "no-evidence": "No evidence",
}
STATUS_LABELS: dict[Status, str] = {
    "reviewed": "peer reviewed",
    "preprint": "preprint",
    "informal": "informal",
    "unknown": "review status unknown",
}
READ_LABELS: dict[Read, str] = {
    "full": "read in full",
    "excerpt": "excerpt read",
    "abstract": "abstract read",
    "secondhand": "reported second-hand",
    "unknown": "reading not recorded",
}
WOULD_CHANGE: dict[StandingName, str] = {
    "contested": "More studies will not settle it by number. It stays contested until one side's direct evidence "
    "is withdrawn, or the claim is split by the conditions under which each side holds.",
    "several-for": "One direct study against it would make it contested.",
    "several-against": "One direct study for it would make it contested.",
    "one-for": "Direct support from a second team would make it several teams for. One direct study against it "
    "would make it contested.",
    "one-against": "A direct study against it from a second team would make it several teams against. One direct "
    "study for it would make it contested.",
    "inconclusive": "One direct study that takes a side would change it.",
    "indirect-only": "One study that tests the claim itself would change it.",
    "no-evidence": "Any study that bears on it, directly or not, would change it.",
}
_PARTICLES = {
    "van",
    "von",
    "de",
    "der",
    "den",
    "del",
    "della",
    "di",
    "da",
    "dos",
    "du",
    "la",
    "le",
    "ter",
    "ten",
}


def studies(number: int) -> str:
    return counted(number, "study", "studies")


def reason(standing: Standing) -> str:
    """Why a claim stands as it does, with its counts."""
    sides = [
        _side(len(side), teams, verb)
        for side, teams, verb in (
            (standing.studies_for, standing.teams_for, "support"),
            (standing.studies_against, standing.teams_against, "contradict"),
        )
        if side
    ]
    qualifying, indirect = len(standing.studies_qualifying), len(standing.studies_indirect)
    if sides:
        if len(sides) == 1:
            sides.append("none contradicts it" if standing.studies_for else "none supports it")
        text = f"{sides[0]} and {sides[1]}."
        if qualifying:
            text += f" {studies(qualifying)} {'qualifies' if qualifying == 1 else 'qualify'} it."
    elif qualifying:
        text = f"{studies(qualifying)} {'tests' if qualifying == 1 else 'test'} it directly without taking a side."
    elif indirect:
        text = "No study here tests it directly."
    else:
        return "No study that still counts bears on it." if standing.stances else "No study here bears on it."
    if indirect:
        text += f" {studies(indirect)} {'bears' if indirect == 1 else 'bear'} on it only indirectly."
    return text


def _side(number: int, teams: int, verb: str) -> str:
    if number == 1:
        return f"1 direct study {verb}s it"
    return f"{number:,} direct studies from {counted(teams, 'team')} {verb} it"


def tally_parts(tally: Tally) -> tuple[str, str, str]:
    """Like "No study tests this directly", "17 studies" and "18 notes"."""
    direct = len(tally.direct_studies)
    tested = f"{studies(direct) if direct else 'No study'} {'test' if direct > 1 else 'tests'} this directly"
    return tested, studies(len(tally.studies)), counted(len(tally.notes), "note")


def is_et_al(author: str) -> bool:
    return author.lower().rstrip(".") in ("et al", "others")


def family_name(author: str) -> str:
    if "," in author:
        return author.partition(",")[0].strip()
    words = author.split()
    first = next((i for i, word in enumerate(words) if i and word in _PARTICLES), len(words) - 1)
    return " ".join(words[first:])


def citation(source: Source) -> str:
    """Like "Lupu et al. 2025". A source without authors goes by the start of its title."""
    names = [family_name(author) for author in source.authors if not is_et_al(author)]
    if not names:
        who = shorten(source.title, 48)
    elif len(source.authors) > 2 or len(names) < len(source.authors):
        who = f"{names[0]} et al."
    else:
        who = " and ".join(names)
    return f"{who} {source.year}" if source.year else who


def distinct_citations(all_studies: Iterable[Study]) -> dict[str, str]:
    """Each source's citation, lettered where two studies would otherwise look like one."""
    alike: dict[str, dict[str, list[Source]]] = defaultdict(lambda: defaultdict(list))
    for study in all_studies:
        for source in study.sources:
            alike[citation(source)][study.id].append(source)
    citations = {}
    for text, by_study in alike.items():
        for index, reports in enumerate(by_study.values()):
            for source in reports:
                lettered = source.year and len(by_study) <= len(ascii_lowercase)
                mark = ascii_lowercase[index] if lettered else f" ({index + 1})"
                citations[source.id] = text + mark if len(by_study) > 1 else text
    return citations
