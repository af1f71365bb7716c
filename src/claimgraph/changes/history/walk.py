"""From a run of commits to their steps."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from claimgraph.base import Base
from claimgraph.changes.git import BlobReader, Commit, Git
from claimgraph.changes.history.footing import Named
from claimgraph.changes.history.replay import Moment, Replay
from claimgraph.changes.history.steps import Reviewed, Step, Stepper
from claimgraph.evidence.fingerprint import matches
from claimgraph.format.items import Question

_TRIED_ON_A_BRANCH = 5  # commits, for each review that a merge brings in


class Run(NamedTuple):
    """Commits that follow each other, oldest first."""

    start: str  # the one before them, or "" if they are the first
    commits: list[Commit]


class Walker:
    """Reads runs of commits. It holds nothing open, so that workers can share it."""

    def __init__(self, git: Git, today: Base) -> None:
        self._git, self._today = git, today

    def steps(self, run: Run) -> list[Step]:
        """One step for each commit."""
        ids = [commit.id for commit in run.commits]
        git, found = self._git, []
        changes = git.file_changes([run.start, *ids] if run.start else ids)
        if not run.start:
            changes.insert(0, {**git.tree(ids[0])})
        with git.blobs() as read:
            read_blob = lru_cache(16)(read)  # The settings are read at every commit.
            replay = Replay(self._today, git, read_blob, run.start)
            for commit, files in zip(run.commits, changes, strict=True):
                before = replay.moment
                replay.advance(files)
                if replay.moment is before:
                    found.append(Step(commit.id, commit.time, in_doubt=before.in_doubt))
                else:
                    stepper = Stepper(before, replay.moment)
                    found.append(stepper.step(commit, tuple(self._reviews(stepper, commit, read_blob))))
        return found

    def _reviews(self, stepper: Stepper, commit: Commit, read_blob: BlobReader) -> Iterator[Reviewed]:
        """The evidence of each new review, if some commit has exactly what its fingerprint was made from."""
        for question, earlier_id in stepper.new_reviews():
            recorded = question.reviewed.evidence if question.reviewed else ""
            for moment, id_ in self._candidates(stepper, commit, read_blob, question, earlier_id):
                if id_ in moment.items and matches(moment.ledger, id_, recorded):
                    studies, is_earlier = moment.footing(id_), moment is stepper.before
                    yield Reviewed(Named.of(question), recorded, studies, moment.in_doubt, is_earlier)
                    break

    def _candidates(
        self, stepper: Stepper, commit: Commit, read_blob: BlobReader, question: Question, earlier_id: str
    ) -> Iterator[tuple[Moment, str]]:
        yield stepper.after, question.id
        yield stepper.before, earlier_id  # Evidence can be added between a review and its commit.
        if len(commit.parents) > 1:
            merged = (f"--max-count={_TRIED_ON_A_BRANCH}", *commit.parents[1:], f"^{commit.parents[0]}")
            for each in self._git.commits(*merged, paths=[self._git.prefix + question.path]):
                yield Replay(self._today, self._git, read_blob, each.id).moment, question.id
