from pathlib import Path

import click

from claimgraph.cli.common import complain, format_option, say, say_json


@click.command()
@click.argument("git_ref", required=False)
@format_option("text", "markdown", "json")
@click.pass_obj
def diff(root: Path, git_ref: str | None, output: str) -> None:
    """Show what the work tree changes in the evidence.

    It is compared with the commit at which this branch left GIT_REF, or the main branch.
    """
    from claimgraph.changes.compare import Comparison
    from claimgraph.changes.formats import as_markdown, as_text
    from claimgraph.changes.history import load_both
    from claimgraph.reports import text_report

    before, after, baseline = load_both(root, git_ref)
    if after.errors:
        complain(text_report(after.errors))
    comparison = Comparison(before, after)
    if output == "json":
        say_json(comparison.changes)
    else:
        say((as_markdown if output == "markdown" else as_text)(comparison, baseline))
