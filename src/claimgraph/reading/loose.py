"""One-line values that YAML would reject or cut, rewritten as their author meant them."""

import json
import re
from collections.abc import Iterator
from functools import cache

from claimgraph.diagnostics import Diagnostic, problem, shorten
from claimgraph.format.bylines import AUTHOR_KEYS
from claimgraph.format.fields import fields_of
from claimgraph.format.items import ITEM_CLASSES
from claimgraph.format.judgements import Assessment
from claimgraph.format.keys import Vocabulary
from claimgraph.format.nodes import YamlError, YamlTooLargeError, parse_yaml
from claimgraph.format.records import Figure, Reading, Reference
from claimgraph.format.shapes import TEXT, Shape

_ENTRY = re.compile(r"(?P<lead> *(?:- +)*)(?:(?P<key>\w[\w -]{0,60}):(?:[ \t]+|$))?(?P<value>.*)")
_MAYBE_CUT = re.compile(r" #(?:[^\s#]| \d)|[:-] +[!&]|^ *\t", re.M)
_CUT_BY_HASH = re.compile(r"(?:^|\S )#(?:[^\s#]| \d)")
_COMMENT = re.compile(r"\s#(?:\s(?!\d)|$)|\s\s#")
_WIKILINK = re.compile(r"\[\[[^\[\]]+\]\]")
_BLOCK_SCALAR = re.compile(r"[|>][+\-\d]{0,2}\s*(?:#.*)?")


@cache
def _shapes(vocabulary: Vocabulary) -> dict[str, Shape]:
    """The shape of each key, at any depth and in any kind of item."""
    owners = (Assessment, Reference, Reading, Figure, *ITEM_CLASSES.values())
    own = (field.declared() for field in vocabulary.own_fields)
    return {f.key: f.shape for f in (*own, *(each for owner in owners for each in fields_of(owner).values()))}


def may_be_cut(text: str) -> bool:
    """A quick test for YAML that parses and still may not say what it seems to."""
    return any(map(text.__contains__, "#!&\t")) and _MAYBE_CUT.search(text) is not None


def tighten(text: str, path: str, first_line: int, vocabulary: Vocabulary) -> tuple[str, list[Diagnostic]]:
    """Valid YAML with the same lines, as far as that can be done, and a warning for each change."""
    lines = text.split("\n")
    found, shapes = [], _shapes(vocabulary)
    for index, entry, key in _one_line_entries(lines, shapes):
        value = entry["value"].rstrip()
        if meant := _as_meant(key, shapes.get(key.replace(" ", "_").replace("-", "_"), TEXT), value, text):
            lines[index] = entry.string[: entry.start("value")] + meant
            message = f"YAML would reject or cut `{shorten(value)}`. It was read as you meant it."
            hint = f"Write `{lines[index].strip()}`."
            found.append(problem("loose-yaml", path, first_line + index, message, hint))
    for index, original in enumerate(text.split("\n")):
        if _indent(original) != _indent(lines[index]):
            message = "YAML does not allow a tab as indent. It was read as spaces."
            found.append(problem("loose-yaml", path, first_line + index, message, "Indent with spaces."))
    return "\n".join(lines), found


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _one_line_entries(lines: list[str], shapes: dict[str, Shape]) -> Iterator[tuple[int, re.Match[str], str]]:
    """Each value that starts and ends on its line, with its key. Replaces tab indents on the way."""
    filled = [index for index, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")]
    parent_key = ""
    inner_list: tuple[str, int] | None = None  # a list of texts inside a field, and its key's column
    continues_beyond: int | None = None  # lines indented further than this belong to an earlier value
    for position, index in enumerate(filled):
        indent = _indent(lines[index])
        width = len(indent.expandtabs(4))
        if continues_beyond is not None and width > continues_beyond:
            if indent.startswith("\t"):
                lines[index] = " " * width + lines[index][len(indent) :]
            continue
        continues_beyond = None
        lines[index] = " " * width + lines[index][len(indent) :]
        entry = _ENTRY.fullmatch(lines[index])
        assert entry is not None
        if inner_list and (width < inner_list[1] or "-" not in entry["lead"]):
            inner_list = None
        owner = inner_list[0] if inner_list else parent_key
        is_name_part = owner == "authors" and (entry["key"] or "").lower() in AUTHOR_KEYS
        if entry["key"] and shapes.get(owner, TEXT).is_list and "-" in entry["lead"] and not is_name_part:
            entry = re.fullmatch(r"(?P<lead> *- +)(?P<key>)(?P<value>.*)", lines[index]) or entry
        key = (entry["key"] or "").strip().lower()
        if key and not entry["lead"]:
            parent_key = key
        elif shapes.get(key, TEXT).is_list and parent_key == "evidence" and not entry["value"].strip():
            inner_list = key, len(entry["lead"])
        if not entry["value"].strip() or not (key or "-" in entry["lead"]):
            continue
        column = len(entry["lead"]) if key else width
        following = lines[filled[position + 1]] if position + 1 < len(filled) else ""
        continued = len(_indent(following).expandtabs(4)) > column
        if entry["value"].startswith(("#", "&")) and continued:
            continue
        if continued or _BLOCK_SCALAR.fullmatch(entry["value"]):
            continues_beyond = column
        else:
            yield index, entry, key or owner


def _as_meant(key: str, shape: Shape, value: str, front_matter: str) -> str:
    """The valid form of a value, or "" if it is fine as it is or beyond guessing."""
    comment = _COMMENT.search(" " + value)
    words = value[: max(comment.start() - 1, 0)].rstrip() if comment else value
    if not words or not (_is_cut(shape, words, front_matter) or _is_rejected(value, front_matter)):
        return ""
    links = _WIKILINK.findall(words)
    if links and not _WIKILINK.sub("", words).strip("[], ") and (len(links) > 1 or not shape.is_prose):
        return _quoted(links if len(links) > 1 else links[0])
    if key == "tags" and words.startswith("[") and words.endswith("]"):
        return _quoted([tag.strip(" \"'") for tag in words[1:-1].split(",")])
    # A list, mapping or quotation that is merely broken must not turn into text.
    if words[0] in "[{" and (not shape.is_prose or shape.is_list):
        return ""
    if words[0] == '"' and words.count('"') == 1:
        return ""
    if words[0] == words[-1] and words[0] in "'\"" and not words[1:-1].count('"'):
        return _quoted(words[1:-1])
    return _quoted(words)


def _is_cut(shape: Shape, words: str, front_matter: str) -> bool:
    if not shape.is_prose or words[0] in "\"'[{":
        return False
    unused_anchor = words[0] == "&" and "*" + words.split()[0][1:] not in front_matter
    return unused_anchor or bool(re.match(r"!(?!!)", words) or _CUT_BY_HASH.search(words))


def _is_rejected(value: str, front_matter: str) -> bool:
    if any(f"&{alias}" in front_matter for alias in re.findall(r"\*(\w+)", value)[:3]):
        return False
    try:
        parse_yaml(f"key: {value}")
    except YamlTooLargeError:
        return False
    except YamlError:
        return True
    return False


def _quoted(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)
