"""What a body needs from the rest of the base, as data. If this is unchanged, so is its HTML."""

import posixpath
import re
from typing import Literal

from msgspec import Struct, structs

from claimgraph.base import Base
from claimgraph.diagnostics import shorten
from claimgraph.format.body import Link, Target
from claimgraph.format.items import Item, Source, summary_of
from claimgraph.linking.embeds import Embedder, Passage
from claimgraph.pages.shared.attachments import attachment_address
from claimgraph.pages.shared.links import clipped
from claimgraph.reading.files import MEDIA_SUFFIXES, Medium
from claimgraph.reading.markdown.output import split_size
from claimgraph.reading.markdown.sections import means_whole_body
from claimgraph.runtime.memo import per_base

LinkStyle = Literal["item", "lost-anchor", "page", "file", "draft", "broken"] | Medium

_MEDIA = {suffix: medium for medium, suffixes in MEDIA_SUFFIXES.items() for suffix in suffixes}
_PLACEHOLDER = re.compile(r'<cg-(?:ref|embed) i="(\d+)">')
_LONGEST_TITLE = 300  # A short link can be repeated a great many times.


class LinkView(Struct, frozen=True, gc=False, array_like=True):
    """How one link in a body is shown, and where it leads."""

    style: LinkStyle
    address: str = ""
    fragment: str = ""
    text: str = ""  # shown in place of what was typed; for media, a description
    size: str = ""  # "300" or "300x200"
    embedded: "BodyView | None" = None
    summary: str = ""  # the finding or answer of an item that is embedded whole
    left_out: bool = False  # an embed that went past a limit
    excuse: str = ""  # why a file is not shown
    set_aside: bool = False  # it leads to a retracted study, or to a note on nothing else
    after: str = ""  # HTML that follows the link, such as the study behind a note


class BodyView(Struct, frozen=True, array_like=True):
    """A body's HTML, and what goes in each of its placeholders."""

    html: str = ""
    links: dict[int, LinkView] = {}  # by the number in their placeholders


def body_view(base: Base, item: Item) -> BodyView:
    """An item's body with its links and embeds looked up."""
    if not item.body.has_embeds:
        pairs = enumerate(zip(item.body.links, base.targets(item.id), strict=True))
        return BodyView(item.body.html, {index: link_view(base, *pair) for index, pair in pairs})
    return _passage_view(base, _embedder(base).page(item.id))


@per_base
def _embedder(base: Base) -> Embedder:
    return Embedder(base.linked)


def _passage_view(base: Base, passage: Passage) -> BodyView:
    links, targets = base.items[passage.id].body.links, base.targets(passage.id)
    views = {}
    for index in map(int, _PLACEHOLDER.findall(passage.html)):
        view = link_view(base, links[index], targets[index])
        shown = passage.embeds.get(index)
        if isinstance(shown, Passage):
            summary = "" if view.fragment else shorten(summary_of(base.items[shown.id]), 2_000)
            view = structs.replace(view, embedded=_passage_view(base, shown), summary=summary)
        elif shown and shown != "cycle":
            view = structs.replace(view, left_out=True)
        views[index] = view
    return BodyView(passage.html, views)


def link_view(base: Base, link: Link, target: Target) -> LinkView:
    """How to show one link, given its target. Embeds are not filled in."""
    match target.status:
        case "item" | "lost-anchor":
            item = base.items[target.id]
            fragment = _fragment(item, target)
            return LinkView(target.status, base.address(item.id), fragment, _label(base, link, item, target))
        case "page":
            return LinkView("page", base.settings.page_address(target.id), target.fragment)
        case "attachment":
            return _attachment_view(link, target)
        case _:
            return LinkView(target.status, excuse=target.excuse)


def link_text(base: Base, link: Link, target: Target) -> str:
    """The `text` of a link's view, which is quicker to find than all of it."""
    if target.status == "item":
        return _label(base, link, base.items[target.id], target)
    return link_view(base, link, target).text


def _fragment(item: Item, target: Target) -> str:
    is_whole = not target.fragment or means_whole_body(item.body, target.fragment)
    return "" if is_whole else target.fragment


def _label(base: Base, link: Link, item: Item, target: Target) -> str:
    if link.form == "citation" and isinstance(item, Source):
        short = clipped(base.citation(item.id), _LONGEST_TITLE)
        return f"{short}, {link.text}" if link.text else short
    if link.text or (not link.name and link.form == "wiki" and not link.anchor.startswith("^")):
        return ""
    title = clipped(item.title, _LONGEST_TITLE)
    names_part = _fragment(item, target) or target.status == "lost-anchor"
    return f"{title} › {link.anchor}" if names_part and not link.anchor.startswith("^") else title


def _attachment_view(link: Link, target: Target) -> LinkView:
    address = attachment_address(target.id)
    media = _MEDIA.get(posixpath.splitext(address)[1]) if link.form in ("embed", "image") else None
    if not media:
        return LinkView("file", address, target.fragment)
    description, size = split_size(link.text)
    return LinkView(media, address, target.fragment, description or posixpath.basename(target.id), size)
