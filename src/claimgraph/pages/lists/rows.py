"""What an item is sorted and filtered by, in whichever list it stands."""

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.format.items import AnyItem, Source
from claimgraph.format.relations import STANCES
from claimgraph.runtime.memo import per_base


class ListRow(Struct, frozen=True, gc=False):
    """A question has the standings of its answers, and a note those of its claims."""

    standings: list[str]
    statuses: list[str]  # of a source, or of a note's studies
    studies: int  # that are not retracted
    year: int  # of the newest study
    links: int  # that lead to it


@per_base
def list_rows(base: Base) -> dict[str, ListRow]:
    """Every item's row, by id."""
    return {id_: _row(base, item) for id_, item in base.items.items()}


def _row(base: Base, item: AnyItem) -> ListRow:
    id_, ledger = item.id, base.ledger
    claims: list[str] = []
    reports: list[Source] = []
    if isinstance(item, Source):
        studies, reports = [ledger.study_of[id_]], [item]
    elif item.kind == "note":
        claims = [edge.target for edge in base.outgoing(id_, *STANCES)]
        studies = list(ledger.studies_behind(id_))
        reports = [study.main for study in studies]
    elif item.kind == "claim":
        claims, studies = [id_], [stance.study for stance in ledger.standing(id_).stances]
    else:
        claims = [edge.source for edge in base.incoming(id_, "answers")]
        studies = [ledger.studies[study] for study in ledger.tally(id_).studies]
    return ListRow(
        [ledger.standing(claim).name for claim in claims],
        [status for report in reports for status in _statuses(base, report)],
        len({study.id for study in studies if study.live}),
        max([study.main.year or 0 for study in studies], default=0),
        base.network.in_degree(id_),
    )


def _statuses(base: Base, source: Source) -> list[str]:
    integrity = base.ledger.study_of[source.id].integrity
    return [status for status in (source.status, integrity, "incomplete" * source.incomplete) if status]
