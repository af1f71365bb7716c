"""The pages about a base's items by address, and the data that their scripts load."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from claimgraph.base import Base
from claimgraph.pages import connections, evidence_lists
from claimgraph.pages.claim import claim_page
from claimgraph.pages.gaps import gap_makers
from claimgraph.pages.home import home_page, not_found_page
from claimgraph.pages.lists import list_bundles, list_makers
from claimgraph.pages.note import note_page
from claimgraph.pages.parts import NOT_FOUND, Bundle, Page, Site
from claimgraph.pages.previews import preview_bundles
from claimgraph.pages.question import question_page
from claimgraph.pages.source import source_page
from claimgraph.pages.what_if import what_if_bundles

_ITEM_PAGES: dict[str, Callable[..., Page]] = {
    "question": question_page,
    "claim": claim_page,
    "note": note_page,
    "source": source_page,
}


def page_makers(base: Base, site: Site) -> dict[str, Callable[[], Page]]:
    return {
        "": partial(home_page, base, site),
        NOT_FOUND: partial(not_found_page, base),
        **dict(list_makers(base)),
        **dict(gap_makers(base)),
        **{
            base.address(id_): partial(_ITEM_PAGES[item.kind], base, item) for id_, item in base.items.items()
        },
        **dict(_overflow_makers(base)),
    }


def bundles(base: Base, site: Site) -> list[Bundle]:
    return [*preview_bundles(base), *list_bundles(base), *what_if_bundles(base)]


def _overflow_makers(base: Base) -> Iterator[tuple[str, partial[Page]]]:
    """The pages that hold what is too much for an item's own."""
    edges_to = Counter(edge.target for edge in base.edges)
    for id_ in (id_ for id_, count in edges_to.items() if count > connections.SHOWN):
        for number, address in connections.overflow_addresses(base, id_).items():
            yield address, partial(connections.overflow_page, base, id_, number)
    for item in (*base.questions, *base.claims, *base.sources):
        for number, address in evidence_lists.overflow_addresses(base, item.id).items():
            yield address, partial(evidence_lists.overflow_page, base, item.id, number)
