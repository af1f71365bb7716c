"""A claim's page."""

from claimgraph.base import Base
from claimgraph.evidence import wording
from claimgraph.evidence.caveats import caveats
from claimgraph.model import STANCES, Claim
from claimgraph.pages.connections import outgoing
from claimgraph.pages.contribute import new_evidence
from claimgraph.pages.evidence_lists import groups
from claimgraph.pages.evidence_map import map_view
from claimgraph.pages.frame import item_frame, item_page
from claimgraph.pages.links import card
from claimgraph.pages.parts import Page
from claimgraph.pages.what_if import what_if_file


def claim_page(base: Base, claim: Claim) -> Page:
    standing = base.ledger.standing(claim.id)
    set_aside = [study.id for study in standing.studies_set_aside]
    frame = item_frame(base, claim, {"@type": "Claim"}, set_aside, new_evidence(base, claim))
    reason = card(base, claim.id).summary
    view = {
        "reason": reason,
        "caveats": caveats(base.ledger, claim.id),
        "would_change": wording.WOULD_CHANGE[standing.name],
        "sides": groups(base, claim.id),
        "what_if": what_if_file(base, claim),
        "map": map_view(base, claim),
        "questions": outgoing(base, claim.id, "answers", "informs"),
        "related": outgoing(base, claim.id, *STANCES),
    }
    return item_page(claim, frame, f"{wording.STANDING_LABELS[standing.name]}. {reason}", view)
