"""A body's HTML, in two steps: `body_view` is cheap, and `render_body` is needed only when that changes."""

import re
from bisect import bisect_left
from collections.abc import Callable
from urllib.parse import quote

from markupsafe import Markup

from claimgraph.base import Base
from claimgraph.format.items import Item
from claimgraph.pages.shared.body_data import BodyView, LinkView, link_text
from claimgraph.reading.markdown.sanitise import escape
from claimgraph.reading.markdown.sections import without_ids

Url = Callable[[str], str]

_PLACEHOLDER = re.compile(r'<cg-(?:ref|embed) i="(\d+)">|</cg-(?:ref|embed)>')
_OWN_FRAGMENT = '<a href="#'
_CONTEXT = 160
_CLASSES = {
    "item": "cg-link",
    "lost-anchor": "cg-link cg-link--lost",
    "page": "cg-page-link",
    "file": "cg-file",
}


def render_body(view: BodyView, url: Url) -> Markup:
    """A body's HTML with its links filled in. `url` turns an address like "notes/x/" into an href."""
    return Markup(_fill(view.html, view.links, url))


def _fill(html: str, links: dict[int, LinkView], url: Url) -> str:
    start, *rest = _PLACEHOLDER.split(html)
    parts = [start]
    unclosed: list[tuple[int, LinkView | None]] = []  # an image can stand inside a link
    for number, following in zip(rest[::2], rest[1::2], strict=True):
        if number:
            unclosed.append((len(parts), links.get(int(number))))
        elif unclosed:
            place, link = unclosed.pop()
            typed = "".join(parts[place:])
            parts[place:] = [_link(link, typed, url) if link else typed]
        parts.append(following)
    return "".join(parts)


def _link(link: LinkView, typed: str, url: Url) -> str:
    if link.style == "draft":
        return typed
    if link.excuse:
        return f'{typed} <span class="cg-left-out">({link.excuse})</span>'
    if link.style == "broken":
        return f'<span class="cg-broken" title="This link leads nowhere">{typed}</span>'
    page = escape(url(link.address))
    href = f"{page}#{escape(quote(link.fragment, safe=':=,&'))}" if link.fragment else page
    if link.style not in _CLASSES:
        return _media(link, href)
    lost = ' title="That part of the page was not found"' if link.style == "lost-anchor" else ""
    classes = _CLASSES[link.style] + " cg-link--set-aside" * link.set_aside
    anchor = f'<a class="{classes}" href="{href}"{lost}>{escape(link.text) or typed}</a>{link.after}'
    if link.embedded:
        return _embed(link, link.embedded, anchor, page, url)
    return f'{anchor} <span class="cg-left-out">(too much to embed here)</span>' if link.left_out else anchor


def _embed(link: LinkView, view: BodyView, anchor: str, page: str, url: Url) -> str:
    """Ids stay on the page that they belong to, so footnote marks lead there."""
    html = without_ids(view.html).replace(_OWN_FRAGMENT, f'<a href="{page}#')
    if html.startswith("<li"):
        html = f"<ul>{html}</ul>"
    summary = f"<p>{escape(link.summary)}</p>" if link.summary else ""
    content = _fill(html, view.links, url)
    return f'<div class="cg-embed"><p class="cg-embed-title">{anchor}</p>\n{summary}{content}</div>'


def _media(link: LinkView, href: str) -> str:
    name = escape(link.text)
    sides = zip(("width", "height"), link.size.split("x"), strict=False)
    size = "".join(f' {side}="{pixels}"' for side, pixels in sides if pixels)
    if link.style == "image":
        return f'<img src="{href}" alt="{name}"{size} loading="lazy">'
    download = f'<a class="cg-file" href="{href}">{name}</a>'
    if link.style == "pdf":
        viewer = f'<object data="{href}" type="application/pdf" aria-label="{name}"></object>'
        return f'<span class="cg-pdf">{viewer}{download}</span>'
    tag = link.style
    return f'<{tag} src="{href}"{size} controls preload="metadata" aria-label="{name}">{download}</{tag}>'


def sentence_around(base: Base, item: Item, link_index: int) -> tuple[str, str, str]:
    """The plain text before a link in its sentence, the link's own, and the text after it."""
    links, text = item.body.links, item.body.text
    link = links[link_index]
    start, end = max(link.sentence_start, link.start - _CONTEXT), min(link.sentence_end, link.end + _CONTEXT)
    has_earlier = link_index > 0 and links[link_index - 1].start >= start
    has_later = link_index + 1 < len(links) and links[link_index + 1].start < end
    before = (_as_read(base, item, start, link.start) if has_earlier else text[start : link.start]).lstrip()
    after = (_as_read(base, item, link.end, end) if has_later else text[link.end : end]).rstrip()
    if start > link.sentence_start or len(before) > _CONTEXT:
        before = "…" + before[-_CONTEXT:].split(" ", 1)[-1]
    if end < link.sentence_end or len(after) > _CONTEXT:
        after = after[:_CONTEXT].rsplit(" ", 1)[0] + "…"
    return before, _text_of(base, item, link_index), after


def _as_read(base: Base, item: Item, start: int, end: int) -> str:
    """A stretch of the body's text, with each link that starts in it as the page shows it."""
    links, text = item.body.links, item.body.text
    parts: list[str] = []
    for index in range(bisect_left(links, start, key=lambda link: link.start), len(links)):
        if links[index].start >= end:
            break
        if links[index].start >= start:
            parts += (text[start : links[index].start], _text_of(base, item, index))
            start = links[index].end
    return "".join(parts) + text[start:end]


def _text_of(base: Base, item: Item, index: int) -> str:
    link = item.body.links[index]
    shown = link_text(base, link, base.targets(item.id)[index])
    text = shown or item.body.text[link.start : min(link.end, link.start + 2 * _CONTEXT + 1)]
    return text if len(text) <= 2 * _CONTEXT else text[: 2 * _CONTEXT] + "…"
