"""What a claimgraph site needs of MkDocs and Material, where mkdocs.yml does not say otherwise."""

import html
import logging
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files, file_sort_key
from mkdocs.theme import Theme
from mkdocs.utils import nest_paths

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.pages.parts import SECTIONS
from claimgraph.publishing.extras import STYLESHEET

log = logging.getLogger("mkdocs.plugins.claimgraph")

FEATURES = ["navigation.tabs", "content.code.copy"]
PALETTE = [
    {
        "media": f"(prefers-color-scheme: {light_or_dark})",
        "scheme": scheme,
        "primary": "paper",
        "accent": "paper",
        "toggle": {"icon": icon, "name": name},
    }
    for light_or_dark, scheme, icon, name in (
        ("light", "default", "material/weather-night", "Switch to dark mode"),
        ("dark", "slate", "material/weather-sunny", "Switch to light mode"),
    )
]
ICONS = {"logo": "material/source-merge"}
EXTENSIONS = ["admonition", "footnotes", "pymdownx.highlight", "pymdownx.superfences"]


def apply_defaults(config: MkDocsConfig) -> None:
    if config.theme.name == "mkdocs":  # what MkDocs takes when no theme is named
        config.theme = Theme(name="material", custom_dir=config.theme.custom_dir)
    if config.theme.name != "material":
        raise ClaimgraphError(
            "claimgraph's pages are made for Material. Set `theme: {name: material}` in mkdocs.yml."
        )
    _style_theme(config.theme)
    if config.markdown_extensions == ["toc", "tables", "fenced_code"]:  # only what MkDocs always adds
        config.markdown_extensions += EXTENSIONS
    for name in ("search", "material/search"):  # claimgraph has its own
        _remove_plugin(config, name)
    config.extra_css.insert(0, STYLESHEET)  # first, so that the base's own styles win
    # Material prints these as they are.
    for key in ("site_name", "site_description", "site_author"):
        config[key] = config[key] and html.escape(config[key])


def _remove_plugin(config: MkDocsConfig, name: str) -> None:
    if plugin := config.plugins.pop(name, None):
        for handlers in config.plugins.events.values():
            handlers[:] = [
                handler for handler in handlers if getattr(handler, "__self__", None) is not plugin
            ]


def _style_theme(theme: Theme) -> None:
    theme.static_templates -= {"404.html", "sitemap.xml"}
    stock = Theme(name="material")
    if theme["font"] == stock["font"]:  # These would come from another origin.
        theme["font"] = False
    theme["palette"] = theme.get("palette") or PALETTE
    theme["icon"] = ICONS | (theme.get("icon") or {})
    features = theme.get("features") or FEATURES
    theme["features"] = [feature for feature in features if not feature.startswith("navigation.instant")]
    if theme["features"] != features:
        log.info("navigation.instant is left off, since claimgraph's pages load scripts of their own.")


def default_navigation(files: Files) -> list[Any]:
    """The generated sections, then the base's own pages."""
    sections = {f"{address}index.md": label for address, label in SECTIONS.items()}
    own = [
        file.src_uri
        for file in sorted(files.documentation_pages(), key=file_sort_key)
        if file.inclusion.is_in_nav() and file.src_uri not in sections and file.url not in (*SECTIONS, "./")
    ]
    generated = [{label: path} for path, label in sections.items() if label != "Search"]
    return [*generated, *(nest_paths(own) if len(own) < 3 else [{"More": nest_paths(own)}])]
