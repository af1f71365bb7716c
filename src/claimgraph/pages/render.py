"""A page's view through its template."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from claimgraph.diagnostics import counted
from claimgraph.evidence import wording
from claimgraph.pages.metadata import metadata
from claimgraph.pages.parts import Fragment, Page, Site, Urls

# Written by page.html. Escaped text cannot contain it.
_END_OF_HEAD = "<!--end of head-->"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals = {
        "range": range,
        "counted": counted,
        "metadata": metadata,
        "wording": wording,
    }
    return environment


def render(page: Page, site: Site, url: Urls) -> Fragment:
    html = _environment().get_template(page.template).render(view=page.view, page=page, site=site, url=url)
    head, _, content = html.partition(_END_OF_HEAD)
    return Fragment(head, content)
