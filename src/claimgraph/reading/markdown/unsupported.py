"""Syntax that other tools act on and that stays text here. Finding it lets `check` say so."""

import re
from collections.abc import Iterator

from claimgraph.format.body import Syntax
from claimgraph.reading.markdown.inlines import MATHS
from claimgraph.reading.markdown.sanitise import names

# The languages of code blocks that Obsidian, or a popular plugin, draws or runs.
PLUGIN_BLOCKS = names(
    """base button chart dataview dataviewjs desmos-graph functionplot leaflet markmap mermaid meta-bind
    plantuml query tasks tikz timeline tracker"""
)

_MAYBE = re.compile(r"#(?<!\S#)\w|<%|\\[(\[a-z]")
_FOUND = re.compile(
    rf"""(?<!`)(?P<ticks>`++)[^`]*+(?:(?!(?P=ticks))`++[^`]*+){{0,20}}(?P=ticks) | {MATHS.pattern}
    | \[\[[^\[\]]*+\]\] | <[A-Za-z][^<>]*+>
    | (?<!\S)(?P<tag>\#(?=[\d/-]*+[^\W\d])[\w/-]++)
    | (?P<template><%)(?=[^<]*%>)
    | (?P<tex>\\[a-z]{{2,}}+(?=\{{) | \\[(\[](?=[^\\^=]{{0,200}}+(?:[\^=]|\\[a-z])))
    | \\.
    """,
    re.VERBOSE | re.DOTALL,
)
_SYNTAX: dict[str | None, Syntax] = {"tag": "tag", "template": "template", "tex": "bare-tex"}


def in_prose(content: str) -> Iterator[tuple[Syntax, str, int]]:
    """Each such piece of a block's content, outside code and formulas, with its text and position."""
    if ("#" in content or "%" in content or "\\" in content) and _MAYBE.search(content):
        for match in _FOUND.finditer(content):
            if syntax := _SYNTAX.get(match.lastgroup):
                yield syntax, match[0], match.start()
