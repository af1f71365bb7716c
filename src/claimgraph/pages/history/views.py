"""Changes as plain data for templates, cut to a size that does not grow with the base."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.changes.history.sentences import Phrase, Sentence
from claimgraph.changes.history.story import Account
from claimgraph.diagnostics import counted
from claimgraph.pages.history.told import ToldChange
from claimgraph.pages.shared.links import clipped
from claimgraph.pages.shared.version import date_in_words

_MOST_QUESTIONS = 12  # of one change, on the Changes page and in the feed
_IN_BRIEF, _IN_FULL = 4, 40  # sentences on studies, and as many on claims
_LONGEST_ANSWER = 2000


class Words(Struct, frozen=True, gc=False, array_like=True):
    """A `Phrase` with the address of what it names."""

    text: str
    address: str = ""
    is_claim: bool = False
    standing: str = ""


class AccountView(Struct, frozen=True, gc=False, array_like=True):
    """What one commit changed under one question, or else under none."""

    question: Words | None
    sentences: list[list[Words]]
    cut: str  # says what is not among them
    earlier_answer: str
    new_answer: str


class ChangeView(Struct, frozen=True, gc=False, array_like=True):
    """One commit, without its message or its author."""

    commit: str
    time: str  # in UTC, so that it does not tell where the committer was
    day: str  # in words
    headline: str
    accounts: list[AccountView]
    more_questions: int
    caution: str

    @property
    def anchor(self) -> str:
        """Its id on the Changes page, and on that of its month."""
        return f"cg-change-{self.commit[:12]}"


def linked(base: Base, sentences: Sequence[Sentence]) -> list[list[Words]]:
    """The sentences, with an address for each item that they name."""
    return [[_words(base, phrase) for phrase in sentence] for sentence in sentences]


def change_view(base: Base, change: ToldChange) -> ChangeView:
    """A commit in brief, under each of its first few questions."""
    asked = [account for account in change.accounts if account.question]
    accounts = [_account(base, account, _IN_BRIEF) for account in asked[:_MOST_QUESTIONS]]
    # No question's page tells the rest of these.
    accounts += (_account(base, each, _IN_FULL) for each in change.accounts if not each.question)
    return _view(change, change.headline, accounts, len(asked[_MOST_QUESTIONS:]))


def question_change_view(base: Base, change: ToldChange, account: Account) -> ChangeView:
    """What a commit did to one question."""
    return _view(change, "", [_account(base, account, _IN_FULL)], 0)


def _view(change: ToldChange, title: str, accounts: list[AccountView], more: int) -> ChangeView:
    time = datetime.fromisoformat(change.time).astimezone(UTC).isoformat()
    return ChangeView(
        change.commit, time, date_in_words(change.time[:10]), title, accounts, more, change.caution
    )


def _account(base: Base, account: Account, most: int) -> AccountView:
    parts = (("studies", account.studies), ("claims", account.claims))
    cut = [f"{counted(len(said) - most, 'more change')} to {name}" for name, said in parts if said[most:]]
    return AccountView(
        _words(base, account.question) if account.question else None,
        linked(base, (*account.studies[:most], *account.claims[:most], *account.closing)),
        " and ".join(cut),
        clipped(account.earlier_answer, _LONGEST_ANSWER),
        clipped(account.new_answer, _LONGEST_ANSWER),
    )


def _words(base: Base, phrase: Phrase) -> Words:
    address = phrase.item and base.address(phrase.item)
    return Words(phrase.text, address, phrase.item.startswith("claims/"), phrase.standing)
