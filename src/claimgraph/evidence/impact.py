"""What changes without a study."""

from msgspec import Struct

from claimgraph.evidence.ledger import Ledger
from claimgraph.evidence.standing import StandingName, weigh
from claimgraph.evidence.studies import Study, Teams
from claimgraph.model import STANCES


class StandingChange(Struct, frozen=True, gc=False):
    id: str
    before: StandingName | None  # None where the claim is absent
    after: StandingName | None


class Impact(Struct, frozen=True, gc=False):
    claims: tuple[StandingChange, ...]
    questions: tuple[str, ...]  # those whose fingerprint changes


def standings_without(ledger: Ledger, study: Study) -> tuple[StandingChange, ...]:
    """Looks only at the claims that the study can reach, since every source's page asks."""
    teams, reach = ledger.teams, [study]
    if len(study.teams) > 1:  # It may be all that holds a team together.
        others = [other for other in ledger.studies.values() if other.id != study.id]
        reach += [other for other in others if teams.of(other) == teams.of(study)]
        teams = Teams(others)
    changes = []
    for claim in _targets_of_notes(ledger, reach, *STANCES):
        before = ledger.standing(claim)
        if teams is ledger.teams and _is_secure(before.teams_for, before.teams_against):
            continue
        after = weigh((stance for stance in before.stances if stance.study.id != study.id), teams)
        if after.name != before.name:
            changes.append(StandingChange(claim, before.name, after.name))
    return tuple(changes)


def _is_secure(teams_for: int, teams_against: int) -> bool:
    """Whether the standing outlasts the loss of any one team. Spares a claim with thousands of studies."""
    return min(teams_for, teams_against) >= 2 or (
        max(teams_for, teams_against) >= 3 and not teams_for * teams_against
    )


def impact(ledger: Ledger, study: Study) -> Impact:
    changes = standings_without(ledger, study)
    claims = {*_targets_of_notes(ledger, [study], *STANCES), *(change.id for change in changes)}
    questions = {
        edge.target for claim in claims for edge in ledger.network.outgoing(claim, "answers", "informs")
    }
    return Impact(changes, tuple(sorted(questions.union(_targets_of_notes(ledger, [study], "informs")))))


def _targets_of_notes(ledger: Ledger, studies: list[Study], *relations: str) -> list[str]:
    notes = {note for study in studies for note in ledger.notes_on(study)}
    return sorted({edge.target for note in notes for edge in ledger.network.outgoing(note, *relations)})
