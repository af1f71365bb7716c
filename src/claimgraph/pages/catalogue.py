"""Every feature of the site, and through them every page and file."""

from collections.abc import Callable, Iterable

from claimgraph.base import Base
from claimgraph.linking.addresses import FIXED_PAGES
from claimgraph.pages import contribute, downloads, explorer, gaps, home, items, lists, previews, rule, search
from claimgraph.pages.sections import connections, evidence
from claimgraph.pages.shared.parts import Bundle, Feature, Page, Site

_OF_SECTIONS = (s.feature for layout in items.LAYOUTS.values() for s in layout.sections if s.feature)
# Slow bundles and long lists come first, and the many quick pages last, so that workers finish together.
# The first two look up every item, which a cold build thus does before its workers start.
_FOLDERS = (
    explorer,
    previews,
    search,
    downloads,
    home,
    lists,
    gaps,
    connections,
    evidence,
    rule,
    contribute,
    items,
)
FEATURES = (*(folder.FEATURE for folder in _FOLDERS), *dict.fromkeys(_OF_SECTIONS))


def page_makers(
    base: Base, site: Site, features: Iterable[Feature] = FEATURES
) -> dict[str, Callable[[], Page]]:
    """For each address, the function that makes its page.

    A page of the base's own keeps its address, unless that lies where sites have always had generated pages.
    """
    own = {page.address for page in site.docs if f"{page.address.partition('/')[0]}/" not in FIXED_PAGES}
    found = (pair for feature in features for pair in feature.pages(base, site))
    return {address: make for address, make in found if address not in own}


def bundles(base: Base, site: Site) -> list[Bundle]:
    """The files that pages load or offer."""
    return [bundle for feature in FEATURES for bundle in feature.bundles(base, site)]
