from pathlib import Path

import click

from claimgraph.cli.common import say
from claimgraph.cli.plans import carry_out, dry_run_option


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--install-from",
    metavar="URL",
    help="The public git or archive address from which the GitHub workflows install claimgraph. "
    "By default, the git address that this copy came from.",
)
@dry_run_option
@click.pass_obj
def init(root: Path, folder: Path, install_from: str | None, dry_run: bool) -> None:
    """Start a knowledge base. No file is overwritten."""
    from claimgraph.diagnostics import shell_word
    from claimgraph.editing.init import plan_init
    from claimgraph.editing.origin import installed_from, requirement

    origin = installed_from() if install_from is None else requirement(install_from)
    plan, advice = plan_init(root / folder, origin)
    carry_out(plan, dry_run=dry_run)
    for line in advice:
        say(f"\n{line}")
    if not dry_run:
        say(f"\nTo see the site:\n  cd {shell_word(str(root / folder))}\n  claimgraph serve")
