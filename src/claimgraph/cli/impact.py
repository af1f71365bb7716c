from pathlib import Path

import click

from claimgraph.cli.common import format_option, open_base, say, say_json


@click.command()
@click.argument("source")
@format_option("text", "json")
@click.pass_obj
def impact(root: Path, source: str, output: str) -> None:
    """Show what changes without a source's study."""
    base = open_base(root, keep_going=False)
    result = base.impact(source)
    if output == "json":
        say_json(result)
        return
    study = base.study(source)
    say(f"Without {base.citation(study.id)} ({', '.join(report.id for report in study.sources)}):")
    say("\nThese standings change:" if result.claims else "\nNo standing changes.")
    for change in result.claims:
        say(f"  {change.before} → {change.after}: {base.items[change.id].title} ({change.id})")
    say("\nThe evidence under these answers changes:" if result.questions else "\nNo answer rests on it.")
    for question in result.questions:
        say(f"  {base.items[question].title} ({question})")
