"""What a base is made of. Everything is frozen, and remembers the file and line it came from."""

from typing import ClassVar, Literal

from msgspec import Struct

FORMAT = 1
RULE = 1

Kind = Literal["question", "claim", "note", "source"]
Read = Literal["full", "excerpt", "abstract", "secondhand", "unknown"]
Status = Literal["reviewed", "preprint", "unknown", "informal"]
Integrity = Literal["concern", "retracted"]
LinkForm = Literal["wiki", "embed", "markdown", "image", "citation"]

KINDS: tuple[Kind, ...] = ("question", "claim", "note", "source")
SOURCES: tuple[Kind, ...] = ("source",)
STANCES = ("supports", "contradicts", "qualifies")

# The relations that each kind takes, and the kinds they may point at.
RELATIONS: dict[Kind, dict[str, tuple[Kind, ...]]] = {
    "question": {"start_with": ("note", "claim")},
    "claim": {"answers": ("question",), "informs": ("question",), **dict.fromkeys(STANCES, ("claim",))},
    "note": {
        **dict.fromkeys(STANCES, ("claim",)),
        "informs": ("question",),
        **dict.fromkeys(("extends", "parallels", "explains"), ("note",)),
    },
    "source": {"same_study_as": ("source",)},
}

REVIEWED_ENTRY_TYPES = ("article-journal", "paper-conference")


class Link(Struct, frozen=True, gc=False, array_like=True):
    """A link in a body, as typed. Web addresses are not links in this sense."""

    form: LinkForm
    name: str  # without the anchor, percent-decoded; empty for a link within the page
    anchor: str  # what follows "#": a heading, or "^block"
    text: str  # the text typed to show, or a citation's locator
    line: int  # in the file, from 1
    start: int  # Body.text[start:end] stands for this link
    end: int
    sentence_start: int  # and Body.text[sentence_start:sentence_end] is the sentence around it
    sentence_end: int


class Body(Struct, frozen=True, gc=False, array_like=True):
    """Markdown after its one parse. `html` is sanitised, with a placeholder for each of `links`."""

    html: str = ""
    text: str = ""  # what a reader sees, without markup or comments
    heading: str = ""  # a leading "# heading" that was taken out to serve as the title
    links: tuple[Link, ...] = ()
    anchors: tuple[str, ...] = ()  # the HTML ids of its headings and blocks


class Reference(Struct, frozen=True, gc=False, array_like=True):
    """One value of a relation in front matter."""

    relation: str
    name: str  # without brackets, anchor or display text
    line: int
    indirect: bool = False
    why: str = ""


class Figure(Struct, frozen=True, gc=False, array_like=True):
    what: str = ""
    value: str = ""
    unit: str = ""


class Reading(Struct, frozen=True, gc=False, array_like=True):
    """One entry of a note's `evidence`."""

    source: str  # as typed: a name, DOI, arXiv id or URL
    line: int
    at: str = ""
    read: Read = "unknown"
    figures: tuple[Figure, ...] = ()
    quote: str = ""


class Review(Struct, frozen=True, gc=False, array_like=True):
    date: str  # ISO
    evidence: str  # the fingerprint; empty for a bare date
    line: int


class Item(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True, tag=True):
    kind: ClassVar[Kind]

    id: str
    path: str  # relative to the base, with "/"
    line: int = 1  # where it starts, for a source that has no file of its own
    title: str
    tags: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    draft: bool = False
    references: tuple[Reference, ...] = ()
    body: Body = Body()
    extra: tuple[tuple[str, str], ...] = ()  # keys that claimgraph does not know, with values as JSON


class Question(Item, frozen=True, kw_only=True):
    kind: ClassVar[Kind] = "question"

    answer: str = ""
    scope: str = ""
    caveat: str = ""
    reviewed: Review | None = None


class Claim(Item, frozen=True, kw_only=True):
    kind: ClassVar[Kind] = "claim"


class Note(Item, frozen=True, kw_only=True):
    kind: ClassVar[Kind] = "note"

    finding: str = ""
    evidence: tuple[Reading, ...] = ()
    limits: str = ""


class Source(Item, frozen=True, kw_only=True):
    kind: ClassVar[Kind] = "source"

    authors: tuple[str, ...] = ()  # "Given Family", "Family, Given", an organisation, or a last "et al."
    year: int | None = None
    venue: str = ""
    doi: str = ""  # bare
    arxiv: str = ""  # bare, without version
    url: str = ""  # http or https only
    entry_type: str = ""  # a CSL type, such as "article-journal"
    volume: str = ""
    issue: str = ""
    pages: str = ""
    publisher: str = ""
    stated_status: Status | None = None
    integrity: Integrity | None = None
    design: str = ""
    teams: tuple[str, ...] = ()
    origin: Literal["file", "bibliography", "identifier"] = "file"
    titled: bool = True  # false if the title is only the file name

    @property
    def incomplete(self) -> bool:
        """Whether a note gave an identifier and nobody has described the source yet."""
        return self.origin == "identifier"

    @property
    def status(self) -> Status:
        if self.stated_status:
            return self.stated_status
        other_doi = self.doi and not self.doi.lower().startswith("10.48550/arxiv.")
        if self.arxiv and not self.venue and not other_doi:
            return "preprint"
        return "reviewed" if self.entry_type in REVIEWED_ENTRY_TYPES else "unknown"


AnyItem = Question | Claim | Note | Source


class Edge(Struct, frozen=True, gc=False):
    """A relation between two items, by id. There is one for each source, target and relation."""

    source: str
    target: str
    relation: str  # a front-matter key, "cites" for evidence, or "mentions" for a body link
    line: int
    indirect: bool = False
    why: str = ""
    readings: tuple[Reading, ...] = ()


class Target(Struct, frozen=True, gc=False):
    """Where a body link leads."""

    # "lost-anchor" is an item without the heading or block asked for; "page" is one of the base's docs pages.
    status: Literal["item", "lost-anchor", "draft", "attachment", "page", "broken"]
    id: str = ""  # an item's id, an attachment's path below the base, or a page's path below the docs folder
    fragment: str = ""  # an HTML id on that page
