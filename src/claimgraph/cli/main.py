"""The `claimgraph` command."""

import gc
import importlib
import io
import keyword
import os
import signal
import sys
from pathlib import Path

import click

from claimgraph.cli.common import complain
from claimgraph.runtime.signals import stop_signals

# Each is the click command of that name in the module of that name, with "_" after a Python keyword.
COMMANDS = (
    *("init", "check", "build", "serve", "export", "ask", "show", "suggest", "impact"),
    *("diff", "history", "review", "new", "add", "import", "rename", "retractions", "verify", "schema"),
)


class Commands(click.Group):
    """The subcommands, each imported only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        name = cmd_name + "_" * keyword.iskeyword(cmd_name)
        command: click.Command = getattr(importlib.import_module(f"claimgraph.cli.{name}"), name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            raise click.NoSuchCommand(args[0], possibilities=COMMANDS, ctx=ctx)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        """Turns every failure into a message and exit code 1."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if os.environ.get("CLAIMGRAPH_DEBUG"):
                raise
            complain(f"Error: {_explain(error)}")
            ctx.exit(1)


def _explain(error: Exception) -> str:
    from claimgraph.diagnostics import ClaimgraphError

    if isinstance(error, ClaimgraphError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return (
        f"claimgraph failed unexpectedly ({type(error).__name__}: {error}). "
        "Run it again with CLAIMGRAPH_DEBUG=1 for the details to report."
    )


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "-C",
    "root",
    metavar="DIR",
    default=".",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The base's folder, if it is not the current one.",
)
@click.version_option(package_name="claimgraph")
@click.pass_context
def cli(ctx: click.Context, root: Path) -> None:
    """A research knowledge base that shows what its answers rest on."""
    ctx.obj = root


def main() -> None:
    """Set the process up for UTF-8 and for speed, then run the command line."""
    if sys.getfilesystemencoding() == "ascii":  # Python could then neither read nor pass on other names.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A base is many small objects and no cycles, so frequent collections only cost time.
    gc.set_threshold(1_000_000)
    # Once a block this large has been freed, glibc reuses freed memory instead of asking the system for it again.
    bytes(30_000_000)
    # Its threads take time to start, and our arrays are small.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for number in stop_signals():  # Each then cleans up like Ctrl-C does.
        signal.signal(number, signal.default_int_handler)
    try:
        cli(prog_name="claimgraph")
    finally:
        gc.freeze()  # Spares Python freeing them one by one as it exits.
