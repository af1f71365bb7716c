"""A history told in today's names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.changes.git import UNSHALLOW
from claimgraph.changes.history import History
from claimgraph.changes.history.sentences import Narrator, Phrase, Sentence, sentence
from claimgraph.changes.history.steps import ClaimStep, QuestionStep, Step
from claimgraph.changes.history.trail import trails
from claimgraph.evidence.wording import studies

_ERRORS = "Some files had errors just before or after this change, and what those affect was left out."
_IN_DOUBT = "The evidence changed. The settings of that time did not make clear what was private, so nothing is named."
_AFTER_AUTHOR = re.compile(r" (?:and .*|et al\..*|\d{4})$")  # in a citation


class Account(Struct, frozen=True, gc=False):
    """What one commit changed under one question, or else in the claims that are under none."""

    question: Phrase | None
    studies: tuple[Sentence, ...] = ()
    claims: tuple[Sentence, ...] = ()
    closing: tuple[Sentence, ...] = ()  # few, so that they are never cut
    earlier_answer: str = ""
    new_answer: str = ""

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        """All that it says, in order."""
        return *self.studies, *self.claims, *self.closing


class Episode(Struct, frozen=True, gc=False):
    """One commit that changed the evidence or an answer."""

    step: Step
    accounts: tuple[Account, ...]

    def about(self, question: str) -> Account | None:
        """What it says of one question."""
        return next(
            (each for each in self.accounts if each.question and each.question.item == question), None
        )

    @property
    def caution(self) -> str:
        """What to know before trusting it."""
        return _ERRORS if self.step.errors else ""


def cutoff_words(history: History, *, for_readers: bool) -> str:
    """Which changes are missing and why, with the cure unless it is for readers. Empty if none is."""
    missing = f"Changes up to {history.since} are missing"
    fact, cure = {
        None: ("", ""),
        "bound": (
            f"{missing}, since only the latest commits are read.",
            "Raise `history_commits` in mkdocs.yml.",
        ),
        "shallow": (f"{missing}, since this copy of the repository is a shallow clone.", UNSHALLOW),
        "uncommitted": (
            "The history is missing, since the base has not been committed to git.",
            "Commit it.",
        ),
        "unreadable": ("The history is missing, since it could not be read from git.", history.fault),
    }[history.cutoff]
    return fact if for_readers else f"{fact} {cure}".strip()


class Story:
    """For readers, it names only what is published now and was then. For the base's keeper, it names everything."""

    def __init__(self, base: Base, history: History, *, for_readers: bool) -> None:
        self._base, self._history, self._for_readers = base, history, for_readers
        self.entries: list[Episode] = []  # newest first
        for step, earlier, later in trails(base, history.steps):
            if step.is_news and step.in_doubt and for_readers:
                self.entries.append(Episode(step, (Account(None, closing=(sentence(_IN_DOUBT),)),)))
            elif step.is_news:
                narrators = (Narrator(base, trail, for_readers=for_readers) for trail in (earlier, later))
                self.entries.append(Episode(step, tuple(self._accounts(step, *narrators))))

    def _accounts(self, step: Step, earlier: Narrator, later: Narrator) -> Iterator[Account]:
        # Standings that moved go first, since a long list is cut.
        in_order = sorted(step.claims, key=lambda claim: not (claim.before and claim.after))
        claims = {claim: list((later if claim.after else earlier).claim(claim)) for claim in in_order}
        under: dict[str, list[ClaimStep]] = defaultdict(list)
        for claim in claims:
            for id_ in claim.questions:
                under[id_].append(claim)
        told, unlisted = set(), 0
        for each in step.questions:
            name = (earlier if each.after is None else later).item(each.question, "")
            if not name.item:
                unlisted += 1
                continue
            own = under[each.question.id]
            told.update(own)
            found = tuple(self._studies(each, earlier, later))
            # All of a new question's claims would only repeat its page.
            is_brief = self._for_readers and each.before is None
            moved = tuple(words for claim in own if claim.before or not is_brief for words in claims[claim])
            closing, was, now = self._answer(each)
            if found or moved or closing:
                yield Account(name, found, moved, closing, was, now)
        rest = tuple(words for claim in claims if claim not in told for words in claims[claim])
        subject = "A question" if unlisted == 1 else f"{unlisted:,} questions"
        if rest or unlisted:
            yield Account(
                None, (), rest, (sentence(f"{subject} no longer listed changed."),) * bool(unlisted)
            )

    def _studies(self, step: QuestionStep, earlier: Narrator, later: Narrator) -> Iterator[Sentence]:
        if step.after is None:
            yield sentence("The question was removed.")
        elif step.before is None and self._for_readers and step.studies:
            names = later.listed([later.study(change.part) for change in step.studies])
            yield sentence(f"The question was added, with {studies(len(step.studies))} (", *names, ").")
        else:
            yield from [sentence("The question was added.")] if step.before is None else ()
            yield from later.studies(step.studies, earlier, name_claims=step.claims > 1)

    def _answer(self, step: QuestionStep) -> tuple[tuple[Sentence, ...], str, str]:
        """What happened to the answer, and its earlier and later words if they may be shown."""
        if step.before is None or step.after is None or step.before == step.after:
            return (), "", ""
        event = "The answer was revised." if step.after else "The answer was withdrawn."
        said = [sentence(event if step.before else "An answer was written.")]
        now = "" if self._may_name_unlisted(step.after) else step.after
        if self._may_name_unlisted(step.before):
            said.append(
                sentence("The earlier one is not shown, since it may name something no longer listed.")
            )
            return tuple(said), "", now
        return tuple(said), step.before, now

    def _may_name_unlisted(self, answer: str) -> bool:
        words = _words(answer) if self._for_readers else ()
        return any(
            words[place : place + len(name)] == name
            for place, word in enumerate(words)
            for name in self._unlisted.get(word, ())
        )

    @cached_property
    def _unlisted(self) -> dict[str, set[tuple[str, ...]]]:
        """By their first word, the titles and first authors that the history knows and the site does not list."""
        found = defaultdict(set)
        for step, earlier, later in trails(self._base, self._history.steps):
            for trail, items in ((later, step.added), (earlier, step.removed)):
                for each in (each for each in items if not trail.fate(each).is_listed):
                    for name in filter(None, map(_words, (each.title, _AFTER_AUTHOR.sub("", each.citation)))):
                        found[name[0]].add(name)
        return found


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))
