"""The plain text of a body, and the place of each link in it."""

from bisect import bisect_right
from dataclasses import dataclass

from markdown_it.token import Token

from claimgraph.format.body import Link
from claimgraph.reading.markdown.links import Typed
from claimgraph.reading.markdown.positions import MarkdownText
from claimgraph.reading.markdown.sentences import CITATION, LINK, sentence_starts


@dataclass(slots=True)
class LinkSpan:
    """A link in the paragraph being written."""

    index: int
    typed: Typed
    line: int
    start: int
    end: int


class Transcript:
    """Collects a body's plain text a paragraph at a time, with each link's place and sentence."""

    def __init__(self, markdown: MarkdownText) -> None:
        self.paragraphs: list[str] = []
        self.links: list[Link] = []
        self.origins: list[tuple[Token, Typed]] = []
        self._markdown = markdown
        self._offset = 0  # of the paragraph being written
        self._words: list[str] = []
        self._length = 0
        self._spans: list[LinkSpan] = []

    def say(self, words: str) -> None:
        """Add words to the current paragraph."""
        self._words.append(words)
        self._length += len(words)

    def open_link(self, block: Token, typed: Typed) -> LinkSpan:
        """Note that a link starts here."""
        line = self._markdown.line(block, typed.at)
        span = LinkSpan(len(self.origins), typed, line, self._length, self._length)
        self.origins.append((block, typed))
        self._spans.append(span)
        return span

    def close_link(self, span: LinkSpan) -> None:
        span.end = self._length

    def end_paragraph(self) -> str:
        """Finish the current paragraph, place its links, and return its text."""
        text = "".join(self._words).replace("\n", " ")
        self._words.clear()
        self._length = 0
        if self._spans:
            self._place_links(text)
        elif not (text := text.strip()):
            return ""
        self.paragraphs.append(text)
        self._offset += len(text) + 1
        return text

    def clear(self) -> None:
        """Forget the text so far, as when a heading turns out to be the title."""
        self.paragraphs.clear()
        self._offset = 0

    def _place_links(self, text: str) -> None:
        starts = sentence_starts(self._masked(text))
        offset = self._offset
        starts.append(len(text) + 1)
        first = last = following = 0  # the current sentence, and where the one after it starts
        for span in self._spans:
            typed, start, end = span.typed, span.start, span.end
            if not first <= start < following:
                sentence = bisect_right(starts, start)
                first, following = starts[sentence - 1], starts[sentence]
                last = first + len(text[first:following].rstrip())
            shown = (typed.form == "markdown" and typed.text and text[start:end]) or typed.text
            place = (span.line, offset + start, offset + end, offset + first, offset + max(end, last))
            self.links.append(
                Link(typed.form, typed.name, typed.anchor, shown, *place, typed.is_defined_wiki_link)
            )
        self._spans.clear()

    def _masked(self, text: str) -> str:
        parts: list[str] = []
        position = 0
        for span in self._spans:
            if span.start >= position:  # an image inside a link is masked with it
                mask = CITATION if span.typed.form == "citation" else LINK
                parts += (text[position : span.start], mask * (span.end - span.start))
                position = span.end
        return "".join(parts) + text[position:]
