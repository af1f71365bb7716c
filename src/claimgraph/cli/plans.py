"""What the commands that write to a base share."""

from typing import TYPE_CHECKING

import click

from claimgraph.cli.common import say

if TYPE_CHECKING:
    from claimgraph.editing.transaction import Transaction

_DONE = {"create": "Created", "change": "Changed", "move": "Moved", "delete": "Deleted"}

dry_run_option = click.option("--dry-run", is_flag=True, help="List what would change, and write nothing.")


def carry_out(plan: "Transaction", *, dry_run: bool) -> None:
    """Apply the plan, unless this is a dry run, and list its changes."""
    if not dry_run:
        plan.apply()
    for line in plan.describe():
        action, _, rest = line.partition(" ")
        say(f"Would {line}" if dry_run else f"{_DONE[action]} {rest}")
