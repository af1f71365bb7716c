"""The inline grammar: CommonMark with vault links, highlights, mathematics and bare web addresses."""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import rules_inline as stock
from markdown_it.parser_inline import ParserInline
from markdown_it.ruler import Ruler
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter
from markdown_it.token import Token

from claimgraph.reading.markdown import links
from claimgraph.reading.markdown.blocks import Parser

Rule = Callable[[StateInline, bool], bool]

# Text runs up to the next stop. Most paragraphs can use the first pattern, which is much the quickest.
_MARKS = r"\\`*_~=\[\]<&$%^!"
_STOPS = re.compile(f"[{_MARKS}]")
_IS_MARK = bytes(bool(_STOPS.match(chr(code))) for code in range(256))
_ALL_STOPS = re.compile(rf"[{_MARKS}\n]|https?://|www\.")
# With a space outside and a letter inside, each run of stars can only open or only close.
_SIMPLE_EMPHASIS = re.compile(rf"(?<![^ (])(\*\*?)(?=\w)([^{_MARKS}]++)(?<=\w)\1(?![^ .,;:?)])")

_WEB_ADDRESS = re.compile(r'(?<![A-Za-z0-9_/@.-])(?:https?://|www\.)\w[^\s<>\[\]`"“”、。，；！？（）「」]*+')
_SHALLOW_LABEL = re.compile(r"!?\[(?:[^\[\]]++|\[(?:[^\[\]]++|\[[^\[\]]*+\])*+\])*+\]")
MATHS = re.compile(
    r"""\$\$(?P<display>(?:[^$\\`]++|\\.|\$(?!\$))++)\$\$
    | \$`(?P<quoted>[^`]++)`\$
    | \$(?!\s)(?P<inline>(?:[^$\\`]++|\\.)++)(?<!\s)\$(?!\d)
    """,
    re.VERBOSE | re.DOTALL,
)
_PRICE = re.compile(r"\d[\d,.]*+[kKmMbB]?\b.*?(?:\[\[|\]\(|\[@|\b[^\W\d]{2,}+ [^\W\d]{2,}+ )", re.DOTALL)
_RUN = re.compile(r"\[+(?=\[\[)|\$+(?=\$\$)|=+|\]+|.", re.DOTALL)
_MOST_ODD_LABELS = 500


class _State(StateInline):
    def __init__(self, text: str, env: dict[str, Any], tokens: list[Token]) -> None:
        super().__init__(text, _PARSER, env, tokens)
        self.stops = _stops_for(text)
        self.last_label_end = text.rfind("]" if "references" in env else "](")
        self.footnote_misses_left = 4  # each can cost a scan to the end


def _stops_for(text: str) -> re.Pattern[str]:
    spaced_lines = "\n" in text and (" \n" in text or "\n " in text or "\n\t" in text)
    return _ALL_STOPS if spaced_lines or ("/" in text and "://" in text) or "www." in text else _STOPS


def parse_inline(text: str, env: dict[str, Any]) -> list[Token]:
    """The tokens of one block's content. `env` holds the body's link and footnote definitions."""
    return _PARSER.inline.parse(text, _PARSER, env, [])


def simple_pieces(text: str) -> list[str | links.Typed | tuple[str, str]] | None:
    """Text, [[links]], and emphasised words with their tag, if `text` holds nothing else.

    Most paragraphs are like that, and this reads them several times faster than the parser.
    """
    if _stops_for(text) is not _STOPS:
        return None
    pieces: list[str | links.Typed | tuple[str, str]] = []
    # A byte for each character, since bytes are searched many times faster than by a pattern.
    position, marks = 0, text.encode("ascii", "replace").translate(_IS_MARK)
    while (stop := marks.find(True, position)) >= 0:
        pieces.append(text[position:stop])
        if text[stop] == "[" and (link := links.wiki_link_at(text, stop, len(text))):
            pieces.append(link[0])
            position = link[1]
        elif stressed := _SIMPLE_EMPHASIS.match(text, stop):
            pieces.append(("em" if stressed[1] == "*" else "strong", stressed[2]))
            position = stressed.end()
        else:
            return None
    return [*pieces, text[position:]]


def _link(state: StateInline, silent: bool) -> bool:
    assert isinstance(state, _State)
    if state.pos >= state.last_label_end or not state.src.startswith(("[", "!["), state.pos):
        return False
    if not _SHALLOW_LABEL.match(state.src, state.pos, state.posMax):
        # The stock rule is slow on brackets that nest deeply or never close, and no real note has many.
        state.env["odd_labels"] = state.env.get("odd_labels", 0) + 1
        if state.env["odd_labels"] > _MOST_ODD_LABELS:
            return False
    return links.markdown_link(state, silent)


def _inline_footnote(state: StateInline, silent: bool) -> bool:
    assert isinstance(state, _State)
    if silent or state.level or not state.footnote_misses_left or not state.src.startswith("^[", state.pos):
        return False
    found = links.inline_footnote(state)
    state.footnote_misses_left -= not found
    return found


def _html_tag(state: StateInline, silent: bool) -> bool:
    at = state.pos
    found = stock.html_inline(state, silent)
    if found and not silent:
        state.tokens[-1].meta["at"] = at
    return found


def _web_address(state: StateInline, silent: bool) -> bool:
    match = None if silent or state.linkLevel > 0 else _WEB_ADDRESS.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    address = without_trailing_punctuation(match[0])
    _push_address(state, address if address[0] == "h" else "http://" + address, address)
    state.pos += len(address)
    return True


def without_trailing_punctuation(address: str) -> str:
    """A bare web address, without the marks that belong to the sentence around it."""
    end, unopened = len(address), address.count(")") - address.count("(")
    while address[end - 1] in "?!.,:;*_~'’" or (address[end - 1] == ")" and unopened > 0):
        end -= 1
        unopened -= address[end] == ")"
    if address.endswith("==", 0, end) and "?" not in address:  # the end of a highlight
        end -= 2
    return address[:end]


def _push_address(state: StateInline, address: str, text: str) -> None:
    state.push("link_open", "a", 1).attrs["href"] = address
    state.push("text", "", 0).content = text
    state.push("link_close", "a", -1)


def _maths(state: StateInline, silent: bool) -> bool:
    match = MATHS.match(state.src, state.pos, state.posMax)
    if not match or (match["inline"] and "\\" not in match[0] and _PRICE.match(match["inline"])):
        return False
    if not silent:
        token = state.push("maths", "", 0)
        token.info = match.lastgroup or ""
        token.content, token.meta["at"] = match[token.info], state.pos
    state.pos = match.end()
    return True


def _comment(state: StateInline, silent: bool) -> bool:
    """A second line of defence, for a comment that only seemed to be in code when comments were cut."""
    if not state.src.startswith("%%", state.pos):
        return False
    close = state.src.find("%%", state.pos + 2, state.posMax)
    if close >= 0:
        state.pos = close + 2
    return close >= 0


def _highlight(state: StateInline, silent: bool) -> bool:
    if silent or not state.src.startswith("==", state.pos):
        return False
    run = state.scanDelims(state.pos, True)
    if run.length != 2:
        return False
    state.push("text", "", 0).content = "=="
    state.delimiters.append(Delimiter(ord("="), 0, len(state.tokens) - 1, -1, run.can_open, run.can_close))
    state.pos += 2
    return True


def _pair_highlights(state: StateInline, delimiters: list[Delimiter]) -> None:
    for opener in delimiters:
        if opener.marker == ord("=") and opener.end >= 0:
            first, last = state.tokens[opener.token], state.tokens[delimiters[opener.end].token]
            first.type, first.tag, first.nesting, first.content = "mark_open", "mark", 1, ""
            last.type, last.tag, last.nesting, last.content = "mark_close", "mark", -1, ""


_RULES: dict[str, tuple[Rule, ...]] = {
    "\n": (stock.newline,),
    "\\": (stock.escape,),
    "`": (stock.backtick,),
    "*": (stock.emphasis.tokenize,),
    "_": (stock.emphasis.tokenize,),
    "~": (stock.strikethrough.tokenize,),
    "=": (_highlight,),
    "[": (links.wiki_link, links.footnote_reference, _link, links.citations),
    "!": (links.wiki_link, _link),
    "^": (_inline_footnote,),
    "<": (stock.autolink, _html_tag),
    "&": (stock.entity,),
    "$": (_maths,),
    "%": (_comment,),
    "h": (_web_address,),
    "w": (_web_address,),
    "]": (),
}


def _step(state: StateInline, silent: bool) -> bool:
    """The only rule that the parser sees: it tries those for this character, or else takes text."""
    assert isinstance(state, _State)
    text, start = state.src, state.pos
    end = start + 1
    rules = _RULES.get(text[start])
    if rules is not None:
        for rule in rules:
            if rule(state, silent):
                return True
        if text[start] in "[]":  # the search for a label's end counts these one by one
            if not silent and start >= state.last_label_end:
                return _take_run(state, silent)
            return False
        if text[start] in "$=":
            return _take_run(state, silent)
    stop = state.stops.search(text, end, state.posMax)
    state.pos = stop.start() if stop else state.posMax
    if not silent:
        state.append_pending(text[start : state.pos])
    return True


def _take_run(state: StateInline, silent: bool) -> bool:
    run = _RUN.match(state.src, state.pos, state.posMax)
    assert run
    if not silent:
        state.append_pending(run[0])
    state.pos = run.end()
    return True


class _InlineParser(ParserInline):
    def __init__(self) -> None:
        super().__init__()
        self.ruler = Ruler()
        self.ruler.push("step", _step)

    def parse(self, src: str, md: Any, env: Any, tokens: list[Token]) -> list[Token]:
        state = _State(src, env, tokens)
        self.tokenize(state)
        groups = [state.delimiters, *(meta["delimiters"] for meta in state.tokens_meta if meta)]
        if any(groups):
            stock.link_pairs(state)
            stock.strikethrough.postProcess(state)
            stock.emphasis.postProcess(state)
            for delimiters in groups:
                _pair_highlights(state, delimiters)
        return tokens


_PARSER = Parser("commonmark", {"store_labels": True})
_PARSER.inline = _InlineParser()
