"""An item's Markdown after parsing, and where its links lead."""

from typing import Literal

from msgspec import Struct

LinkForm = Literal["wiki", "embed", "markdown", "image", "citation"]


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
    defined: bool = False  # a [[link]] whose name and anchor come from a definition, as Foam writes them

    @classmethod
    def outside_body(cls, form: LinkForm, name: str, anchor: str, line: int) -> "Link":
        """A link that has no place in a body's text."""
        return cls(form, name, anchor, "", line, 0, 0, 0, 0)

    @property
    def is_address(self) -> bool:
        """Whether the name was written as in a Markdown link, and so is first tried as a path."""
        return self.defined or self.form in ("markdown", "image")


Syntax = Literal["macro", "formula", "bare-tex", "block", "tag", "template", "scheme"]


class Unsupported(Struct, frozen=True, gc=False, array_like=True):
    """Something in a body that its page does not show as the author's own editor would."""

    syntax: Syntax
    names: tuple[str, ...]  # such as the macros in a formula, or the language of a block
    line: int


class Body(Struct, frozen=True, gc=False, array_like=True):
    """Markdown after its one parse. `html` is sanitised, with a placeholder for each of `links`."""

    html: str = ""
    text: str = ""  # what a reader sees, without markup or comments
    heading: str = ""  # a leading "# heading" that was taken out to serve as the title
    links: tuple[Link, ...] = ()
    anchors: tuple[str, ...] = ()  # the HTML ids of its headings and blocks
    unsupported: tuple[Unsupported, ...] = ()

    @property
    def has_embeds(self) -> bool:
        """Whether a link stands where it could show another item's text."""
        return any(link.form in ("embed", "image") for link in self.links) and "<cg-embed" in self.html


class Target(Struct, frozen=True, gc=False):
    """Where a body link leads."""

    # "lost-anchor" is an item without the heading or block asked for; "page" is one of the base's docs pages.
    status: Literal["item", "lost-anchor", "draft", "attachment", "page", "broken"]
    id: str = ""  # an item's id, an attachment's path below the base, or a page's path below the docs folder
    fragment: str = ""  # an HTML id on that page
    excuse: str = ""  # why a file that exists is not shown, like "Bases are not drawn"
