from pathlib import Path

import click

from claimgraph.cli.common import complain
from claimgraph.cli.plans import carry_out, dry_run_option


@click.command()
@click.argument("old")
@click.argument("new")
@dry_run_option
@click.pass_obj
def rename(root: Path, old: str, new: str, dry_run: bool) -> None:
    """Move an item and rewrite every reference to it.

    A bare NEW stays in OLD's folder. The old address is kept as a redirect.
    """
    from claimgraph.editing.rename import Renamer
    from claimgraph.reports import text_report

    renamer = Renamer(root)
    if renamer.base.errors:
        complain(text_report(renamer.base.errors))
    plan, remarks = renamer.plan(old, new)
    carry_out(plan, dry_run=dry_run)
    for remark in remarks:
        complain(remark)
