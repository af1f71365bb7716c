"""Every page and data file of this package's own, by address."""

from collections.abc import Callable
from functools import partial

from claimgraph.base import Base
from claimgraph.pages.links import links_of
from claimgraph.pages.parts import Bundle, Page, Site


def page_makers(base: Base, site: Site) -> dict[str, Callable[[], Page]]:
    return {"": partial(_home_page, base, site)}


def bundles(base: Base, site: Site) -> list[Bundle]:
    return []


def _home_page(base: Base, site: Site) -> Page:
    cards = [links_of(base).card(question.id) for question in base.questions[:20]]
    return Page("", "", site.name, site.description, "home.html", cards)
