"""Tags as topics: one for all spellings that differ only in letter case, and one for each tag above a nested one."""

from collections import Counter
from functools import lru_cache

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.diagnostics import counted
from claimgraph.format.items import Item
from claimgraph.format.kinds import KINDS
from claimgraph.linking.addresses import assign_addresses
from claimgraph.pages.shared.links import Card, ItemLink, alphabetical, clipped
from claimgraph.runtime.memo import per_base

_DEEPEST = 10


class Topic(Struct, frozen=True):
    """A tag, with the ids of the items that have it or a tag nested in it, and of the sources that those cite."""

    key: str
    link: ItemLink
    items: list[str]

    def card(self) -> Card:
        """The topic as a card that counts its items by kind."""
        counts = Counter(id_.partition("s/")[0] for id_ in self.items)
        return Card(self.link, "", tuple(counted(counts[kind], kind) for kind in KINDS if counts[kind]))


def tags_above(tag: str) -> list[str]:
    """The tags that a tag is nested in, outermost first: "a" and "a/b" for "a/b/c"."""
    parts = tag.split("/", _DEEPEST)
    if not all(map(str.strip, parts)):  # such as a web address
        return []
    return ["/".join(parts[:count]).strip() for count in range(1, len(parts))]


@lru_cache(maxsize=4096)
def topic_keys(tags: tuple[str, ...]) -> tuple[str, ...]:
    """The keys of all the topics that these tags put an item under."""
    return tuple(dict.fromkeys(name.casefold() for tag in tags for name in (*tags_above(tag), tag)))


@per_base
def all_topics(base: Base) -> dict[str, Topic]:
    """Every topic by its case-folded tag, in alphabetical order."""
    typed: dict[str, str] = {}
    tagged: dict[str, set[str]] = {}
    for item in base.items.values():
        for tag in item.tags:
            typed.setdefault(tag.casefold(), tag)
        # Few people tag a source, so it has the topics of the notes that cite it too.
        cited = [edge.target for edge in base.outgoing(item.id, "cites")] if item.tags else ()
        for key in topic_keys(item.tags):
            tagged.setdefault(key, set()).update((item.id, *cited))
    names = {name.casefold(): name for tag in reversed(typed.values()) for name in tags_above(tag)} | typed
    # Where two addresses clash, a tag that somebody typed keeps its own.
    addresses = assign_addresses(f"topics/{key}" for key in names)
    addresses |= assign_addresses(f"topics/{key}" for key in typed)
    return {
        key: Topic(
            key, ItemLink("topic", addresses[f"topics/{key}"], clipped(names[key], 120)), sorted(tagged[key])
        )
        for key in sorted(names, key=lambda key: (alphabetical(key), key))
    }


@per_base
def subtopics(base: Base) -> dict[str, list[ItemLink]]:
    """For each topic that has any, those nested directly in it."""
    found: dict[str, list[ItemLink]] = {}
    for key, topic in all_topics(base).items():
        for parent in tags_above(key)[-1:]:
            found.setdefault(parent, []).append(topic.link)
    return found


@per_base
def _links(base: Base) -> dict[str, ItemLink]:
    """Apart from the topics' items, so that a page which only links to a topic does not depend on those."""
    return {key: topic.link for key, topic in all_topics(base).items()}


def topics_of(base: Base, item: Item) -> list[ItemLink]:
    """Links to an item's topics, in the order of its tags."""
    links = _links(base)
    return [links[key] for key in topic_keys(item.tags)]
