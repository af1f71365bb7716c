"""What one commit changed, by the ids of that time. It depends on no later commit, so it can be cached."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from claimgraph.changes.git import Commit
from claimgraph.changes.history.footing import Named, StudyChange, StudyPart, study_changes
from claimgraph.changes.history.replay import Moment
from claimgraph.changes.renames import match_renames
from claimgraph.evidence.impact import pool_changes
from claimgraph.evidence.pools import PoolChange
from claimgraph.evidence.standing import StandingName
from claimgraph.format.items import Question
from claimgraph.format.relations import BEARINGS, STANCES


class ClaimStep(Struct, frozen=True, gc=False, array_like=True):
    """A claim whose standing or pooled estimate changed. A standing is None where the claim is absent."""

    claim: Named
    before: StandingName | None
    after: StandingName | None
    pools: tuple[PoolChange, ...]
    questions: tuple[str, ...]  # those that it bore on, before or after


class QuestionStep(Struct, frozen=True, gc=False, array_like=True):
    """A question whose studies, claims or answer changed. An answer is None where the question is absent."""

    question: Named
    before: str | None
    after: str | None
    studies: tuple[StudyChange, ...]
    claims: int  # how many it had, before or after


class Reviewed(Struct, frozen=True, gc=False, array_like=True):
    """The studies that an answer was compared with."""

    question: Named
    fingerprint: str
    studies: tuple[StudyPart, ...]
    in_doubt: bool
    is_earlier: bool  # the ids of the studies are those before the step


class Step(Struct, frozen=True, gc=False, array_like=True):
    """One commit. `changed`, `added`, `removed` and `renamed` are what `diff` says of it."""

    commit: str
    time: str
    claims: tuple[ClaimStep, ...] = ()
    questions: tuple[QuestionStep, ...] = ()
    changed: tuple[str, ...] = ()  # the questions with another fingerprint
    added: tuple[Named, ...] = ()
    removed: tuple[Named, ...] = ()
    renamed: Mapping[str, str] = {}
    reviews: tuple[Reviewed, ...] = ()
    errors: bool = False  # files gained or lost errors, which may be all that happened
    in_doubt: bool = False  # as in `Moment`, before or after

    @property
    def is_news(self) -> bool:
        """Whether it changed a standing, a pooled estimate, the studies behind a question, or an answer."""
        return bool(self.claims) or any(
            each.studies or (each.before or "") != (each.after or "") for each in self.questions
        )


class Stepper:
    """Compares two moments, weighing only what their differences can reach."""

    def __init__(self, before: Moment, after: Moment) -> None:
        self.before, self.after = before, after
        self._renames = match_renames(before, after)
        kept = {id_: id_ for id_ in before.items if id_ in after.items and id_ not in self._renames}
        self._earlier = kept | {new: old for old, new in self._renames.items()}
        self._reached = self._reach()
        after.take_over(before, self._reached)

    def step(self, commit: Commit, reviews: tuple[Reviewed, ...]) -> Step:
        """All that the commit changed."""
        before, after, surviving = self.before, self.after, set(self._earlier.values())
        removed = [item for id_, item in before.items.items() if id_ not in surviving]
        claims = tuple(step for pair in self._pairs("claim") for step in self._claim(*pair))
        moved = {question for step in claims for question in step.questions}
        pairs = self._pairs("question")
        return Step(
            commit.id,
            commit.time,
            claims,
            tuple(step for old, new in pairs for step in self._question(old, new, (new or old) in moved)),
            tuple(
                new for old, new in pairs if old and new and before.fingerprint(old) != after.fingerprint(new)
            ),
            tuple(Named.of(item) for id_, item in after.items.items() if id_ not in self._earlier),
            tuple(map(Named.of, removed)),
            self._renames,
            reviews,
            {self._moved_path(path) for path in before.faulty} != after.faulty,
            before.in_doubt or after.in_doubt,
        )

    def new_reviews(self) -> Iterator[tuple[Question, str]]:
        """Each question that the commit marks as reviewed, with its earlier id if it had one."""
        for old, new in self._pairs("question"):
            was, now = self.before.items.get(old), self.after.items.get(new)
            known = was.reviewed.evidence if isinstance(was, Question) and was.reviewed else ""
            if isinstance(now, Question) and now.reviewed and now.reviewed.evidence not in ("", known):
                yield now, old

    def _moved_path(self, path: str) -> str:
        moves = (
            (self.before.items[old].path, self.after.items[new].path) for old, new in self._renames.items()
        )
        return next((new for old, new in moves if old == path), path)

    def _later(self, id_: str) -> str:
        return self._renames.get(id_, id_)

    def _reach(self) -> set[str]:
        """The ids, on either side, of the items that changed and of all that rests on them."""
        old, new = self.before.ledger, self.after.ledger
        if not old.network.items:
            return set(new.network.items)
        ids = {
            *self._renames,
            *self._renames.values(),
            *(old.network.items.keys() - new.network.items.keys()),
        }
        for id_, item in new.network.items.items():
            if (was := old.network.items.get(id_)) is not item and was != item:
                ids.add(id_)
        # A name can come to mean something else without any edit to the file that has it.
        lost, gained = ({id(edge): edge for edge in ledger.network.edges} for ledger in (old, new))
        differing = {lost[key] for key in lost.keys() - gained} ^ {
            gained[key] for key in gained.keys() - lost
        }
        ids.update(edge.source for edge in differing)
        for id_, study in new.study_of.items():
            if (known := old.study_of.get(id_)) != study or old.teams.of(known) != new.teams.of(study):
                ids.add(id_)
        for ledger in (old, new):
            ids.update([id_ for id_, study in ledger.study_of.items() if not ids.isdisjoint(study.includes)])
        networks = old.network, new.network
        ids.update([edge.source for each in networks for id_ in ids for edge in each.incoming(id_, "cites")])
        ids.update([edge.target for each in networks for id_ in ids for edge in each.outgoing(id_, *STANCES)])
        ids.update(
            [edge.target for each in networks for id_ in ids for edge in each.outgoing(id_, *BEARINGS)]
        )
        notes = [id_ for id_ in ids if id_.startswith("notes/")]
        linking = (
            edge.source for each in networks for id_ in notes for edge in each.incoming(id_, "mentions")
        )
        return ids.union(linking)

    def _pairs(self, kind: str) -> list[tuple[str, str]]:
        """The earlier and later id of each item of a kind that was reached, with "" where it is absent."""
        ids = [id_ for id_ in self._reached if id_.startswith(f"{kind}s/")]
        pairs = {(self._earlier.get(id_, ""), id_) for id_ in ids if id_ in self.after.items}
        olds = (id_ for id_ in ids if id_ in self.before.items)
        pairs.update((id_, "") for id_ in olds if self._earlier.get(self._later(id_)) != id_)
        return sorted(pairs, key=lambda pair: (pair[1] or pair[0], not pair[1]))

    def _named(self, old: str, new: str) -> Named:
        return Named.of(self.after.items[new] if new else self.before.items[old])

    def _claim(self, old: str, new: str) -> Iterator[ClaimStep]:
        was = self.before.ledger.standing(old) if old else None
        now = self.after.ledger.standing(new) if new else None
        names, pools = (
            (was.name if was else None, now.name if now else None),
            pool_changes(new or old, was, now),
        )
        if names[0] != names[1] or pools:
            questions = {self._later(edge.target) for edge in self.before.ledger.network.questions_of(old)}
            questions.update(edge.target for edge in self.after.ledger.network.questions_of(new))
            yield ClaimStep(self._named(old, new), *names, tuple(pools), tuple(sorted(questions)))

    def _question(self, old: str, new: str, has_moved_claim: bool) -> Iterator[QuestionStep]:
        sides = ((self.before, old), (self.after, new))
        was, now = (
            item.answer if isinstance(item := each.items.get(id_), Question) else None for each, id_ in sides
        )
        earlier, later = (each.footing(id_) if id_ else () for each, id_ in sides)
        changes = study_changes(earlier, later, lambda named: self._later(named.id))
        studies = tuple(change for change in changes if change.event != "revised")
        if studies or was != now or has_moved_claim:
            claims = {
                self._later(edge.source) for edge in self.before.ledger.network.bearing_on(old, "claim")
            }
            claims.update(edge.source for edge in self.after.ledger.network.bearing_on(new, "claim"))
            yield QuestionStep(self._named(old, new), was, now, studies, len(claims))
