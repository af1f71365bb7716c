"""Answers that have fallen behind their evidence."""

from collections.abc import Iterator

from claimgraph.diagnostics import Diagnostic, problem, shell_word
from claimgraph.evidence.fingerprint import is_stale
from claimgraph.evidence.ledger import Ledger
from claimgraph.evidence.wording import citation
from claimgraph.linking.linker import Linked
from claimgraph.model import Question


def uncited_evidence(linked: Linked, ledger: Ledger) -> Iterator[Diagnostic]:
    network = linked.network
    for question in network.items.values():
        if question.kind != "question":
            continue
        mentioned = network.outgoing(question.id, "mentions")
        covered = {study.id for edge in mentioned for study in ledger.studies_behind(edge.target)}
        for answer in network.incoming(question.id, "answers"):
            for stance in ledger.standing(answer.source).stances:
                study = stance.study
                if stance.indirect or stance.relation == "qualifies" or not study.live or study.id in covered:
                    continue
                covered.add(study.id)
                message = (
                    f"{citation(study.main)} ({study.id}) directly {stance.relation} `{answer.source}`, "
                    "and this answer links none of its notes."
                )
                name = linked.names.shortest(network.items[stance.note], origin=question.path)
                yield problem(
                    "uncited-evidence", question.path, 1, message, f"Discuss [[{name}]] in the body."
                )


def stale_answers(linked: Linked, ledger: Ledger) -> Iterator[Diagnostic]:
    for question in linked.network.items.values():
        if isinstance(question, Question) and question.reviewed and is_stale(ledger, question):
            message = f"The evidence has changed since this answer was reviewed on {question.reviewed.date}."
            hint = f"Revise the answer, then run `claimgraph review {shell_word(question.id)}`."
            yield problem("stale-answer", question.path, question.reviewed.line, message, hint)
