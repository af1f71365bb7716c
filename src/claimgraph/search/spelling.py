"""One typed word to the words of the index that it may mean. pages/search/spelling.js does the same."""

import re

from claimgraph.search import thesaurus
from claimgraph.search.index import Index, spelling_list
from claimgraph.search.rules import RULES
from claimgraph.search.words import is_spelt

# The browser has no stemmer: it gets the stem of every word in the base and in English. Any other word is tried
# without each of these endings, in order, and with each of the mends in its place.
ENDINGS = (
    *("s", "es", "ies", "ed", "ied", "ing", "ings", "ly", "ily", "ally", "ation", "ations", "ion", "ions"),
    *("ment", "ments", "ness", "ity", "ities", "al", "ive", "ively", "ance", "ence", "ant", "ent", "able"),
    *("ous", "ful", "ic", "ical", "ism", "ize", "ise", "er", "ers", "est", "e", "y", "ating", "ated", "ate"),
)
MENDS = ("e", "", "y")
# British and American spelling, as patterns and their replacements.
VARIANTS = (
    ("(?<=...)our", "or"),
    ("(?<=...)or(?=s?$|al|ed|ing|abl|it)", "our"),
    ("(?<=..[iy])s(?=e|ing|ation)", "z"),
    ("(?<=..[iy])z(?=e|ing|ation)", "s"),
    ("(?<=...)ll(?=ed|ing|or|er)", "l"),
    ("(?<=..[ae])l(?=ed|ing|or|er)", "ll"),
    ("[ao]e(?=....)|ae(?=mi)", "e"),
)
_VARIANTS = [(re.compile(pattern), replacement) for pattern, replacement in VARIANTS]


def term_of(index: Index, word: str) -> str | None:
    """The term that a word is a form of, if the index has it."""
    if term := index.stem(word):
        return term
    # An English word's stem is known. Guessing at it would read "career" as "care".
    if stem := index.real_stem(word):
        if stem in index.terms:
            return stem
        is_comparative = word.endswith("er") and index.real_stem(
            f"{word[:-2]}est"
        )  # stemming leaves "greener"
        if not is_comparative:
            return None
    forms = []
    for ending in ENDINGS if is_spelt(word) else ():
        base = word.removesuffix(ending)
        if base != word and len(base) >= RULES.shortest_base:
            forms += [base + mend for mend in MENDS] + ([base[:-1]] if base[-1] == base[-2] else [])
    return next(filter(None, map(index.stem, forms)), None)


def variant_terms(index: Index, word: str) -> list[str]:
    """The terms for a word's British or American spellings."""
    variants = (pattern.sub(replacement, word, count=1) for pattern, replacement in _VARIANTS)
    return [term for variant in variants if variant != word and (term := term_of(index, variant))]


def correction(index: Index, word: str) -> str | None:
    """The most usual word that is one slip away, and starts with the first or else the second letter.

    Real words are left alone, and so are names with a number: "gpt5" is no slip for "gpt4".
    """
    from rapidfuzz.distance import OSA

    if len(word) < RULES.shortest_typo - 1 or not is_spelt(word) or re.search("[0-9]", word):
        return None
    if word in thesaurus.LIGHT or index.real_stem(word):
        return None
    for start in (word, word[1:]):
        for other in index.spellings.get(spelling_list(start), ()):
            if OSA.distance(word, other, score_cutoff=1) == 1 and (
                len(word) >= RULES.shortest_typo or sorted(word) == sorted(other)
            ):
                return other
    return None
