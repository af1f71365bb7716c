"""Every part of a base's site, none of it made yet."""

import importlib.util
from collections.abc import Callable
from functools import cached_property

from claimgraph.base import Base
from claimgraph.pages import catalogue
from claimgraph.pages.parts import Bundle, Page, Site
from claimgraph.publishing import extras


class Plan:
    def __init__(self, base: Base, site: Site) -> None:
        self.base = base
        self.site = site

    def __reduce__(self) -> tuple[type["Plan"], tuple[Base, Site]]:
        """A spawned worker works the plan out again, since makers cannot be pickled."""
        return Plan, (self.base, self.site)

    @cached_property
    def pages(self) -> dict[str, Callable[[], Page]]:
        base, site = self.base, self.site
        return catalogue.page_makers(base, site) | {
            address: (lambda make=make: make(base, site))
            for address, make in _late(
                ("graph/", "explorer", "explorer_page"),
                ("search/", "search", "search_page"),
                ("data/", "downloads", "data_page"),
            )
        }

    @cached_property
    def bundles(self) -> list[Bundle]:
        """The slowest first, so that workers finish together."""
        base, site = self.base, self.site
        late = _late(
            ("", "search", "search_bundles"),
            ("", "explorer", "explorer_bundles"),
            ("", "downloads", "download_bundles"),
        )
        return [
            *(bundle for _, make in late for bundle in make(base, site)),
            *catalogue.bundles(base, site),
            extras.attachments(base),
            extras.assets(),
            extras.sitemap(site, self.pages.keys()),
        ]


def _late(*wanted):
    return [
        (a, getattr(importlib.import_module(f"claimgraph.pages.{m}"), f))
        for a, m, f in wanted
        if importlib.util.find_spec(f"claimgraph.pages.{m}")
    ]
