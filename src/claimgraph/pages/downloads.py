"""The Data page, and the files that it and the question pages offer."""

from msgspec import Struct

from claimgraph.base import Base
from claimgraph.exports.node_link import graph_schema, write_json
from claimgraph.graph import GraphMaker
from claimgraph.model import Question
from claimgraph.pages.parts import Bundle, Page, Site


class Download(Struct, frozen=True, gc=False):
    address: str  # below the site, not percent-encoded
    label: str
    opens_with: str


def data_page(base: Base, site: Site) -> Page:
    view = {"downloads": (Download("graph.json", "JSON", "Python, JavaScript"),)}
    return Page("data/", "data/", "Data", f"Download {site.name}.", "data.html", view)


def question_downloads(base: Base, question: Question | str) -> tuple[Download, ...]:
    return ()


def download_bundles(base: Base, site: Site) -> list[Bundle]:
    maker = GraphMaker(base)
    return [
        Bundle("graph.json", maker.whole, lambda: [("graph.json", write_json(maker.whole()))]),
        Bundle("graph.schema.json", lambda: None, lambda: [("graph.schema.json", graph_schema())]),
    ]
