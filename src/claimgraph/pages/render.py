"""A page's view through its template."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.runtime import Context, Macro

from claimgraph.diagnostics import counted
from claimgraph.evidence import wording
from claimgraph.evidence.flags import FLAG_LABELS
from claimgraph.pages.body import render_body
from claimgraph.pages.contribute import edit_url, new_file_url
from claimgraph.pages.evidence_map import render_map
from claimgraph.pages.metadata import metadata, public_url
from claimgraph.pages.parts import Fragment, Page, Site, Urls

# Written by page.html. Escaped text cannot contain it.
_END_OF_HEAD = "<!--end of head-->"


class _Context(Context):
    def call(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        """Jinja's own asks at every call whether the function wants the context, and none of ours does."""
        options.pop("_block_vars", None)
        options.pop("_loop_vars", None)
        if type(function) is Macro:
            return function(self.eval_ctx, *arguments, **options)
        return function(*arguments, **options)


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
    environment.context_class = _Context
    environment.globals = {
        "range": range,
        "counted": counted,
        "FLAG_LABELS": FLAG_LABELS,
        "edit_url": edit_url,
        "metadata": metadata,
        "new_file_url": new_file_url,
        "public_url": public_url,
        "render_body": render_body,
        "render_map": render_map,
        "wording": wording,
    }
    return environment


def render(page: Page, site: Site, url: Urls) -> Fragment:
    html = _environment().get_template(page.template).render(view=page.view, page=page, site=site, url=url)
    head, _, content = html.partition(_END_OF_HEAD)
    return Fragment(head, content)
