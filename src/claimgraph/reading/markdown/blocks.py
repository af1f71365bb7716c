"""The block grammar: CommonMark with tables, tasks, callouts, footnotes and display mathematics.

Rules are looked up by a line's first character, which is several times quicker than trying each in turn.
"""

import re
from collections.abc import Callable, Collection
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it import rules_block as stock
from markdown_it.common.utils import asciiTrim
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from claimgraph.reading.markdown.cells import share_row
from claimgraph.reading.markdown.formula_lines import formula_lines

Rule = Callable[[StateBlock, int, int, bool], bool]

# Deeper markers stay text. The parser's own limit would drop the rest of the file instead.
_DEEPEST = 40
_SPARE_WORK = 200_000
_WORTH_SHARING = 10_000  # tokens

_CALLOUT = re.compile(r"\[!([\w-]{1,40})(?:\|[^\]\n]{0,100})?\]([+-]?)(?!\()")
_LONE_BLOCK_ID = re.compile(r"\^[A-Za-z0-9-]+[ \t]*$")
_UNDERLINE = re.compile(r"\n[ \t>]*+(?:=++|-++)[ \t]*+(?:\n|$)")
_PARAGRAPH_OPEN = Token("paragraph_open", "p", 1, block=True)
_PARAGRAPH_CLOSE = Token("paragraph_close", "p", -1, block=True)


class _State(StateBlock):
    def __init__(self, text: str, env: dict[str, Any]) -> None:
        super().__init__(text, _PARSER, env, [])
        self.has_pipes = "|" in text
        self.has_carets = "^" in text  # A block id is later written into its paragraph's opening token.
        self.has_underlines = ("-" in text or "=" in text) and _UNDERLINE.search(text) is not None
        self.lines_rescanned = 0
        self.in_formula: Collection[int] = ()
        self._alike: dict[object, Token] = {}

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        token = StateBlock.push(self, ttype, tag, nesting)
        if ttype == "tr_close" and len(self.tokens) > _WORTH_SHARING:
            share_row(self.tokens, self._alike)
        return token


class _StateWithFormulas(_State):
    def __init__(self, text: str, env: dict[str, Any]) -> None:
        super().__init__(text, env)
        self.in_formula = formula_lines(text)

    def isEmpty(self, line: int) -> bool:
        """A blank line in a formula ends no paragraph."""
        return super().isEmpty(line) and line not in self.in_formula


def parse_blocks(text: str, env: dict[str, Any]) -> list[Token]:
    """Block tokens, with inline content still unparsed. Definitions go into `env`."""
    state = _StateWithFormulas(text, env) if "$" in text and "$$" in text else _State(text, env)
    _PARSER.block.tokenize(state, 0, state.lineMax)
    if "] " in text or "]\t" in text:
        _place_tasks(state.tokens)
    return state.tokens


def _place_tasks(tokens: list[Token]) -> None:
    """A box alone on its line takes the line with it, so the task's text starts further down."""
    for index, token in enumerate(tokens):
        if "checked" in token.meta:
            inline = tokens[index + 2]
            end = inline.require_map()[1]
            inline.map = [end - 1 - inline.content.count("\n"), end]


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _line(state: StateBlock, line: int) -> str:
    return state.src[_start(state, line) : state.eMarks[line]]


def _callout_title(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    quote = state.tokens[-1] if state.tokens else None
    if not quote or quote.type != "blockquote_open":
        return False
    match = _CALLOUT.match(state.src, _start(state, line), state.eMarks[line])
    if not match:
        return False
    quote.type, quote.info, quote.markup = "callout_open", match[1].lower(), match[2]
    title = state.push("inline", "", 0)
    title.content = state.src[match.end() : state.eMarks[line]].strip()
    title.map = [line, line + 1]
    state.line = line + 1
    return True


def _display_maths(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    assert isinstance(state, _State)
    first = _line(state, line).rstrip()
    if not first.startswith("$$") or state.is_code_block(line) or line in state.in_formula:
        return False
    indent = min(state.blkIndent, state.sCount[line])  # an unindented formula ends the list above it
    last, rest = line, first[2:]
    while "$$" not in rest:
        last += 1
        if last >= end:
            return False
        rest = _line(state, last).rstrip()
        if (state.sCount[last] < indent) if rest else (first != "$$" and last not in state.in_formula):
            return False
    if rest.index("$$") != len(rest) - 2:
        return False
    if not silent:
        lines = "\n".join(_line(state, number) for number in range(line, last + 1))
        token = state.push("maths_block", "", 0)
        token.content, token.map = lines.rstrip()[2:-2], [line, last + 1]
        state.line = last + 1
    return True


def _quote(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The stock rule always reads on to a blank line, which a run of short quotes makes quadratic."""
    assert isinstance(state, _State)
    if silent:
        return stock.blockquote(state, line, end, True)
    limit = end
    if state.lines_rescanned > _SPARE_WORK:
        unmarked = (n for n in range(line + 1, end) if not _is_quoted(state, n))
        limit = next(unmarked, end)
    found = stock.blockquote(state, line, limit, False)
    if found and state.line < end and not state.isEmpty(state.line):
        state.lines_rescanned += end - state.line
    return found


def _is_quoted(state: StateBlock, line: int) -> bool:
    return state.sCount[line] >= state.blkIndent and state.src.startswith(">", _start(state, line))


def _definition(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A link definition, which also remembers its place for `rename`."""
    known = len(state.env.get("references", ()))
    found = stock.reference(state, line, end, silent)
    if found and len(state.env["references"]) > known:
        next(reversed(state.env["references"].values()))["offset"] = _start(state, line)
    return found


def _lone_block_id(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Directly below a table or quote, "^id" names it and is no part of it."""
    return _LONE_BLOCK_ID.match(state.src, _start(state, line), state.eMarks[line]) is not None


def _table(state: _State, line: int, end: int, silent: bool) -> bool:
    # Short rows are padded, so a small file could otherwise ask for millions of cells.
    affordable = len(state.tokens) < len(state.src) + _SPARE_WORK
    return affordable and stock.table(state, line, end, silent)


_BREAKS: dict[str, tuple[Rule, ...]] = {
    **dict.fromkeys("`~", (stock.fence,)),
    **dict.fromkeys("*-_", (stock.hr,)),
    ">": (_quote,),
}
_INTERRUPTS: dict[str, tuple[Rule, ...]] = {
    **_BREAKS,
    **dict.fromkeys("*-", (stock.hr, stock.list_block)),
    **dict.fromkeys("+0123456789", (stock.list_block,)),
    "<": (stock.html_block,),
    "#": (stock.heading,),
    "$": (_display_maths,),
    "[": (footnote_def,),
}
_STARTS = {**_INTERRUPTS, "[": (_callout_title, footnote_def, _definition)}


def _block(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    assert isinstance(state, _State)
    if state.has_pipes and _table(state, line, end, False):
        return True
    if state.sCount[line] - state.blkIndent >= 4:
        return stock.code(state, line, end, False)
    if state.level < _DEEPEST:
        for rule in _STARTS.get(state.src[state.bMarks[line] + state.tShift[line]], ()):
            if rule(state, line, end, False):
                return True
    if state.has_underlines and stock.lheading(state, line, end, False):
        if state.line - 1 not in state.in_formula:
            return True
        del state.tokens[-3:]  # the underline is an equals or minus sign
    return _one_line_paragraph(state, line) or stock.paragraph(state, line, end, False)


def _one_line_paragraph(state: _State, line: int) -> bool:
    """The commonest block in a vault. Its tokens are those of the stock rule, with the outer two shared."""
    if state.level or state.has_carets or not state.isEmpty(line + 1):
        return False
    content = asciiTrim(state.src[state.bMarks[line] : state.eMarks[line]])
    inline = Token("inline", "", 0, map=[line, line + 1], level=1, children=[], content=content, block=True)
    state.tokens += _PARAGRAPH_OPEN, inline, _PARAGRAPH_CLOSE
    state.line = line + 1
    return True


def _ender(rules: dict[str, tuple[Rule, ...]], *, tables: bool) -> Rule:
    """A rule that says whether a line ends the block before it."""

    def ends(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        assert isinstance(state, _State)
        if line in state.in_formula:
            return False
        start = state.bMarks[line] + state.tShift[line]
        for rule in rules.get(state.src[start : start + 1], ()):
            if rule(state, line, end, True):
                return True
        return tables and state.has_pipes and _table(state, line, end, True)

    return ends


class Parser(MarkdownIt):
    """Leaves addresses as typed. They are judged and encoded when they are written."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def _parser() -> Parser:
    parser = Parser("commonmark", {"maxNesting": 2 * _DEEPEST, "tasklists": True})
    ruler = parser.block.ruler = Ruler()
    ruler.push("code", _block)  # the parser recognises indented code only if a rule has this name
    ruler.push("text_end", _ender(_INTERRUPTS, tables=True), {"alt": ["paragraph", "reference"]})
    quote_end = _ender({**_INTERRUPTS, "^": (_lone_block_id,)}, tables=False)
    ruler.push("quote_end", quote_end, {"alt": ["blockquote"]})
    ruler.push("list_end", _ender(_BREAKS, tables=False), {"alt": ["list"]})
    return parser


_PARSER = _parser()
