"""HTML ids for headings and blocks."""

import re
import unicodedata

_NOT_A_WORD = re.compile(r"[^\w\s-]")
_GAP = re.compile(r"[\s-]+")
# "Methods#Sample" is a path through headings, but "Study #2" is one heading.
_PATH_STEP = re.compile(r"(?<!\s)#")
_PAGE_PREFIXES = ("cg-", "__")


def anchor_id(anchor: str) -> str:
    """The id that a link's anchor asks for: a heading's text or slug, a path of headings, or "^block"."""
    last = _PATH_STEP.split(anchor.rstrip("# "))[-1].strip()
    # A slug has no colon, so blocks and footnotes cannot collide with headings.
    return "block:" + slug(last) if last.startswith("^") else slug(last)


def slug(text: str) -> str:
    """Like GitHub's, with runs of hyphens folded, so that a heading and its slug there agree here."""
    lowered = unicodedata.normalize("NFC", text.lower())
    words = _GAP.sub("-", _NOT_A_WORD.sub(_keep_marks, lowered)).strip("-")
    if not words:
        return "-".join(["section", *(f"{ord(symbol):x}" for symbol in lowered.strip()[:8])])
    return "h-" + words if words.startswith(_PAGE_PREFIXES) else words


def _keep_marks(match: re.Match[str]) -> str:
    """Vowel signs are part of a word in many scripts. An emoji's variation selector is not."""
    character = match[0]
    return character if character != "\ufe0f" and unicodedata.category(character) in ("Mn", "Mc") else ""


class Anchors:
    """The ids given out on one page, in order."""

    def __init__(self) -> None:
        self.repeats: dict[str, int] = {}

    def claim(self, wanted: str) -> str:
        """`wanted`, numbered as on GitHub if it is taken."""
        given = wanted
        while given in self.repeats:
            self.repeats[wanted] += 1
            given = f"{wanted}-{self.repeats[wanted]}"
            if given.startswith(_PAGE_PREFIXES):
                given = "h-" + given
        self.repeats[given] = 0
        return given
