"""The relations between items, and the edges that they make."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec import Struct

from claimgraph.format.kinds import KINDS, Kind
from claimgraph.format.records import Reading

# A "stance" weighs on a claim, and a "bearing" ties an item to a question. "Evidence" leads to studies and joins
# their reports. "Navigation" leads a reader from page to page, and says nothing about the evidence. "Screening" names
# studies that were found and are not evidence.
Role = Literal["stance", "bearing", "evidence", "navigation", "screening", "other"]


class Relation(NamedTuple):
    """One kind of link between items."""

    meaning: str
    label: str  # as it reads from the item that has it
    reverse_label: str  # and from the item that it points at
    written_on: tuple[Kind, ...] = ()  # the kinds whose front matter takes it as a key
    points_at: tuple[Kind, ...] = ()
    role: Role = "other"
    linked_data: tuple[str, ...] = ()  # its terms in JSON-LD, if public vocabularies have any
    scaffold: Mapping[Kind, str] = {}  # the comment that `claimgraph new` writes after the key, by kind
    mistaken_for: tuple[str, ...] = ()  # other keys that people type for it
    since: int = 1  # the first format that has it
    when: str = ""  # for a stance: which results take it, as the site's form says


# Pages list them in this order, the most telling first.
RELATIONS = {
    "answers": Relation(
        "Questions for which this is a candidate answer.", "Answers", "Answered by",
        ("claim",), ("question",), "bearing", ("dg:addresses",),
        {"claim": "a question for which this is a candidate answer"},
    ),
    "supports": Relation(
        "Claims that this speaks for.", "Supports", "Supported by",
        ("claim", "note"), ("claim",), "stance", ("dg:supports", "cito:supports"),
        {"note": "a claim, or a list of them"},
        when="The study found what the claim says.",
    ),
    "contradicts": Relation(
        "Claims that this speaks against.", "Contradicts", "Contradicted by",
        ("claim", "note"), ("claim",), "stance", ("dg:opposes", "cito:disputes"),
        {"note": "also if the study looked for the effect, could have found it and did not"}, ("opposes",),
        when="It found the opposite. Or it looked for the effect, could have found it, and did not.",
    ),
    "qualifies": Relation(
        "Claims on which this puts a limit or a condition, without taking a side.", "Qualifies", "Qualified by",
        ("claim", "note"), ("claim",), "stance", ("cito:qualifies",),
        {"note": "a limit, a condition, or a mixed result"},
        when="It found a limit or a condition, or was mixed, or too small to tell.",
    ),
    "cites": Relation(
        "The sources in a note's evidence.", "Cites", "Cited by",
        role="evidence", linked_data=("cito:citesAsEvidence", "dg:sourceDocument"),
    ),
    "informs": Relation(
        "Questions for which this is background.", "Informs", "Informed by",
        ("claim", "note"), ("question",), "bearing", scaffold={"claim": "a question for which it is background"},
    ),
    "extends": Relation(
        "Notes that this takes further.", "Extends", "Extended by",
        ("note",), ("note",), linked_data=("cito:extends",),
    ),
    "parallels": Relation(
        "Notes with a like finding.", "Parallels", "Paralleled by",
        ("note",), ("note",), linked_data=("cito:citesAsRelated",),
    ),
    "explains": Relation(
        "Notes whose finding this accounts for.", "Explains", "Explained by", ("note",), ("note",)
    ),
    "same_study_as": Relation(
        "Other reports of the same study.", "Same study as", "Same study as", ("source",), ("source",), "evidence"
    ),
    "includes": Relation(
        "The studies that this review or meta-analysis summarises.", "Includes", "Included in",
        ("source",), ("source",), linked_data=("cito:reviews",), since=2,
    ),
    "start_with": Relation(
        "Notes or claims to read first, in order.", "Starts with", "Starting point for",
        ("question",), ("note", "claim"), "navigation", scaffold={"question": "notes or claims to read first"},
    ),
    "excluded": Relation(
        "Studies that were found and left out, each with `why`.", "Excludes", "Excluded from",
        ("question",), ("source",), "screening", scaffold={"question": "[{to: a source or DOI, why: the reason}]"},
        since=2,
    ),
    "to_read": Relation(
        "Studies that were found and are still to be read.", "Still to read", "Still to be read for",
        ("question",), ("source",), "screening", scaffold={"question": "sources or DOIs"}, since=2,
    ),
    "mentions": Relation(
        "The items that a body links to, or a key of the author's own.", "Links to", "Linked from",
        role="navigation", linked_data=("schema:mentions",),
    ),
}  # fmt: skip


def with_role(role: Role) -> tuple[str, ...]:
    """The names of the relations that have this role."""
    return tuple(name for name, relation in RELATIONS.items() if relation.role == role)


STANCES, BEARINGS, NAVIGATION = with_role("stance"), with_role("bearing"), with_role("navigation")
SCREENING = with_role("screening")
RELATIONS_OF = {kind: tuple(name for name, r in RELATIONS.items() if kind in r.written_on) for kind in KINDS}


class Edge(Struct, frozen=True, gc=False):
    """A relation between two items, by id. There is one for each source, target and relation."""

    source: str
    target: str
    relation: str
    line: int
    indirect: bool = False
    why: str = ""
    readings: tuple[Reading, ...] = ()  # only on `cites`
    in_property: bool = False  # a `mentions` that only a key of the author's own makes, and not the body
    link: int = 0  # for a `mentions` that the body makes, the place of its first link in `Body.links`
