"""What the pages of questions, claims, notes and sources have in common."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.diagnostics import SEVERITIES, Diagnostic, shorten
from claimgraph.memo import per_base
from claimgraph.model import AnyItem, Source
from claimgraph.pages.body import BodyView, body_view
from claimgraph.pages.connections import Relation, incoming
from claimgraph.pages.contribute import NewFile
from claimgraph.pages.links import ItemLink, item_link
from claimgraph.pages.parts import Page
from claimgraph.pages.topics import topics_of

_NAMED = 10  # retracted studies or problems, in a notice


class Frame(Struct, frozen=True):
    link: ItemLink
    path: str
    topics: list[ItemLink]
    body: BodyView | None
    incoming: list[Relation]  # typed links
    backlinks: Relation | None
    retracted: list[tuple[str, str]]  # the first few, as citation and address
    retracted_total: int
    problems: list[Diagnostic]  # the first few
    problems_total: int
    schema: dict[str, Any]  # its own schema.org properties
    new_file: NewFile | None
    reviewed: str  # a date in words


def item_frame(
    base: Base,
    item: AnyItem,
    schema: dict[str, Any],
    set_aside: Iterable[str] = (),
    new_file: NewFile | None = None,
    reviewed: str = "",
) -> Frame:
    relations = incoming(base, item.id)
    backlinks = relations.pop() if relations and relations[-1].name == "mentions" else None
    retracted = sorted({*set_aside, *_retracted_in_body(base, item)})
    has_own_file = not isinstance(item, Source) or item.origin == "file"
    problems = left_out(base).get(item.path, []) if has_own_file else []
    return Frame(
        item_link(base, item.id),
        item.path,
        topics_of(base, item),
        body_view(base, item) if item.body.html else None,
        relations,
        backlinks,
        [(base.citation(study), base.address(study)) for study in retracted[:_NAMED]],
        len(retracted),
        problems[:_NAMED],
        len(problems),
        schema,
        new_file,
        reviewed,
    )


def item_page(item: AnyItem, frame: Frame, description: str, view: dict[str, Any]) -> Page:
    if len(description) > 300 or "\n" in description:
        description = shorten(description, 300)
    template = f"{item.kind}.html"
    return Page(
        frame.link.address,
        f"{item.kind}s/",
        item.title,
        description,
        template,
        {"frame": frame, **view},
        item.id,
    )


@per_base
def left_out(base: Base) -> dict[str, list[Diagnostic]]:
    """The errors that a build with `--keep-going` went past, by file."""
    by_path: dict[str, list[Diagnostic]] = {}
    for error in base.errors:
        if SEVERITIES[error.code] == "error":  # A warning that the settings raise to an error drops nothing.
            by_path.setdefault(error.path, []).append(error)
    return by_path


def _retracted_in_body(base: Base, item: AnyItem) -> list[str]:
    leads_to = _leading_to_retracted(base)
    if not leads_to:
        return []
    own = leads_to.get(item.id, []) if item.kind == "source" else []  # Its page says so already.
    mentioned = (edge.target for edge in base.outgoing(item.id, "mentions"))
    return [study for id_ in mentioned for study in leads_to.get(id_, ()) if study not in own]


@per_base
def _leading_to_retracted(base: Base) -> dict[str, list[str]]:
    """The retracted studies behind each source and note that has any."""
    found: dict[str, list[str]] = {}
    for study in base.studies.values():
        if not study.live:
            for id_ in (*(source.id for source in study.sources), *base.ledger.notes_on(study)):
                found.setdefault(id_, []).append(study.id)
    return found
