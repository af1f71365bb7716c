"""The files of a site that are not pages about the base: assets, attachments, the sitemap and redirects."""

import html
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from claimgraph import pages
from claimgraph.base import Base
from claimgraph.pages.shared.attachments import attachment_files
from claimgraph.pages.shared.parts import ASSETS, NOT_FOUND, SCRIPTS, Bundle, Site, Urls

STYLESHEET = f"{ASSETS}site.css"
SCRIPTS_ON_EVERY_PAGE = tuple(
    SCRIPTS + name for name in ("shared/core.js", "previews/previews.js", "search/box.js")
)

_PAGES = Path(pages.__file__).parent
# Of two equal rules the later wins, so the features' styles come between these.
_STYLE_ORDER = {"tokens.css": -3, "theme.css": -2, "page.css": -1, "table.css": -0.5, "print.css": 1}
_SITEMAP_LIMIT = 50_000  # addresses in one file, by the protocol


def assets() -> Bundle:
    """One stylesheet made of every .css file below pages/, and each script there."""

    def files() -> Iterator[tuple[str, bytes]]:
        styles = sorted(_PAGES.rglob("*.css"), key=lambda path: (_STYLE_ORDER.get(path.name, 0), path))
        yield STYLESHEET, b"\n".join(path.read_bytes() for path in styles)
        for path in sorted(_PAGES.rglob("*.js")):
            yield SCRIPTS + path.relative_to(_PAGES).as_posix(), path.read_bytes()

    return Bundle(ASSETS, lambda: None, files)  # The cache's version covers claimgraph's own files.


def attachments(base: Base) -> Bundle:
    """The images and other files that published bodies link or embed."""

    def key() -> object:
        stats = {path: (base.settings.root / path).stat() for path in base.linked.attachments()}
        return [(path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for path, stat in stats.items()]

    return Bundle("attachments/", key, lambda: attachment_files(base))


def sitemap(site: Site, addresses: Callable[[], Iterable[str]]) -> Bundle:
    """The sitemap, in several files if one may not hold it. Without `site_url` it lists nothing."""

    def listed() -> list[str]:
        return sorted({*addresses(), *(page.address for page in site.docs)} - {NOT_FOUND}) if site.url else []

    def files() -> Iterator[tuple[str, bytes]]:
        urls = [site.url + quote(address) for address in listed()]
        if len(urls) <= _SITEMAP_LIMIT:
            yield "sitemap.xml", _sitemap_xml("urlset", "url", urls)
            return
        parts = {
            f"sitemap-{n}.xml": urls[n : n + _SITEMAP_LIMIT] for n in range(0, len(urls), _SITEMAP_LIMIT)
        }
        yield "sitemap.xml", _sitemap_xml("sitemapindex", "sitemap", [site.url + name for name in parts])
        yield from ((name, _sitemap_xml("urlset", "url", part)) for name, part in parts.items())

    return Bundle("sitemap", listed, files)


def _sitemap_xml(outer: str, inner: str, urls: list[str]) -> bytes:
    entries = "".join(f"<{inner}><loc>{html.escape(url)}</loc></{inner}>\n" for url in urls)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<{outer} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{entries}</{outer}>\n'
    ).encode()


def redirects(base: Base, site: Site, taken: Collection[str]) -> Iterator[tuple[str, bytes]]:
    """A page at each old address that no item has taken since, if its item is still there."""
    for address, id_ in base.redirects.items():
        if address not in taken and id_ in base.items:
            yield f"{address}index.html", _redirect(base, site, address, id_)


def permalinks(base: Base, site: Site, files: Collection[str]) -> Iterator[tuple[str, bytes]]:
    """A redirect at each permalink, unless one of the site's other `files` is in its way."""
    taken = set(map(str.casefold, files)) if base.permalinks else set()
    for address, id_ in base.permalinks.items():
        path = PurePosixPath(f"{address}index.html" if address.endswith("/") else address)
        if id_ in base.items and taken.isdisjoint(str(each).casefold() for each in (path, *path.parents)):
            yield str(path), _redirect(base, site, address, id_)


def _redirect(base: Base, site: Site, address: str, id_: str) -> bytes:
    href = html.escape(Urls("../" * address.count("/"), site.directory_urls)(base.address(id_)))
    title = html.escape(base.items[id_].title)
    return (
        f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{title}</title>\n'
        f'<meta name="robots" content="noindex"><link rel="canonical" href="{href}">\n'
        f'<p>This page has moved to <a href="{href}">{title}</a>.</p>\n'
        "<script>location.replace(document.links[0].href + location.search + location.hash)</script>\n"
        f'<noscript><meta http-equiv="refresh" content="0; url={href}"></noscript></html>\n'
    ).encode()
