"""Embeds that a page cannot show in full."""

from collections.abc import Iterator

from claimgraph.checks.context import Context, Fault, check
from claimgraph.diagnostics import shorten
from claimgraph.linking.embeds import DEEPEST, MOST_CHARACTERS, MOST_EMBEDS, Cut, Embedder, Passage

_LIMITS: dict[Cut, str] = {
    "depth": f"nests embeds more than {DEEPEST} deep",
    "count": f"takes this page past {MOST_EMBEDS} embeds",
    "size": f"takes this page past {MOST_CHARACTERS:,} embedded characters",
}


@check("too-large", "error")
def oversized_embeds(context: Context) -> Iterator[Fault]:
    """The first embed on each page that goes past a limit. Embeds in a circle are cut without a report."""
    embedder = Embedder(context.linked)
    for item in (item for item in context.network.items.values() if item.body.has_embeds):
        for index, shown in embedder.page(item.id).embeds.items():
            if limit := _limit_passed(shown):
                link = item.body.links[index]
                message = f"Embedding `{shorten(link.name or item.id)}` {limit}."
                hint = "Remove the `!` to link to it instead, or embed just one heading or block."
                yield item.path, link.line, message, hint
                break


def _limit_passed(shown: Passage | Cut) -> str | None:
    if isinstance(shown, Passage):
        return next(filter(None, map(_limit_passed, shown.embeds.values())), None)
    return _LIMITS.get(shown)
