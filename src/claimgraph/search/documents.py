"""What is searched: every item, and the base's published docs pages."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.format.fields import texts_of
from claimgraph.format.items import AnyItem, Source
from claimgraph.format.kinds import KINDS
from claimgraph.format.nodes import Scalar
from claimgraph.format.own_fields import own_text
from claimgraph.reading.docs_pages import page_parts
from claimgraph.reading.markdown import parse_body
from claimgraph.reading.text import UnusableFileError, read_text
from claimgraph.runtime.memo import per_base
from claimgraph.search.words import STOP_WORDS

# Documents are numbered in this order of kinds. A tie in score goes to the lower number.
SEARCH_KINDS = (*KINDS, "page")


class Document(Struct, frozen=True, gc=False, array_like=True):
    """The searchable text of an item or a docs page, in parts that weigh differently."""

    id: str  # for a docs page, its path
    kind: str
    address: str
    title: str
    aliases: tuple[str, ...]
    keywords: tuple[str, ...]  # tags, and a question's candidate answers
    summary: str  # a finding, an answer or a reference
    text: str
    details: str = ""  # searched like the text, but not prose to quote from


@per_base
def item_documents(base: Base) -> list[Document]:
    """The base's questions, claims, notes and sources."""
    return [document_of(base, item) for item in base.items.values()]


@per_base
def manual_documents(base: Base) -> list[Document]:
    """The base's docs pages. They have an index of their own, so they never change how items are searched."""
    return list(_docs_pages(base))


def document_of(base: Base, item: AnyItem, *, to_show: bool = False) -> Document:
    """What is searched of one item. With `to_show` it lacks the words that only serve to find it."""
    parts: dict[str | None, list[str]] = defaultdict(list)
    parts["text"] = [item.body.text] if item.body.text else []
    if isinstance(item, Source):
        parts["summary"].append(base.citation(item.id))
        parts["details"].append(posixpath.basename(item.id))
        # In running text "He" or "Do" would be dropped as a stop word. As a keyword it is kept.
        parts["keywords"] += (each.family for each in item.byline.names if each.family.lower() in STOP_WORDS)
    for field, text in texts_of(item):
        parts[field.search].append(text)
    summary, text = " · ".join(parts["summary"]), "\n".join(parts["text"])
    if to_show:
        return Document(item.id, item.kind, base.address(item.id), item.title, (), (), summary, text)
    parts["details"] += (own_text(value) for _, value in item.fields)
    if item.kind == "question":
        parts["keywords"] += (base.items[e.source].title for e in base.incoming(item.id, "answers")[:10])
    for edge in base.outgoing(item.id, "cites"):
        parts["details"] += (base.network.sources[edge.target].doi, base.network.sources[edge.target].arxiv)
    names = tuple(parts["aliases"]), tuple(parts["keywords"])
    texts = summary, text, "\n".join(parts["details"])
    return Document(item.id, item.kind, base.address(item.id), item.title, *names, *texts)


def _docs_pages(base: Base) -> Iterator[Document]:
    """Read from the files and not from MkDocs, so that the terminal indexes what the site does."""
    settings = base.settings
    paths = set(base.inventory.pages) - base.inventory.held_pages
    for path in sorted(paths):
        folder, name = posixpath.split(path)
        if name != "README.md" or f"{folder}/index.md" not in paths:
            yield from _docs_page(base, path, settings.page_address(path.removeprefix(settings.docs_prefix)))


def _docs_page(base: Base, path: str, address: str) -> Iterator[Document]:
    try:
        fields, markdown = page_parts(read_text(base.tree, path))
    except UnusableFileError:
        return  # too large to search
    stated = (node for key, node in fields.pairs if key.text == "title")
    title = next((node.text for node in stated if isinstance(node, Scalar)), "")
    body = parse_body(markdown, title=title)
    name = posixpath.basename(path).rpartition(".")[0].replace("-", " ").replace("_", " ").capitalize()
    title = title or body.heading or (name if address else base.settings.name)
    yield Document(path, "page", address, title, (), (), "", body.text)
