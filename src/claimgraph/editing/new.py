"""A new item's file, ready to fill in. As written, it passes `check --strict`."""

from claimgraph.base import Base
from claimgraph.diagnostics import ClaimgraphError, shorten
from claimgraph.editing.front_matter import yaml_text
from claimgraph.editing.places import place, slug
from claimgraph.editing.transaction import Transaction
from claimgraph.linking.addresses import assign_addresses
from claimgraph.model import Kind
from claimgraph.reading.files import BaseFile

_FIELDS: dict[Kind, str] = {
    "question": """\
answer:       # a sentence or two, once there is evidence
scope:        # what the question covers
caveat:       # what a reader should be wary of
tags: []
start_with:   # notes or claims to read first
""",
    "claim": """\
answers:      # a question for which this is a candidate answer
informs:      # a question for which it is background
tags: []
""",
    "note": """\
finding:      # one sentence on what the study found
evidence:
  # - source: 10.5555/12345678   # a source's name, DOI, arXiv id or web address
  #   at: Table 2
  #   read: full                 # or excerpt, abstract, secondhand
supports:     # a claim, or a list of them
contradicts:  # also if the study looked for the effect, could have found it and did not
qualifies:    # a limit, a condition, or a mixed result
limits:       # what the study cannot show
tags: []
""",
    "source": """\
authors: []
year:
venue:
doi:
arxiv:
url:
status:       # reviewed, preprint or informal
design:       # a few words, like "randomised trial"
team:         # a name shared by studies that are not independent
""",
}


def plan_new(base: Base, kind: Kind, title: str, name: str = "") -> tuple[Transaction, BaseFile]:
    """`name` is for the file; without one it is made from the title."""
    title = " ".join(title.split())
    if not title:
        raise ClaimgraphError(f'The title is empty. Write it in quotes: `claimgraph new {kind} "A title"`.')
    if not (name := name or slug(title)):
        raise ClaimgraphError(f"No file name can be made from `{shorten(title)}`. Give one with --name.")
    file = place(base.settings, kind, name)
    plan = Transaction(base.settings.root)
    if rival := _rival(base, file) or ("" if plan.is_free(file.path) else file.path):
        raise ClaimgraphError(
            f"{rival} already exists. Edit that, or give this one another name with --name."
        )
    plan.create(file.path, f"---\ntitle: {yaml_text(title)}\n{_FIELDS[kind]}---\n".encode())
    return plan, file


def _rival(base: Base, file: BaseFile) -> str:
    """What has the same id or address: a second one would clash with it, override it or move its page."""
    address = assign_addresses([file.id])[file.id]
    taken = (*(other.id for other in base.tree.files), *base.items, *(entry.id for entry in base.library))
    same_id = (id_ for id_ in taken if id_.casefold() == file.id.casefold())
    return next(same_id, "") or next((id_ for id_ in base.items if base.address(id_) == address), "")
