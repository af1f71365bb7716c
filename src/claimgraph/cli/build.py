from pathlib import Path

import click

from claimgraph.cli.common import complain, load_base, say, vetted


@click.command()
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--keep-going", is_flag=True, help="Leave out what has errors, and say so on the page.")
@click.option(
    "--site-dir", metavar="DIR", type=click.Path(path_type=Path), help="Where the site goes, if not to site/."
)
@click.pass_obj
def build(root: Path, strict: bool, keep_going: bool, site_dir: Path | None) -> None:
    """Build the site. The previous one is replaced only on success."""
    import contextlib
    import tempfile

    from claimgraph.diagnostics import ClaimgraphError, counted
    from claimgraph.pages.search import start_indexing
    from claimgraph.publishing.files import stamps_in
    from claimgraph.publishing.staging import Stage, claimed_site
    from claimgraph.runtime.workers import in_background

    with (
        claimed_site(root, site_dir, complain) as site,
        tempfile.TemporaryDirectory(prefix="claimgraph-") as folder,
    ):
        present = in_background(lambda: stamps_in(site))  # Loading leaves the other cores idle.
        start_indexing(base := load_base(root))
        # These take a while, which is better spent beside the indexing than before it.
        from claimgraph.pages.history.told import missing_history, start_reading_history
        from claimgraph.publishing.census import census
        from claimgraph.publishing.writer import write_site
        from mkdocs_claimgraph.running import make_frame

        vetted(base, keep_going=keep_going, strict=strict, warnings=True)
        start_reading_history(base)
        frame, warnings, *_ = make_frame(base, Path(folder))
        for warning in warnings:
            complain(f"Warning: {warning}")
        if warnings and strict and not keep_going:
            raise ClaimgraphError(f"Stopped by {counted(len(warnings), 'warning')}. Nothing was written.")
        with contextlib.closing(Stage(site, present.result())) as stage:
            write_site(base, frame, stage)
    if missing := missing_history(base, for_readers=False):
        complain(missing)
    say(f"Built the site of {counted(len(base.items), 'item')} in {site}")
    say(census(base, frame).sentence())
