"""Words to the ideas that they name, so that two wordings can be compared. pages/search/ideas.js does the same."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct

from claimgraph.search import thesaurus
from claimgraph.search.counts import Synonyms, synonym_term
from claimgraph.search.english import stem_of
from claimgraph.search.words import STOP_WORDS

START = "^"

Weight = Literal["light", "slight", "weighty"]  # how much of a question's meaning an idea carries
Phrases = dict[str, list[tuple[Sequence[str], str]]]  # by first stem: the other stems, and the group's key


class Word(Struct, frozen=True):
    """One word of a query or a title."""

    text: str
    stem: str
    terms: Sequence[str] = ()  # what it is in the index: its stem, other spellings, or a compound


class Idea(Struct, frozen=True):
    """A word or a phrase. Two ideas are the same if they share a key."""

    words: Sequence[Word]
    text: str  # its words, as typed but for case and accents
    keys: list[str]
    weight: Weight

    @property
    def is_unknown(self) -> bool:
        """Whether the index has none of its words in any form."""
        return not any(word.terms for word in self.words)

    @property
    def is_own(self) -> bool:
        """Whether it is among the base's synonyms, which name what matters to the base."""
        return any(map(_is_own, self.keys))

    @property
    def is_stop_word(self) -> bool:
        """Whether it is only a word like "the" or "of"."""
        return self.weight == "light" and self.text in STOP_WORDS


class Thesaurus(Struct, frozen=True, rename="camel"):
    """The thesaurus in the form in which it is used, here and in the browser."""

    groups: list[tuple[str, list[list[str]]]]  # a key, and its phrases as stems
    light: list[str]
    slight: list[str]  # stems and keys
    general: list[str]  # stems
    fillers: list[str]
    turns: list[str]
    openings: list[str]  # keys
    links: list[str]  # keys of the ideas that join a cause to its outcome


def group_key(name: str) -> str:
    """The key of a group of the thesaurus. No text can hold it."""
    return f"~{name}"


@cache
def vocabulary() -> Thesaurus:
    """The thesaurus, stemmed."""
    links = thesaurus.DIRECTIONS | thesaurus.LINKS
    named = links | thesaurus.OPENINGS | {"slight": thesaurus.SLIGHT_PHRASES, "always": thesaurus.ALWAYS}
    named |= {str(number): group for number, group in enumerate(thesaurus.OTHERS)}
    return Thesaurus(
        [
            (group_key(name), [[plain_word(word).stem for word in each.split()] for each in group.split(",")])
            for name, group in named.items()
        ],
        sorted(thesaurus.LIGHT),
        [*sorted(map(stem_of, thesaurus.SLIGHT)), group_key("slight")],
        sorted(map(stem_of, thesaurus.GENERAL)),
        sorted(thesaurus.FILLERS),
        sorted(thesaurus.TURNS),
        [*map(group_key, thesaurus.OPENINGS)],
        [*map(group_key, links)],
    )


@lru_cache(maxsize=20_000)
def plain_word(text: str) -> Word:
    """A word that is taken as it stands, with no index to consult."""
    return Word(text, text if text in STOP_WORDS else stem_of(text))


@cache
def phrases_of(synonyms: Synonyms) -> Phrases:
    """Every phrase of the thesaurus and of a base's synonyms."""
    phrases: Phrases = defaultdict(list)
    own = [(synonym_term(number), group) for number, group in enumerate(synonyms)]
    for key, group in (*own, *vocabulary().groups):
        for stems in group:
            phrases[stems[0]].append((stems[1:], key))
    return dict(phrases)


def ideas_in(typed: Sequence[Word], synonyms: Synonyms) -> list[Idea]:
    """The ideas of a query or a title, in order. The longest phrase that starts at a word wins."""
    words, phrases = [Word(START, START), *typed], phrases_of(synonyms)
    ideas, start = [], 0
    while start < len(words):
        if (word := words[start]).stem not in phrases:
            ideas.append(_idea([word], []))
            start += 1
            continue
        found = [(_phrase_end(words, start + 1, rest), key) for rest, key in phrases[word.stem]]
        end = max([start + 1, *(end for end, _ in found)])
        ideas.append(_idea(words[start:end], [key for reached, key in found if reached == end]))
        start = end
    return ideas


def _phrase_end(words: list[Word], at: int, stems: Sequence[str]) -> int:
    """Where these stems end if they come next, or else 0."""
    for stem in stems:
        while at < len(words) and words[at].stem != stem and _is_filler(words[at].text):
            at += 1
        if at == len(words) or words[at].stem != stem:
            return 0
        at += 1
    return at


def _is_own(key: str) -> bool:
    return key.startswith("=")


def _is_filler(text: str) -> bool:
    return text in STOP_WORDS or text in thesaurus.FILLERS


def _idea(words: list[Word], groups: list[str]) -> Idea:
    if len(words) > 1:
        text = " ".join(word.text for word in words if word.text != START)
        return Idea(words, text, groups, "slight" if groups[0] in vocabulary().slight else "weighty")
    (word,) = words
    text, is_own = word.text.removeprefix(START), any(map(_is_own, groups))
    is_light = word.text == START or word.text in STOP_WORDS or word.text in thesaurus.LIGHT
    if is_light and not is_own and word.text != "why":
        # A stop word keeps its groups, since "as" can mean "in place of".
        return Idea(words, text, groups if word.text in STOP_WORDS else [], "light")
    weight: Weight = "slight" if word.stem in vocabulary().slight and not is_own else "weighty"
    return Idea(words, text, list(dict.fromkeys((*groups, word.stem, *word.terms))), weight)
