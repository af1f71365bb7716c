"""A base's history as its site may tell it, worked out once."""

from collections import defaultdict
from typing import NamedTuple

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.changes.history import History, read_history
from claimgraph.changes.history.headline import headline
from claimgraph.changes.history.since_review import Reviews, SinceReview
from claimgraph.changes.history.story import Account, Story, cutoff_words
from claimgraph.diagnostics import ClaimgraphError
from claimgraph.pages.shared.version import date_in_words
from claimgraph.runtime.memo import per_base


class ToldChange(Struct, frozen=True, gc=False):
    """What pages show of an `Episode`. Its step is left out, which is much larger and names what is private."""

    commit: str
    time: str
    headline: str
    caution: str
    accounts: tuple[Account, ...]


class Told(NamedTuple):
    """The changes, newest first, without anything that is private now or was then."""

    changes: list[ToldChange]
    # With each change's place, since a build hashes all of this, and one commit can touch every question.
    by_question: dict[str, list[tuple[int, Account]]]

    def of_question(self, id_: str) -> list[tuple[ToldChange, Account]]:
        """The changes to one question, each with what it did there."""
        return [(self.changes[place], account) for place, account in self.by_question.get(id_, ())]


def start_reading_history(base: Base) -> None:
    """Leave it to another process, so that a build can go on until it lists the pages."""
    if base.settings.history:
        base.memo.start_early(base, told, _cutoff, since_reviews)


@per_base
def _history(base: Base) -> History:
    if not base.settings.history:
        return History(())
    try:
        return read_history(base, always_cache=True)  # for workers that are spawned, and read it again
    except ClaimgraphError as error:
        return History((), "unreadable", fault=str(error))


@per_base
def told(base: Base) -> Told:
    """It is empty with `history` off."""
    steps = _history(base).steps
    episodes = Story(base, _history(base), for_readers=True).entries if steps else []
    by_question = defaultdict(list)
    for place, episode in enumerate(episodes):
        for account in episode.accounts:
            if account.question:
                by_question[account.question.item].append((place, account))
    changes = [ToldChange(e.step.commit, e.step.time, headline(e), e.caution, e.accounts) for e in episodes]
    return Told(changes, dict(by_question))


@per_base
def _cutoff(base: Base) -> History:
    """Without the steps, so that a page which only says what is missing does not depend on every commit."""
    history = _history(base)
    return history._replace(steps=(), since=history.since and date_in_words(history.since))


def missing_history(base: Base, *, for_readers: bool = True) -> str:
    """Which changes the site lacks and why, or "" if it lacks none."""
    return cutoff_words(_cutoff(base), for_readers=for_readers)


@per_base
def since_reviews(base: Base) -> dict[str, SinceReview]:
    """For each stale answer whose review the history has, what has happened to its studies since."""
    stale = list(filter(base.is_stale, base.questions)) if base.settings.history else []
    if not stale:
        return {}
    reviews = Reviews(base, _history(base))
    return {question.id: since for question in stale if (since := reviews.since(question))}
