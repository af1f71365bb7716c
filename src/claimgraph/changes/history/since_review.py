"""How the studies behind a stale answer differ from those that it was reviewed against."""

from typing import NamedTuple

from claimgraph.base import Base
from claimgraph.changes.history import History
from claimgraph.changes.history.footing import footing, study_changes
from claimgraph.changes.history.sentences import Narrator, Phrase, Sentence, sentence
from claimgraph.changes.history.steps import Reviewed
from claimgraph.changes.history.trail import Trail, trails
from claimgraph.format.items import Question


class SinceReview(NamedTuple):
    """What has happened to a question's studies since its review, in words fit for readers."""

    summary: list[Sentence]  # only the names
    sentences: list[Sentence]
    marks: dict[str, str]  # "New" or "Changed", by a study's id


class Reviews:
    """The studies behind each review that the history has seen."""

    def __init__(self, base: Base, history: History) -> None:
        self._base, self._today = base, Trail(base)
        self._found: dict[tuple[str, str], tuple[Reviewed, Trail]] = {}
        for step, earlier, later in trails(base, history.steps):
            for review in (each for each in step.reviews if not each.in_doubt):
                key = later.fate(review.question).id, review.fingerprint
                self._found.setdefault(key, (review, earlier if review.is_earlier else later))

    def since(self, question: Question) -> SinceReview | None:
        """None if no commit that was read has the evidence of its review. What is not committed yet counts too."""
        found = self._found.get((question.id, question.reviewed.evidence if question.reviewed else ""))
        if not found:
            return None
        (review, trail), base = found, self._base
        now = footing(base.ledger, question.id)
        changes = study_changes(review.studies, now, lambda named: trail.fate(named).id)
        earlier, later = (Narrator(base, each, for_readers=True) for each in (trail, self._today))
        claims = {edge.source for edge in base.network.bearing_on(question.id, "claim")}
        was_on = (trail.fate(each.claim).id for part in review.studies for each in part.positions)
        names: dict[str, list[Phrase]] = {"Added": [], "Removed": [], "Changed": []}
        for part, event in {change.part: change.event for change in changes}.items():
            label = event.capitalize() if event in ("added", "removed") else "Changed"
            names[label].append((earlier if event == "removed" else later).study(part))
        return SinceReview(
            [sentence(f"{label}: ", *later.listed(some), ".") for label, some in names.items() if some],
            list(later.studies(changes, earlier, name_claims=len(claims.union(was_on)) > 1)),
            {name.item: "Changed" for name in names["Changed"]}
            | {name.item: "New" for name in names["Added"]},
        )
