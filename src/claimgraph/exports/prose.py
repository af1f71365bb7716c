"""A body's sanitised HTML as Markdown that needs nothing else from the base."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

from claimgraph.exports.text import markdown_address, markdown_text, one_line

# Given a link's number in the body and its text as Markdown, what to write in its place.
LinkWriter = Callable[[int, str], str]

_EMPHASIS = {"strong": "**", "b": "**", "em": "*", "i": "*", "s": "~~", "del": "~~"}
_BLOCKS = ("p", "div", "details", "summary", "figure", "figcaption", "dl", "dt", "dd", "section")
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_EMPTY = ("br", "hr", "img", "input", "wbr", "col")
_DEEPEST = 60
_KEPT = "\0"  # holds a line of code open while blank lines are tidied


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str | None]
    parts: list[str] = field(default_factory=list)


class Dialect(NamedTuple):
    """How one flavour of Markdown writes plain text, and a formula."""

    text: Callable[[str], str]
    formula: Callable[[str], str]


def prose(html: str, write_link: LinkWriter, heading_level: int, dialect: Dialect | None = None) -> str:
    """Every heading gets the one level, so that none outranks the section that the body is put in."""
    converter = _Converter(write_link, heading_level, dialect or Dialect(markdown_text, _formula))
    converter.feed(html)
    return converter.finish()


class _Converter(HTMLParser):
    def __init__(self, write_link: LinkWriter, heading_level: int, dialect: Dialect) -> None:
        super().__init__()
        self._dialect = dialect
        self._write_link = write_link
        self._heading = "#" * heading_level
        self._open = [_Element("", {})]
        self._verbatim = 0

    def finish(self) -> str:
        self.close()
        while self._open[1:]:
            self.handle_endtag(self._open[-1].tag)
        return _tidy("".join(self._open[0].parts)).replace(_KEPT, "")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _EMPTY:
            self._open[-1].parts.append(" " if tag == "br" else "")
        elif len(self._open) < _DEEPEST:
            self._open.append(_Element(tag, dict(attrs)))
            self._verbatim += tag in ("pre", "code")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._open[-1].tag:
            element = self._open.pop()
            self._verbatim -= tag in ("pre", "code")
            self._open[-1].parts.append("".join(element.parts) if self._verbatim else self._markdown(element))

    def handle_data(self, data: str) -> None:
        if self._verbatim:
            self._open[-1].parts.append("\n".join(map(one_line, data.expandtabs(4).split("\n"))))
        elif data != "\n" or self._open[-1].tag == "p":
            is_spaced_evenly = data.isprintable() and "  " not in data
            words = self._dialect.text(data if is_spaced_evenly else re.sub(r"\s+", " ", data))
            # Before a link, "!" would make an image of it.
            self._open[-1].parts.append(words[:-1] + "\\!" if words.endswith("!") else words)

    def _markdown(self, element: _Element) -> str:
        tag, inner = element.tag, "".join(element.parts)
        if tag in ("cg-ref", "cg-embed"):
            return self._write_link(int(element.attributes["i"] or 0), inner)
        if tag in _EMPHASIS and inner.strip():
            return inner.replace(inner.strip(), f"{_EMPHASIS[tag]}{inner.strip()}{_EMPHASIS[tag]}", 1)
        if tag == "math":
            return self._dialect.formula(one_line(element.attributes.get("alttext") or ""))
        if tag in _HEADINGS:
            return f"\n\n{self._heading} {inner}\n\n"
        if tag in _BLOCKS:
            return f"\n\n{_tidy(inner)}\n\n"
        return _link(element, inner) if tag == "a" else _structure(element, inner)


def _link(element: _Element, inner: str) -> str:
    address = element.attributes.get("href") or "#"
    role = element.attributes.get("role")
    if role in ("doc-noteref", "doc-backlink"):
        return f"\\[{inner}\\]" if role == "doc-noteref" else ""
    return inner if address.startswith("#") else f"[{inner}]({markdown_address(address)})"


def _formula(tex: str) -> str:
    """If a reader without mathematics could take the TeX for markup, it is in GitHub's form that is also code."""
    if not re.search(r"<[A-Za-z/!?]|\]\(|[`$]", tex):
        return f"${tex}$" if tex else ""
    fence = _fence(tex, 1)
    return f"${fence}{tex}{fence}$" if len(fence) == 1 else f"{fence} {tex} {fence}"


def _structure(element: _Element, inner: str) -> str:
    parts = [part for part in element.parts if part.strip()]
    match element.tag:
        case "ul" | "ol":
            marks = [f"{number}. " if element.tag == "ol" else "- " for number in range(1, len(parts) + 1)]
            items = (
                _hanging(mark, _tidy(part), " " * len(mark)) for mark, part in zip(marks, parts, strict=True)
            )
            return "\n\n" + "\n".join(items) + "\n\n"
        case "li":  # A list within an item follows its text directly.
            return re.sub(r" *\n\n(?=- |1\. )", "\n", inner, count=1)
        case "blockquote":
            return f"\n\n{_hanging('> ', _tidy(inner), '> ')}\n\n"
        case "td" | "th":
            return " " + " ".join(re.sub(r"(?<!\\)\|", r"\\|", inner).split()) + " |"
        case "tr":
            return "|" + "".join(parts) + "\n"
        case "table":
            head, _, rest = inner.strip().partition("\n")
            return f"\n\n{head}\n|{' --- |' * head.count(' |')}\n{rest}\n\n"
        case "pre":
            fence = _fence(inner, 3)
            code = "\n".join(line or _KEPT for line in inner.rstrip().split("\n"))
            return f"\n\n{fence}\n{code}\n{fence}\n\n"
        case "code":
            fence, space = _fence(inner, 1), " " if "`" in inner else ""
            return f"{fence}{space}{one_line(inner)}{space}{fence}" if inner else ""
    return inner


def _fence(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", code))])


def _hanging(first: str, text: str, others: str) -> str:
    return first + text.replace("\n", f"\n{others}")


def _tidy(markdown: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", markdown).strip()
