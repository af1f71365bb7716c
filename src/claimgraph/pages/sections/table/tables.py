"""Which tables a page has, which claims get a column, and which rows are in view at first."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import structs

from claimgraph.base import Base
from claimgraph.diagnostics import counted
from claimgraph.evidence.pool_wording import estimate, spread
from claimgraph.evidence.pools import sameness
from claimgraph.layout.forest import ForestPlot, forest_plots
from claimgraph.pages.rule.evidence import effect_numbers, short
from claimgraph.pages.sections.candidates.order import Lettered, in_view
from claimgraph.pages.sections.table.parts import ClaimColumn, EvidenceTable, PlotFrame, RowEffect
from claimgraph.pages.sections.table.rows import NO_SOURCE, RowMaker
from claimgraph.pages.shared.links import alphabetical, item_link

_MOST_COLUMNS = 5  # if background claims are to have their own
_MOST_OPEN, _OPEN_IF_MORE = 22, 18  # rows in view at first
_MOST_ROWS = 100
_MOST_PLOTTED = 300


def question_tables(base: Base, id_: str) -> list[EvidenceTable]:
    """The one table of a question, if it has any notes."""
    maker = RowMaker(base, id_)
    if not maker.notes:
        return []
    claims = maker.claims
    answers = [claim for claim in claims if not claim.is_background] or claims
    columns = claims if len(claims) <= _MOST_COLUMNS else answers[: in_view(len(answers))]
    others = claims[len(columns) :]
    has_others = any(claim.id in sides for sides in maker.sides.values() for claim in others)
    cells = [[claim] for claim in columns] + [others] * has_others
    studies = _in_order(base, maker, maker.notes, answers)
    on_answers = [study for study in studies if any(claim.id in maker.sides[study] for claim in answers)]
    main = set(on_answers)
    background = [study for study in studies if study not in main] if main else []
    table = _table(maker, on_answers or studies, background, cells)
    heads = [_column(base, claim) for claim in columns]
    return [structs.replace(table, columns=heads, has_others=has_others)]


def claim_tables(base: Base, id_: str) -> list[EvidenceTable]:
    """A forest plot for each measure of a claim's effects, and a table of the studies that give none."""
    maker, plots = RowMaker(base, id_), forest_plots(base, id_)
    plotted = {line.study.id for plot in plots for line in plot.lines}
    rest = _in_order(base, maker, (study for study in maker.notes if study not in plotted), maker.claims)
    tables = [_plotted(base, id_, maker, plot) for plot in plots]
    return [*tables, _table(maker, rest, [], [maker.claims], findings=True)] if rest else tables


def _in_order(base: Base, maker: RowMaker, studies: Iterable[str], answers: Sequence[Lettered]) -> list[str]:
    """Direct studies first, and those with the same marks together, so that the pattern shows."""
    direct_answers = [claim for claim in answers if not (claim.bearing and claim.bearing.indirect)]

    def place(id_: str) -> tuple[object, ...]:
        firsts = {claim: min(sides) for claim, sides in maker.sides[id_].items()}
        direct = {claim for claim, (indirect, _) in firsts.items() if not indirect}
        return (
            id_ == NO_SOURCE,
            id_ != NO_SOURCE and not base.studies[id_].live,
            *(all(claim.id not in direct for claim in some) for some in (direct_answers, answers)),
            [firsts.get(claim.id, (True, 3)) for claim in maker.claims[:_MOST_COLUMNS]],
            id_ and alphabetical(base.citation(id_)),
        )

    return sorted(studies, key=place)


def _table(
    maker: RowMaker,
    main: list[str],
    background: list[str],
    cells: list[list[Lettered]],
    *,
    findings: bool = False,
) -> EvidenceTable:
    columns = [cell[0].id for cell in cells]
    if len(main) + len(background) <= _OPEN_IF_MORE // 2 or len(background) == 1:  # not worth a fold
        main, background = main + background, []
    listed = _sample(maker, main, columns, _MOST_ROWS)
    shown = _sample(maker, listed, columns, _OPEN_IF_MORE) if len(listed) > _MOST_OPEN else listed
    background = background[: _MOST_ROWS - len(listed)]
    folded = [study for study in listed if study not in shown] + background
    fields = maker.fields(shown + folded)
    rows = [maker.row(study, cells, fields, findings=findings) for study in shown + folded]
    labels = [field.label for field in fields]
    return EvidenceTable(
        rows[: len(shown)], labels, folded=rows[len(shown) :], fold_label=_fold_label(folded, background)
    )


def _sample(maker: RowMaker, studies: list[str], claims: list[str], most: int) -> list[str]:
    """At most so many studies, in their order, chosen so that a crowd on one side never hides the other.

    Each side of each claim gets one. Then direct studies go before others, each side in proportion to its size.
    """
    on_side = defaultdict(list)
    for study in studies:
        for claim in claims:
            for side in maker.sides[study].get(claim, ()):
                on_side[claim, side].append(study)
    turns: dict[str, list[tuple[bool, bool, float]]] = {study: [(True, True, 1)] for study in studies}
    for (_, (indirect, _)), members in on_side.items():
        for place, study in enumerate(members):
            turns[study].append((place > 0, indirect, place / len(members)))
    chosen = set(sorted(studies, key=lambda study: min(turns[study]))[:most])
    return [study for study in studies if study in chosen]


def _fold_label(folded: list[str], background: list[str]) -> str:
    number = len({*folded} - {NO_SOURCE})
    if folded == background:
        label = f"{counted(number, 'study that bears', 'studies that bear')} only on the background"
    else:
        label = counted(number, "more study", "more studies")
    return label + ", and notes without a source" * (NO_SOURCE in folded)


def _column(base: Base, claim: Lettered) -> ClaimColumn:
    standing = base.ledger.standing(claim.id)
    words = estimate(standing.pooled) if standing.pooled else "" if standing.pool else None
    return ClaimColumn(short(claim.id), claim.letter, item_link(base, claim.id), claim.role, words)


def _plotted(base: Base, claim: str, maker: RowMaker, plot: ForestPlot) -> EvidenceTable:
    numbers, effects = effect_numbers(base.ledger.standing(claim).stances), defaultdict(list)
    for line in plot.lines:
        number = numbers[line.study.id, sameness(line.effect)]
        effects[line.study.id].append(
            RowEffect(number, line.data, line.words, line.places, line.size, line.weights)
        )
    studies = _sample(maker, list(effects), [claim], _MOST_PLOTTED)
    fields = maker.fields(studies)
    frame = PlotFrame(
        plot.label,
        plot.sides,
        plot.axis,
        plot.no_effect,
        plot.data_label,
        plot.summaries,
        spread(plot.pooled) if plot.pooled else "",
    )
    rows = [structs.replace(maker.row(id_, [maker.claims], fields), effects=effects[id_]) for id_ in studies]
    return EvidenceTable(rows, [field.label for field in fields], plot=frame)
