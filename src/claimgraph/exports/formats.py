"""The one table of formats."""

import importlib
from pathlib import PurePath
from typing import Literal

from msgspec import Struct

from claimgraph.graph import Graph, GraphMaker


class Format(Struct, frozen=True):
    label: str
    opens_with: str
    holds: str
    file_name: str  # as the site publishes it
    writer: str  # "module.function" in this package, imported when used
    shows: Literal["sources", "graph", "reasons", "briefs"] = "graph"
    other_suffixes: tuple[str, ...] = ()

    @property
    def suffixes(self) -> tuple[str, ...]:
        return (self.file_name[self.file_name.index(".") :], *self.other_suffixes)

    def write(self, graph: Graph, maker: GraphMaker) -> bytes:
        """Reasons come from the ledger but follow from the graph. Only briefs show anything it lacks."""
        module, _, function = self.writer.partition(".")
        writer = getattr(importlib.import_module(f"claimgraph.exports.{module}"), function)
        data: bytes = writer(graph, maker) if self.shows in ("reasons", "briefs") else writer(graph)
        return data


_TYPED = "Items and relations with typed attributes, colours and positions"
_MAP = "The evidence map, in layers"
_SOURCES = "The sources, marked if retracted"

FORMATS = {
    "json": Format(
        "JSON", "Python, JavaScript", "Enough to recompute every standing", "graph.json", "node_link.write_json"
    ),
    "graphml": Format("GraphML", "Cytoscape, yEd, Gephi", _TYPED, "graph.graphml", "xml_graphs.write_graphml"),
    "gexf": Format("GEXF", "Gephi", _TYPED, "graph.gexf", "xml_graphs.write_gexf"),
    "csv": Format(
        "CSV", "R, spreadsheets, Neo4j", "Tables of nodes, edges and evidence, zipped", "tables.zip",
        "tables.write_csv_archive", other_suffixes=(".csv",),
    ),
    "dot": Format("DOT", "Graphviz", _MAP, "map.dot", "diagrams.write_dot", other_suffixes=(".gv",)),
    "mermaid": Format(
        "Mermaid", "GitHub, Quarto, Obsidian", _MAP, "map.mmd", "diagrams.write_mermaid", other_suffixes=(".mermaid",)
    ),
    "jsonld": Format(
        "JSON-LD", "RDF and SPARQL tools", "Linked data in Discourse Graphs, CiTO and schema.org terms",
        "graph.jsonld", "linked_data.write_jsonld",
    ),
    "argdown": Format(
        "Argdown", "Argdown's editor and command line", "Claims and notes as an argument map", "map.argdown",
        "argdown.write_argdown", other_suffixes=(".ad",),
    ),
    "canvas": Format("Canvas", "Obsidian", "The evidence map, as cards", "map.canvas", "canvas.write_canvas"),
    "bibtex": Format(
        "BibTeX", "LaTeX, Zotero", _SOURCES, "sources.bib", "bibliographies.write_bibtex", "sources", (".bibtex",)
    ),
    "ris": Format("RIS", "Zotero, EndNote", _SOURCES, "sources.ris", "bibliographies.write_ris", "sources"),
    "csl": Format(
        "CSL-JSON", "Zotero, Pandoc", _SOURCES, "sources.csl.json", "bibliographies.write_csl", "sources", (".csl",)
    ),
    "markdown": Format(
        "Evidence brief", "Text editors, language models", "Answers with evidence and references, in Markdown",
        "brief.md", "briefs.write_briefs", "briefs", (".markdown",),
    ),
    "html": Format(
        "Offline graph", "Any web browser", "One file to explore or send, with a legend and details", "graph.html",
        "viewer.write_html", "reasons", other_suffixes=(".htm",),
    ),
}  # fmt: skip


def format_of(path: PurePath) -> str | None:
    """The format that a file's name implies. The longest ending wins, so ".csl.json" is not ".json"."""
    name = path.name.lower()
    matches = [
        (len(end), key) for key, entry in FORMATS.items() for end in entry.suffixes if name.endswith(end)
    ]
    return max(matches)[1] if matches else None
