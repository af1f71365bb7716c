"""Converting YAML nodes to a field's values. A bad value is reported and drops only itself."""

import re
from collections.abc import Callable, Collection, Iterator
from collections.abc import Mapping as Table
from typing import TypeVar

from claimgraph.diagnostics import Diagnostic, closest, problem, shorten
from claimgraph.format.nodes import Mapping, Node, Scalar, Sequence
from claimgraph.format.spellings import BOOLEANS, squashed

T = TypeVar("T")

_NULLS = ("", "~", "null")
_SURROGATES = re.compile("[\ud800-\udfff]")


def key_name(key: Scalar) -> str:
    """The form in which keys are compared: "Same study as" is "same_study_as"."""
    return key.text.strip().lower().replace("-", "_").replace(" ", "_")


def is_empty(node: Node) -> bool:
    """Whether a value is blank, or is YAML's `null` or `~`."""
    return isinstance(node, Scalar) and (node.text in _NULLS if node.plain else not node.text.strip())


class Values:
    """Reads one file's values and collects what is wrong with them."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.diagnostics: list[Diagnostic] = []

    def report(self, code: str, node: Node, message: str, hint: str, *, since: int = 1) -> None:
        """Record a problem at a node's line."""
        self.diagnostics.append(problem(code, self.path, node.line, message, hint, since=since))

    def bad(self, node: Node, message: str, hint: str) -> None:
        """Record a `bad-value` error at a node's line."""
        self.report("bad-value", node, message, hint)

    def text(self, name: str, node: Node | None) -> str:
        """One line of text, or "" if there is none."""
        if node is None or is_empty(node):
            return ""
        if isinstance(node, Scalar):
            text = " ".join(node.text.split())
            return text if text.isascii() else _SURROGATES.sub("\ufffd", text)
        shape = "a list" if isinstance(node, Sequence) else "keys and values"
        self.bad(node, f"`{name}` takes text, and this is {shape}.", f'Put it in quotes: `{name}: "…"`.')
        return ""

    def each(self, node: Node | None) -> Iterator[Node]:
        """The entries of a list field, which also takes a single value."""
        if isinstance(node, Sequence):
            yield from (item for item in node.items if not is_empty(item))
        elif node is not None and not is_empty(node):
            yield node

    def texts(self, name: str, node: Node | None) -> list[str]:
        """The entries of a list field that are text and not empty."""
        return [text for item in self.each(node) if (text := self.text(name, item))]

    def choice(self, name: str, node: Node | None, table: Table[str, T]) -> T | None:
        """What the table gives for the word typed. A word that it lacks is reported, and gives None."""
        text = self.text(name, node)
        if node is None or not text:
            return None
        if squashed(text) in table:
            return table[squashed(text)]
        near = closest(squashed(text), table)
        guess = f"Did you mean `{str(table[near]).lower()}`? " if near else ""
        listed = ", ".join(dict.fromkeys(str(value).lower() for value in table.values()))
        self.bad(node, f"`{name}` cannot be `{shorten(text)}`.", f"{guess}Use one of: {listed}.")
        return None

    def flag(self, name: str, node: Node | None) -> bool | None:
        """True or false, however it is spelt, or None if it is neither."""
        return self.choice(name, node, BOOLEANS)

    def parsed(self, name: str, node: Node | None, parse: Callable[[str], T], example: str) -> T | None:
        """A value that `parse` accepts, which it refuses by returning nothing."""
        text = self.text(name, node)
        if node is None or not text:
            return None
        if value := parse(text):
            return value
        self.bad(node, f"`{name}` cannot be `{shorten(text)}`.", f"Write it like `{name}: {example}`.")
        return None

    def unique_pairs(self, node: Mapping, known: Collection[str]) -> Iterator[tuple[str, Scalar, Node]]:
        """Each key's name, the key and its value. Of a key given twice, the first is kept."""
        seen: dict[str, int] = {}
        for key, value in node.pairs:
            name = key_name(key) if key.text not in known and key_name(key) in known else key.text
            if name in seen:
                message = f"`{shorten(key.text)}` is given twice, here and on line {seen[name]}."
                self.report("front-matter", key, message, "Keep one, and list several values as `[a, b]`.")
            else:
                seen[name] = key.line
                yield name, key, value

    def fields(self, owner: str, node: Mapping, known: Collection[str]) -> dict[str, Node]:
        """The keys inside a known field, where an unknown one is an error."""
        found = {}
        for name, key, value in self.unique_pairs(node, known):
            if name in known:
                found[name] = value
                continue
            if near := closest(key_name(key), known):
                hint = f"Did you mean `{near}`?"
            elif is_empty(value):
                hint = 'Inside { }, put a value that holds a comma in quotes, like `value: "1,617"`.'
            else:
                hint = f"It takes: {', '.join(known)}."
            self.bad(key, f"`{owner}` has no key `{shorten(key.text)}`.", hint)
        return found
