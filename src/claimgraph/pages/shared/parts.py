"""What a site is made of. A part is made again only when the data that describes it has changed."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import quote
from zlib import crc32

import msgspec
from msgspec import Struct

from claimgraph.base import Base
from claimgraph.hosts import Remote
from claimgraph.linking.addresses import FORM_ADDRESS
from claimgraph.runtime.memo import per_base

NOT_FOUND = "404.html"
ASSETS = "assets/claimgraph/"
SCRIPTS = f"{ASSETS}js/"  # each script is published below this, at its path below pages/
LARGE_BASE = 1_000  # Past this many items, a site leaves out what would make it slow to build or large.


class DocsPage(Struct, frozen=True):
    """One of the base's own pages, as MkDocs rendered it."""

    address: str  # not percent-encoded
    title: str
    html: str


class Site(Struct, frozen=True):
    """What every page may show besides its own view. A change to any of it renders every page again."""

    name: str
    description: str = ""
    author: str = ""
    license: str = ""
    url: str = ""  # ends in "/" if known
    repo_url: str = ""
    repo_host: str = ""
    branch: str = "main"
    folder: str = ""  # the base's place in its repository, ending in "/" unless it is the top
    directory_urls: bool = True
    form: str = FORM_ADDRESS  # of the form for adding evidence
    intro: str = ""  # docs/index.md as HTML, for the top of the home page
    docs: tuple[DocsPage, ...] = ()

    @property
    def remote(self) -> Remote:
        """The base's repository on the web."""
        return Remote(self.repo_url, self.repo_host)


class Page(Struct, frozen=True):
    """One page before it is rendered: a template, and all the data that it shows."""

    address: str  # ends in "/", or is "" or NOT_FOUND; not percent-encoded
    tab: str  # the key in `tabs` that the navigation marks as current
    title: str  # plain text
    description: str  # plain text
    template: str  # a file below pages/
    view: Any  # everything the template shows, as data that msgspec can encode
    item: str = ""  # the id of the item that the page is about


class Fragment(Struct, frozen=True):
    """A rendered page, before the theme goes around it."""

    head: str  # more for <head>: metadata and the page's own scripts
    content: str


@dataclass(frozen=True)
class Bundle:
    """Files that are made together, such as the search index or an export."""

    prefix: str  # every path starts with this, and no other bundle has the same one
    # Quick, encodable data that changes whenever any of the files would. With None, they are made whenever
    # something that `files` looked up in the base has changed, which is the better choice unless it reads it all.
    key: Callable[[], object] | None
    files: Callable[[], Iterable[tuple[str, bytes]]]  # paths below the site, with contents
    with_pages: tuple[str, ...] = ()  # addresses of pages that share slow work with it, and so its worker


Pages = Iterable[tuple[str, Callable[[], Page]]]  # addresses, each with the function that makes its page


@dataclass(frozen=True)
class Feature:
    """What one folder of pages/ adds to a site."""

    pages: Callable[[Base, Site], Pages] = lambda base, site: ()
    bundles: Callable[[Base, Site], Iterable[Bundle]] = lambda base, site: ()


@dataclass(frozen=True)
class Urls:
    """Turns an address below the site into an href that works from one page."""

    root: str  # the way from that page to the top of the site, like "../../"
    directory_urls: bool = True

    def __call__(self, address: str) -> str:
        index = "index.html" if not self.directory_urls and address[-1:] in ("", "/") else ""
        return f"{self.root}{quote(address)}{index}" or "./"


@per_base
def is_large(base: Base) -> bool:
    """Whether the base has more than `LARGE_BASE` items."""
    return len(base.items) > LARGE_BASE


def data_script(path: str, value: object) -> tuple[str, bytes]:
    """A file for `claimgraph.load(path)` in the browser. A script, since file:// pages cannot fetch."""
    return path, b"claimgraph.provide(%b,%b)\n" % (msgspec.json.encode(path), msgspec.json.encode(value))


def in_shards(names: Collection[str], size: int) -> list[list[str]]:
    """The names in groups of at most `size` on average. In the browser, `claimgraph.shardOf` finds a name's group."""
    # A power of two, so that adding a name seldom moves the others.
    shards: list[list[str]] = [[] for _ in range(1 << (len(names) // size).bit_length())]
    for name in names:
        shards[crc32(name.encode()) % len(shards)].append(name)
    return shards


def data_bundle(path: str, value: Callable[[], object]) -> Bundle:
    """One `data_script`."""
    return Bundle(path, None, partial(_one_script, path, value))


def _one_script(path: str, value: Callable[[], object]) -> list[tuple[str, bytes]]:
    return [data_script(path, value())]
