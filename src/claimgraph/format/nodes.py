"""YAML as a tree of text that remembers its lines, within limits that hostile input cannot pass."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from msgspec import Struct

MAX_DEPTH = 32
MAX_NODES = 100_000

_TOO_DEEP = f"it is nested more than {MAX_DEPTH} deep"
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WIKILINK = re.compile(r"\[\[[^\[\]\n]+\]\]")
# YAML breaks lines at these and editors do not, which would put every later line number off.
_ODD_BREAKS = re.compile("[\x85\u2028\u2029]")


class Scalar(Struct, frozen=True, gc=False):
    """One value, as text even if it looks like a number."""

    text: str
    line: int
    plain: bool = False  # written without quotes
    tag: str = ""


class Sequence(Struct, frozen=True, gc=False):
    """A YAML list."""

    items: tuple["Node", ...]
    line: int
    tag: str = ""


class Mapping(Struct, frozen=True, gc=False):
    """Keys with their values, in the order written. A repeated key is kept."""

    pairs: tuple[tuple[Scalar, "Node"], ...]
    line: int


Node = Scalar | Sequence | Mapping


class YamlError(Exception):
    """YAML that cannot be read, with the reason in words and the line."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.reason = reason
        self.line = line


class YamlTooLargeError(YamlError):
    """YAML that is nested too deeply, or expands to too much."""


def parse_yaml(text: str, first_line: int = 1) -> Node | None:
    """The one document in `text`. An unquoted [[link]] is a scalar, as its author meant."""
    text = text if text.isascii() else _ODD_BREAKS.sub(" ", text)
    try:
        return _Composer(text, first_line).document()
    except yaml.MarkedYAMLError as error:
        if "nesting depth" in str(error.problem):  # libyaml reads ahead, and can reach its own limit first
            line = first_line + (error.problem_mark.line if error.problem_mark else 0)
            raise YamlTooLargeError(_TOO_DEEP, line) from error
        # An unclosed quote or bracket is noticed at the end, and is better shown where it opened.
        opened = error.context_mark and ("flow" in str(error.context) or "scanning" in str(error.context))
        mark = error.context_mark if opened else error.problem_mark
        index = mark.line if mark else 0
        reason = _unseen_cause(text.split("\n")[max(index - 1, 0) : index + 1]) or str(error.problem)
        raise YamlError(reason, first_line + index) from error
    except yaml.reader.ReaderError as error:
        character = chr(error.character) if isinstance(error.character, int) else error.character
        line = first_line + text.count("\n", 0, max(text.find(character), 0))
        raise YamlError(f"it holds the control character U+{ord(character):04X}", line) from error


def as_mapping(node: Node | None, otherwise: str = "it is not a list of `key: value` lines") -> Mapping:
    """The keys and values of a parsed document, which may be empty. Any other shape raises YamlError."""
    if node is None or isinstance(node, Mapping):
        return node or Mapping((), 1)
    raise YamlError(otherwise, node.line)


def _unseen_cause(lines: list[str]) -> str:
    """What YAML's own message would not reveal about the lines where it failed."""
    for pattern, cause in (
        ("^ *\t", "a tab as indent"),
        ("\xa0", "a no-break space"),
        ("^```", "a code fence"),
    ):
        if any(re.search(pattern, line) for line in lines):
            return f"there is {cause} here"
    return ""


def plain_data(node: Node) -> Any:
    """A node as Python's own strings, lists and dictionaries."""
    if isinstance(node, Scalar):
        return node.text
    if isinstance(node, Sequence):
        return [plain_data(item) for item in node.items]
    return {key.text: plain_data(value) for key, value in node.pairs}


class _Composer:
    """Builds nodes from events, since PyYAML's own composer recurses without a limit."""

    def __init__(self, text: str, first_line: int) -> None:
        self._events: Iterator[Any] = iter(_Loader(text).get_event, None)
        self._lines = text.split("\n")
        self._first_line = first_line
        self._anchors: dict[str, tuple[Node, int, int, int]] = {}
        self._nodes = 0
        self._characters = 0
        self._character_limit = 10 * len(text) + 1_000_000
        self._deepest = 0

    def document(self) -> Node | None:
        root = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                if root is not None:
                    raise YamlError("a second document starts here", self._line(event))
                root = self._node(event, 1)
        return root

    def _line(self, event: Any) -> int:
        return self._first_line + int(event.start_mark.line)

    def _node(self, event: Any, depth: int) -> Node:
        line = self._line(event)
        if type(event) is yaml.AliasEvent:
            if event.anchor not in self._anchors:
                raise YamlError(f"*{event.anchor} refers to nothing defined before it", line)
            node, nodes, characters, height = self._anchors[event.anchor]
            self._spend(nodes, characters, depth + height, line)
            return node
        if event.anchor is None:
            return self._fresh_node(event, depth, line)
        nodes, characters, deepest, self._deepest = self._nodes, self._characters, self._deepest, 0
        node = self._fresh_node(event, depth, line)
        size = (self._nodes - nodes, self._characters - characters, self._deepest - depth)
        self._anchors[event.anchor] = (node, *size)
        self._deepest = max(deepest, self._deepest)
        return node

    def _fresh_node(self, event: Any, depth: int, line: int) -> Node:
        if type(event) is yaml.ScalarEvent:
            self._spend(1, len(event.value), depth - 1, line)
            return Scalar(event.value, line, not event.style, event.tag or "")
        self._spend(1, 0, depth, line)
        children = []
        while not isinstance(child := next(self._events), yaml.CollectionEndEvent):
            children.append(self._node(child, depth + 1))
        if type(event) is yaml.SequenceStartEvent:
            mark: Any = event.start_mark
            link = event.flow_style and _WIKILINK.match(self._lines[mark.line], mark.column)
            return Scalar(link[0], line) if link else Sequence(tuple(children), line, event.tag or "")
        pairs = []
        for key, value in zip(children[::2], children[1::2], strict=True):
            if not isinstance(key, Scalar):
                raise YamlError("a key here is not plain text", key.line)
            pairs.append((key, value))
        return Mapping(tuple(pairs), line)

    def _spend(self, nodes: int, characters: int, depth: int, line: int) -> None:
        self._nodes += nodes
        self._characters += characters
        if depth > self._deepest:
            self._deepest = depth
        if depth > MAX_DEPTH:
            raise YamlTooLargeError(_TOO_DEEP, line)
        if self._nodes > MAX_NODES:
            raise YamlTooLargeError(f"it has more than {MAX_NODES:,} values, counting aliases in full", line)
        if self._characters > self._character_limit:
            raise YamlTooLargeError("its aliases repeat too much text", line)
