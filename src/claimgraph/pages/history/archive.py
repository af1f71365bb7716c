"""Changes by month. A change keeps its address there, and a new one leaves the pages of other months alone."""

from collections import defaultdict

from claimgraph.base import Base
from claimgraph.pages.history.told import ToldChange, told
from claimgraph.pages.shared.paging import Paged
from claimgraph.pages.shared.tabs import changes_address
from claimgraph.pages.shared.version import date_in_words
from claimgraph.runtime.memo import per_base


@per_base
def months(base: Base) -> dict[str, list[ToldChange]]:
    """The changes of each month, like "2026-03", oldest first."""
    found = defaultdict(list)
    for change in reversed(told(base).changes):
        found[change.time[:7]].append(change)
    return dict(sorted(found.items()))


def month_in_words(month: str) -> str:
    """Like "March 2026"."""
    return date_in_words(f"{month}-01").partition(" ")[2]


def month_pages(base: Base, month: str) -> Paged:
    """Where a month's changes are."""
    return Paged(changes_address(base), month)


def lasting_address(base: Base, change: ToldChange) -> str:
    """The page of its month that has a change."""
    month = change.time[:7]
    commits = [each.commit for each in months(base)[month]]
    return month_pages(base, month).holding(commits.index(change.commit))
