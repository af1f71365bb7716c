"""The rules that need the whole base. Problems within one file or name are reported where they are met."""

from collections.abc import Callable, Iterable, Iterator

from claimgraph.checks import answers, embeds, figures, sources, support
from claimgraph.diagnostics import Diagnostic
from claimgraph.evidence.ledger import Ledger
from claimgraph.linking.linker import Linked

RULES: tuple[Callable[[Linked, Ledger], Iterable[Diagnostic]], ...] = (
    support.circular_support,
    support.unsourced_notes,
    sources.duplicate_sources,
    sources.retracted_sources,
    figures.figure_mismatches,
    answers.uncited_evidence,
    answers.stale_answers,
    embeds.oversized_embeds,
)


def run_checks(linked: Linked, ledger: Ledger) -> Iterator[Diagnostic]:
    for rule in RULES:
        yield from rule(linked, ledger)
