import datetime
from pathlib import Path

import click

from claimgraph.cli.common import complain, open_base, say
from claimgraph.cli.plans import carry_out, dry_run_option


@click.command()
@click.argument("questions", metavar="QUESTION...", nargs=-1, required=True)
@dry_run_option
@click.pass_obj
def review(root: Path, questions: tuple[str, ...], dry_run: bool) -> None:
    """Mark an answer as reviewed against today's evidence."""
    from claimgraph.editing.review import plan_review
    from claimgraph.evidence.wording import tally_parts
    from claimgraph.reports import text_report

    base = open_base(root, keep_going=False)
    paths = {(item := base.find(name, "question")).id: item.path for name in questions}
    today = datetime.date.today()
    carry_out(plan_review(base, paths, today), dry_run=dry_run)
    if not dry_run:
        for id_ in paths:
            say(f"Reviewed {id_} on {today}: {' · '.join(tally_parts(base.tally(id_)))}.")
    if uncited := [d for d in base.diagnostics if d.code == "uncited-evidence" and d.path in paths.values()]:
        complain(text_report(uncited))
