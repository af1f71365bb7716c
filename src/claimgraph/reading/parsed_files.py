"""Files to the items in them. `parse_file` is a pure function, so it can be cached and run in workers."""

import hashlib
from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from claimgraph.diagnostics import Diagnostic
from claimgraph.format.items import ITEM_CLASSES, AnyItem
from claimgraph.format.titles import retraction_mark
from claimgraph.format.values import Values
from claimgraph.reading.drafts import withheld_by_content
from claimgraph.reading.fields import read_fields
from claimgraph.reading.files import BaseFile
from claimgraph.reading.front_matter import read_front_matter, split
from claimgraph.reading.markdown import parse_body
from claimgraph.reading.text import UnusableFileError, decode, read_bytes, skim
from claimgraph.reading.tree import FileTree
from claimgraph.reading.unopened import unopened_front_matter
from claimgraph.runtime.steps import Steps, finished


class ParsedFile(Struct, frozen=True, gc=False, array_like=True):
    """What a file holds: one item if it is Markdown, many if it is a bibliography, none if it is unusable."""

    items: tuple[AnyItem, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    withheld: bool = False  # it may be a draft, so to be safe it is not published
    blob: str = ""  # git's id for the bytes, so that a commit which has the same ones need not be parsed


def read_files(tree: FileTree, files: Sequence[BaseFile]) -> Iterator[ParsedFile]:
    """Read and parse each file in turn, with no cache and no workers."""
    for file in files:
        try:
            yield parse_file(file, read_bytes(tree, file.path, file.limit))
        except UnusableFileError as error:
            yield ParsedFile((), (error.diagnostic,))


def parse_file(file: BaseFile, data: bytes) -> ParsedFile:
    """The items and problems in one file's bytes."""
    return finished(parsing(file, data))


def parsing(file: BaseFile, data: bytes) -> Steps[ParsedFile]:
    """`parse_file` in steps, for many files at once."""
    blob = hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()
    return structs.replace((yield from _read(file, data)), blob=blob)


def _read(file: BaseFile, data: bytes) -> Steps[ParsedFile]:
    try:
        text = decode(data, file.path)
        if file.is_bibliography:
            return _read_bibliography(file, text)
        return (yield from _read_markdown(file, text))
    except UnusableFileError as error:
        # A text or JSON file among the sources need not be a bibliography, and is then none of our business.
        is_other = (
            file.path.lower().endswith((".txt", ".json"))
            and _read_bibliography(file, skim(data)) == ParsedFile()
        )
        return ParsedFile((), () if is_other else (error.diagnostic,))


def _read_bibliography(file: BaseFile, text: str) -> ParsedFile:
    from claimgraph.reading.bibliography import read_bibliography

    bibliography = read_bibliography(text, file.path)
    return ParsedFile(bibliography.sources, bibliography.problems) if bibliography else ParsedFile()


def _read_markdown(file: BaseFile, text: str) -> Steps[ParsedFile]:
    parts = split(text)
    front_matter, found = read_front_matter(parts, file.path, file.vocabulary)
    yield
    values = Values(file.path)
    fields = read_fields(file.kind, file.vocabulary, front_matter, values)
    yield
    body = parse_body(parts.body, parts.body_line, fields.get("title", ""), file.vocabulary.macros)
    yield
    title = fields.get("title") or body.heading
    fields["title"] = title or file.id.rpartition("/")[2]
    if file.kind == "source":
        fields["titled"] = bool(title)
        if retraction_mark(title) and not fields.get("replaced"):
            fields["integrity"] = "retracted"
    if parts.body_line == 1:
        found += unopened_front_matter(file.kind, text, file.path)
    verdict = withheld_by_content(parts, front_matter, file.vocabulary)
    fields["draft"] = verdict is not None
    doubts = [verdict.diagnostic(file.path)] if verdict and verdict.reason == "unsure" else []
    item = ITEM_CLASSES[file.kind](id=file.id, path=file.path, body=body, **fields)
    return ParsedFile((item,), (*found, *values.diagnostics, *doubts), bool(doubts))
