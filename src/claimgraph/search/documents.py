"""What is searched: every item, and the published pages of the manual."""

import hashlib
import posixpath
from collections.abc import Iterable, Iterator

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.memo import per_base
from claimgraph.model import KINDS, AnyItem, Note, Question, Source
from claimgraph.reading.front_matter import read_front_matter, says_draft, split
from claimgraph.reading.markdown import parse_body
from claimgraph.reading.nodes import Scalar
from claimgraph.reading.text import NOTE_LIMIT, UnusableFileError, decode, read_bytes

# Documents are numbered in this order of kinds, then by id. A tie in score goes to the lower number.
SEARCH_KINDS = (*KINDS, "page")
_NEVER_PUBLISHED = (".*", "/templates/")  # by MkDocs


class Document(Struct, frozen=True, gc=False, array_like=True):
    id: str  # for a page of the manual, its path
    kind: str
    address: str
    title: str
    aliases: tuple[str, ...]
    keywords: tuple[str, ...]  # tags, and a question's candidate answers
    summary: str  # a finding, an answer or a reference
    text: str
    details: str = ""  # searched like the text, but not prose to quote from


@per_base
def documents_of(base: Base) -> list[Document]:
    items: tuple[AnyItem, ...] = (*base.questions, *base.claims, *base.notes, *base.sources)
    return [*(_of_item(base, item) for item in items), *_manual_pages(base)]


def numbering(found: Iterable[Document]) -> str:
    """A folder name that changes when documents' numbers do.

    A browser that kept some files of an earlier build then cannot show one page for another's score.
    """
    return hashlib.sha256("\0".join(document.id for document in found).encode()).hexdigest()[:8]


def _of_item(base: Base, item: AnyItem) -> Document:
    aliases, summary, prose, details = item.aliases, "", [item.body.text], []
    keywords = item.tags
    if isinstance(item, Question):
        keywords += tuple(base.items[edge.source].title for edge in base.incoming(item.id, "answers")[:10])
        summary = item.answer
        prose += (item.scope, item.caveat)
    elif isinstance(item, Note):
        summary = item.finding
        prose += (item.limits, *(reading.quote for reading in item.evidence))
        details = [f"{f.what} {f.value}" for reading in item.evidence for f in reading.figures]
        for edge in base.outgoing(item.id, "cites"):
            if isinstance(source := base.items[edge.target], Source):
                details += (source.doi, source.arxiv)
    elif isinstance(item, Source):
        aliases += tuple(filter(None, (item.doi, item.arxiv)))
        summary = " · ".join(filter(None, (base.citation(item.id), item.venue, item.design)))
        details = [*item.authors, posixpath.basename(item.id), item.url]
    text, address = "\n".join(filter(None, prose)), base.address(item.id)
    return Document(
        item.id, item.kind, address, item.title, aliases, keywords, summary, text, "\n".join(details)
    )


def _manual_pages(base: Base) -> Iterator[Document]:
    """Read from the files and not from MkDocs, so that the terminal indexes what the site does."""
    settings = base.settings
    if not base.tree.pages:
        return
    from pathspec import GitIgnoreSpec

    excluded = GitIgnoreSpec.from_lines((*_NEVER_PUBLISHED, *settings.exclude_docs))
    drafts = GitIgnoreSpec.from_lines(settings.draft_docs)
    paths = set(base.tree.pages)
    for path in base.tree.pages:
        below = path.removeprefix(settings.docs_prefix)
        folder, name = posixpath.split(path)
        shadowed = name == "README.md" and f"{folder}/index.md" in paths
        if not (shadowed or excluded.match_file(below) or drafts.match_file(below)):
            yield from _manual_page(base, path, settings.page_address(below))


def _manual_page(base: Base, path: str, address: str) -> Iterator[Document]:
    try:
        parts = split(decode(read_bytes(base.settings.root, path, NOTE_LIMIT), path))
        fields, _ = read_front_matter(parts, path)
    except UnusableFileError:
        return  # the build reports it
    if says_draft(parts):
        return
    stated = (node for key, node in fields.pairs if key.text == "title")
    title = next((node.text for node in stated if isinstance(node, Scalar)), "")
    body = parse_body(parts.body, title=title)
    name = posixpath.basename(path).rpartition(".")[0].replace("-", " ").replace("_", " ").capitalize()
    title = title or body.heading or (name if address else base.settings.name)
    yield Document(path, "page", address, title, (), (), "", body.text)
