"""What a reader must say to have asked a question or a claim. It is worked out once, for both terminal and site."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from claimgraph.search import thesaurus
from claimgraph.search.askable_texts import Texts
from claimgraph.search.counts import Synonyms, synonym_term
from claimgraph.search.english import stem_of
from claimgraph.search.ideas import Idea, group_key, ideas_in, plain_word, vocabulary
from claimgraph.search.rules import RULES
from claimgraph.search.words import STOP_WORDS, words

_CORE_SHARE = 0.6  # of a question's parts outside its conditions, a reader must say this many,
_CLAIM_SHARE = 0.5  # of a claim's parts this many,
_FEWEST = 3  # and of either this many, if it has them
_LONGEST_CONTEXT = 2000  # characters
_MORE, _LESS, _BETTER, _WORSE, _AFFECT = map(group_key, ("more", "less", "better", "worse", "affect"))
_CAUSE, _HOW, _ALWAYS = map(group_key, ("cause", "how", "always"))
_DIRECTIONS = (_MORE, _LESS, _BETTER, _WORSE)
_CONDITIONS = thesaurus.SHORT_CONDITIONS | thesaurus.LONG_CONDITIONS

Need = Literal["free", "optional", "needed"]  # may a reader leave a part out? A free part is not even missed.


class TitleIdea(Struct, frozen=True, array_like=True):
    """One idea of a title."""

    keys: list[str]  # an idea of the query says it by having one of these
    need: Need


class Wording(Struct, frozen=True):
    """A title or an alias."""

    words: str
    parts: list[TitleIdea]
    least: int  # how many parts that are not free must be said
    things: list[int]  # the places among the parts of what it relates, from cause to outcome


class Askable(Struct, frozen=True):
    """A question or a claim, as what can be asked."""

    address: str
    wordings: list[Wording]
    context: list[str]  # keys of what a question's answer, scope, tags and candidate answers speak of


def askable(texts: Texts, synonyms: Synonyms) -> Askable:
    """The wordings of a question or a claim, and what else a reader may mention in asking it."""
    wordings = [_wording(name, texts.kind, synonyms) for name in texts.names]
    scope = [each for each in re.split(r"[.;]\s", texts.scope) if thesaurus.DENIALS.isdisjoint(words(each))]
    # Added to a question, a direction or an opening would make it another question.
    barred = {*_DIRECTIONS, *vocabulary().openings}
    context = {
        key
        for text in (*texts.context, *scope)
        for idea in _ideas(words(text[:_LONGEST_CONTEXT]), synonyms)
        if idea.weight != "light" and barred.isdisjoint(idea.keys)
        for key in (*idea.keys, *_longer_names(idea, synonyms))
    }
    links = {key for part in wordings[0].parts for key in part.keys if key in _links()}
    if _AFFECT in links:
        context.update((_CAUSE, _HOW))  # "leads to better sleep", "how does it affect sleep"
    elif links:
        context.update((_MORE, _BETTER))  # "helps to prevent", "high scores carry over"
    return Askable(texts.address, wordings, sorted(context))


def _ideas(found: list[str], synonyms: Synonyms) -> list[Idea]:
    return ideas_in([plain_word(word) for word in found], synonyms)


def _longer_names(idea: Idea, synonyms: Synonyms) -> Iterator[str]:
    """A text that speaks of "models" may mean the base's "language models"."""
    for number, group in enumerate(synonyms):
        if any(len(phrase) > 1 and phrase[-1] in idea.keys for phrase in group):
            yield synonym_term(number)


def _wording(name: str, kind: str, synonyms: Synonyms) -> Wording:
    found = words(name[: RULES.longest_query])[: RULES.most_words]
    ideas = _ideas(found, synonyms)
    conditional = _conditional(ideas)
    places = [place for place, idea in enumerate(ideas) if idea.weight != "light"]
    needs = [_need(ideas, place, place in conditional) for place in places]
    counted = [place for place, need in zip(places, needs, strict=True) if need != "free"]
    if kind == "claim":
        # A claim is a whole sentence, which few readers type. Only the base's own terms have to be there.
        needs = [
            "optional" if need == "needed" and not ideas[at].is_own else need
            for at, need in zip(places, needs, strict=True)
        ]
        share = _CLAIM_SHARE * len(counted)
    else:
        share = _CORE_SHARE * len(set(counted) - conditional)
    parts = [
        TitleIdea(_keys(ideas, place, synonyms), need) for place, need in zip(places, needs, strict=True)
    ]
    least = max(math.ceil(share), min(_FEWEST, len(counted)), 1)
    things = [
        number
        for number, place in enumerate(places)
        if place in counted and place not in conditional
        if not _is_link(ideas[place]) and not _is_repeated(ideas, place)
    ]
    if things and any(idea.text == "by" for idea in ideas[places[things[0]] : places[things[-1]]]):
        things.reverse()
    return Wording(" ".join(found), parts, least, things)


def _conditional(ideas: list[Idea]) -> set[int]:
    """The places of the ideas that only narrow the question, like "in summer"."""
    places: set[int] = set()
    has_subject = is_short = is_long = False
    for place, idea in enumerate(ideas):
        if _is_link(idea) or (idea.weight == "light" and place - 1 in places and idea.text != "s"):
            is_short = False
        if has_subject and idea.text in _CONDITIONS:
            is_short, is_long = True, is_long or idea.text in thesaurus.LONG_CONDITIONS
        elif idea.weight != "light":
            places.update([place] if is_short or is_long else [])
            has_subject = has_subject or idea.weight == "weighty"
    return places


def _need(ideas: list[Idea], place: int, is_conditional: bool) -> Need:
    idea = ideas[place]
    after = next((at for at in range(place + 1, len(ideas)) if ideas[at].text != "s"), place)
    stem = idea.words[-1].stem
    is_adverb = idea.text.endswith("ly") and len(idea.words) == 1 and not stem.endswith(("li", "ly"))
    if idea.weight != "weighty" or is_adverb or not set(idea.keys).isdisjoint(vocabulary().openings):
        return "free"
    if is_conditional:
        return "optional"
    # In "street trees", the first word only describes the second. A plural or a base's own term does not.
    describes = after != place and ideas[after].weight == "weighty" and not _is_link(ideas[after])
    is_name = idea.text.endswith("s") or idea.is_own
    tells_apart = describes and _is_repeated(ideas, after)  # "remote work" and "office work"
    return "optional" if describes and not (is_name or tells_apart or _is_link(idea)) else "needed"


def _keys(ideas: list[Idea], place: int, synonyms: Synonyms) -> list[str]:
    idea = ideas[place]
    keys = [*idea.keys, *_alike_directions(ideas, place)]
    before = next((each.text for each in reversed(ideas[:place]) if each.weight != "light"), "")
    keys += [_ALWAYS] if before in ("every", "all", "any") else []
    if len(idea.words) == 1:
        # "GPT-4o" may be typed as one word.
        near = [each.text for each in ideas[place - 1 : place + 2]]
        keys += [a + b for a, b in pairwise(near) if idea.text in (a, b) and a.isalpha() and b[0].isdigit()]
        # A plural on its own, like "models", is short for the base's term. "Reasoning" is not "social reasoning".
        if idea.text.endswith("s") and ideas[place - 1].weight != "weighty":
            keys += _longer_names(idea, synonyms)
    elif _may_be_shortened(ideas, place):
        keys.append(idea.words[-1].stem)
    return list(dict.fromkeys(keys))


def _may_be_shortened(ideas: list[Idea], place: int) -> bool:
    """Whether its last word can stand for a phrase, as "models" can for "language models" but "mind" cannot for
    "theory of mind"."""
    idea = ideas[place]
    elsewhere = any(idea.words[-1].stem in other.keys for other in ideas)
    return idea.is_own and not elsewhere and all(word.text not in STOP_WORDS for word in idea.words)


def _alike_directions(ideas: list[Idea], place: int) -> Sequence[str]:
    """To raise a good thing is to improve it, and to raise a bad thing is to worsen it. Either is to affect it."""
    keys = ideas[place].keys
    if _AFFECT in keys:
        return _DIRECTIONS
    if not _is_direction(ideas[place]):
        return ()
    rest = ideas[place + 1 :]
    outcome = (
        rest[: next((n for n, idea in enumerate(rest) if _is_direction(idea)), len(rest))] or ideas[:place]
    )
    is_unwanted = any(word.stem in _unwanted() for idea in outcome for word in idea.words)
    pairs = ((_MORE, _WORSE), (_LESS, _BETTER)) if is_unwanted else ((_MORE, _BETTER), (_LESS, _WORSE))
    return [key for pair in pairs if not set(pair).isdisjoint(keys) for key in (*pair, _AFFECT)]


@cache
def _unwanted() -> frozenset[str]:
    return frozenset(map(stem_of, thesaurus.UNWANTED))


def _is_direction(idea: Idea) -> bool:
    return any(map(_DIRECTIONS.__contains__, idea.keys))


def _is_link(idea: Idea) -> bool:
    return not _links().isdisjoint(idea.keys)


@cache
def _links() -> frozenset[str]:
    return frozenset(vocabulary().links)


def _is_repeated(ideas: list[Idea], place: int) -> bool:
    keys = set(ideas[place].keys)
    return len([idea for idea in ideas if idea.weight == "weighty" and not keys.isdisjoint(idea.keys)]) > 1
