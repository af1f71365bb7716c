"""Sources entered twice, or withdrawn."""

from collections.abc import Iterator

from claimgraph.diagnostics import Diagnostic, counted, problem, shell_word
from claimgraph.evidence.ledger import Ledger
from claimgraph.evidence.studies import join
from claimgraph.identifiers import study_identities
from claimgraph.linking.linker import Linked
from claimgraph.model import SOURCES, Source


def duplicate_sources(linked: Linked, ledger: Ledger) -> Iterator[Diagnostic]:
    network = linked.network
    declared = join(
        (id_, e.target) for id_ in network.sources for e in network.outgoing(id_, "same_study_as")
    )
    holders: dict[str, Source] = {}
    for source in network.sources.values():
        reported = set()
        for key in sorted(study_identities(source)):
            first = holders.setdefault(key, source)
            if declared.get(first.id, first.id) == declared.get(source.id, source.id) or first.id in reported:
                continue
            reported.add(first.id)
            message = f"`{source.id}` and `{first.id}` share {key}. They are counted as one study."
            hint = f"Delete one, or add `same_study_as: {linked.names.shortest(first, SOURCES)}`."
            yield problem("duplicate-source", source.path, source.line, message, hint)


def retracted_sources(linked: Linked, ledger: Ledger) -> Iterator[Diagnostic]:
    for source in linked.network.sources.values():
        if source.integrity == "retracted":
            notes = counted(len(ledger.notes_on(ledger.study_of[source.id])), "note")
            message = f"`{source.id}` is retracted. Its study, the evidence of {notes}, is set aside."
            hint = f"Reread the answers that `claimgraph impact {shell_word(source.id)}` lists."
            yield problem("retracted-source", source.path, source.line, message, hint)
