"""Every part of a base's site, none of it made yet."""

from collections.abc import Callable
from functools import cached_property

from claimgraph.base import Base
from claimgraph.pages import catalogue, items
from claimgraph.pages.shared.parts import Bundle, Page, Site
from claimgraph.publishing import extras


class Plan:
    """The pages and bundles of one site. Each is made only when it is asked for."""

    def __init__(self, base: Base, site: Site) -> None:
        self.base = base
        self.site = site

    def __reduce__(self) -> tuple[type["Plan"], tuple[Base, Site]]:
        """A spawned worker works the plan out again, since makers cannot be pickled."""
        return Plan, (self.base, self.site)

    @cached_property
    def pages(self) -> dict[str, Callable[[], Page]]:
        """For each address, the function that makes its page."""
        return catalogue.page_makers(self.base, self.site)

    def maker(self, address: str) -> Callable[[], Page] | None:
        """The function for one page. An item's is found without working out how long every list is."""
        return self._item_pages.get(address) or self.pages.get(address)

    @cached_property
    def _item_pages(self) -> dict[str, Callable[[], Page]]:
        return catalogue.page_makers(self.base, self.site, [items.FEATURE])

    @cached_property
    def bundles(self) -> list[Bundle]:
        """Every file that is not a page, in groups that are made together. Listing them needs no history."""
        base, site = self.base, self.site
        return [
            *catalogue.bundles(base, site),
            extras.attachments(base),
            extras.assets(),
            extras.sitemap(site, lambda: self.pages),
        ]
