"""A body's block tokens, and the way back from a place in one of them to the file."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from typing import Any

from markdown_it.token import Token

from claimgraph.reading.markdown.blocks import parse_blocks
from claimgraph.reading.markdown.comments import Span, comment_spans, line_starts
from claimgraph.reading.markdown.links import Typed, destination_name

_DEFINITION_HEAD = re.compile(r"\[(?:[^\\\]]|\\.)*+\]:[ \t]*(?:\n[ \t>]*)?", re.DOTALL)
_LABEL_NAME = re.compile(r"\[\s*+([^\]|#]*?)\s*(?:\\?\||[\]#])")


class MarkdownText:
    """A body parsed into blocks. It can tell where in the file any part of a block was typed."""

    def __init__(self, text: str, first_line: int) -> None:
        self._typed = text
        self._first_line = first_line
        self._cuts: list[int] = []  # where comments were, in the text without them
        self._cut_totals = [0]
        # The parser trims these from a paragraph without counting the lines that go with them.
        text = text.replace("\0", "\ufffd").replace("\f", " ").replace("\v", " ").replace("\r", " ")
        self._text = self._without_comments(text)
        self.has_carets = "^" in text  # without one there is no block id or footnote
        self._counted: tuple[Token | None, int, int] = (None, 0, 0)
        # Each use of a link definition copies it, so their total is bounded.
        self.env: dict[str, Any] = {"link_allowance": 4 * len(text) + 100_000}
        self.tokens = parse_blocks(self._text, self.env)
        self.definitions = self.env.get("references", {})

    def _without_comments(self, text: str) -> str:
        if "%" not in text or "%%" not in text:  # One character is found many times sooner than two.
            return text
        kept, position = [], 0
        for start, end in comment_spans(text):
            kept.append(text[position:start])
            self._cuts.append(start - self._cut_totals[-1])
            self._cut_totals.append(self._cut_totals[-1] + end - start)
            position = end
        return "".join(kept) + text[position:]

    def can_copy(self, address: str) -> bool:
        """Count one more use of a definition, and say whether their total is still within bounds."""
        self.env["link_allowance"] -= len(address)
        return bool(self.env["link_allowance"] >= 0)

    def label_name(self, label: str) -> Span:
        """Where a definition's label is in the text that was given, up to any "|" or "#"."""
        match = _LABEL_NAME.match(self._text, self.definitions[label]["offset"])
        assert match
        return self._in_file(match.start(1)), self._in_file(match.end(1))

    def line(self, block: Token, position: int) -> int:
        """The file's line for a position in a block's content."""
        if self._cuts:
            is_aligned = id(block) in self._alignments  # code and formulas are placed by their first line
            start = self._in_text(block, position) if is_aligned else self._lines[block.require_map()[0]]
            offset = self._in_file(start)
            return self._first_line + bisect_right(self._typed_lines, offset) - 1
        last_block, counted_to, line = self._counted
        if last_block is not block or position < counted_to:
            counted_to, line = 0, self._first_line + block.require_map()[0]
        line += block.content.count("\n", counted_to, position)
        self._counted = (block, position, line)
        return line

    def span(self, block: Token, typed: Typed) -> Span:
        """Where a link's name is in the text that was given."""
        if typed.definition:
            head = _DEFINITION_HEAD.match(self._text, self.definitions[typed.definition]["offset"])
            assert head
            start, end = destination_name(self._text, head.end())
        else:
            start = self._in_text(block, typed.name_start)
            end = start + typed.name_end - typed.name_start
            if end > start:
                end = self._in_text(block, typed.name_end - 1) + 1
        first = self._in_file(start)
        return first, self._in_file(end - 1) + 1 if end > start else first

    def _in_file(self, offset: int) -> int:
        return offset + self._cut_totals[bisect_right(self._cuts, offset)]

    def _in_text(self, block: Token, position: int) -> int:
        starts, shifts, escaped_pipes = self._alignments[id(block)]
        return position + shifts[bisect_right(starts, position) - 1] + bisect_left(escaped_pipes, position)

    @cached_property
    def _typed_lines(self) -> list[int]:
        return line_starts(self._typed)

    @cached_property
    def _lines(self) -> list[int]:
        return line_starts(self._text)

    @cached_property
    def _alignments(self) -> dict[int, tuple[list[int], list[int], list[int]]]:
        """For each block: where its content's lines start, how far each is from the text, and lost "\\"s."""
        lines = self._lines
        found = {}
        cursor = 0
        for index, block in enumerate(self.tokens):
            if block.type not in ("inline", "html_block"):
                continue
            number = block.require_map()[0]
            if block.type == "inline" and self.tokens[index - 1].tag in ("th", "td"):
                cell = block.content.replace("|", "\\|")
                start = self._text.find(cell, max(cursor, lines[number]), lines[number + 1])
                cursor = start + len(cell)
                pipes = [match.start() for match in re.finditer(r"\|", block.content)]
                found[id(block)] = ([0], [start], pipes)
            else:
                found[id(block)] = (*self._align(block.content, lines, number), [])
        return found

    def _align(self, content: str, lines: list[int], first: int) -> tuple[list[int], list[int]]:
        """A line of content is the end of its line of text, give or take white space and closing marks."""
        starts, shifts, start = [], [], 0
        for number, line in enumerate(content.removesuffix("\n").split("\n"), first):
            words = line.lstrip()
            offset = self._text.rfind(words, lines[number], lines[number + 1])
            starts.append(start)
            shifts.append(offset - (len(line) - len(words)) - start)
            start += len(line) + 1
        return starts, shifts
