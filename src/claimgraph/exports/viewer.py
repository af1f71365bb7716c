"""One HTML file that draws the graph offline, with the copy of vis-network that pyvis ships.

pyvis's own template calls CDNs and treats titles as HTML, so the page around it is ours.
"""

import importlib.util
from collections import Counter
from pathlib import Path

import msgspec
from jinja2 import Environment, StrictUndefined

from claimgraph.diagnostics import ClaimgraphError, counted
from claimgraph.evidence import wording
from claimgraph.exports.layered import layered
from claimgraph.exports.look import NAVIGATION, RELATION_TONES, TONES, caption, node_tone, short_label
from claimgraph.exports.tables import study_reports
from claimgraph.exports.text import credit
from claimgraph.graph import AnyNode, ClaimNode, Graph, NoteNode, QuestionNode, SourceNode
from claimgraph.identifiers import arxiv_url, doi_url, parse_url
from claimgraph.layout.overview import overview_positions
from claimgraph.model import KINDS

MOST_DRAWN = 300
_MOST_IN_A_LAYER = 40
_COLUMN_WIDTH, _ROW_HEIGHT = 440, 84
_PARTS = Path(__file__).parent / "page"
_LEGEND = {
    "question": "Question",
    "for": "Claim, evidence for",
    "against": "Claim, evidence against",
    "contested": "Claim, contested",
    "qualifies": "Claim, inconclusive",
    "undecided": "Claim, no direct evidence",
    "note": "Note",
    "source": "Source",
}


def write_html(graph: Graph) -> bytes:
    number = {node.id: index for index, node in enumerate(graph.nodes)}
    data = {
        "site": graph.graph.site_url if parse_url(graph.graph.site_url) else "",
        "tones": TONES,
        "relationTones": RELATION_TONES,
        "navigation": NAVIGATION,
        "items": [_item(node) for node in graph.nodes],
        "edges": [(number[e.source], number[e.target], e.relation, e.indirect, e.why) for e in graph.edges],
        "overview": [(number[id_], x, y) for id_, (x, y) in sorted(_overview(graph).items())],
    }
    kinds = Counter(node.kind for node in graph.nodes)
    questions = [node for node in graph.nodes if isinstance(node, QuestionNode)]
    environment = Environment(autoescape=True, undefined=StrictUndefined, keep_trailing_newline=True)
    page = environment.from_string(_part("page.html")).render(
        title=questions[0].title if graph.graph.question else graph.graph.name,
        counts=" · ".join(counted(kinds[kind], kind) for kind in KINDS),
        credit=credit(graph.graph),
        questions=questions,
        kinds=KINDS,
        legend=_LEGEND,
        tones=TONES,
        data=msgspec.json.encode(data).decode().replace("<", "\\u003c"),
        style=_part("page.css"),
        scripts=[_vis_network(), *map(_part, ("details.js", "drawing.js", "controls.js"))],
    )
    return page.encode()


def _part(name: str) -> str:
    return (_PARTS / name).read_text(encoding="utf-8")


def _vis_network() -> str:
    # Found without importing pyvis, which would load IPython.
    spec = importlib.util.find_spec("pyvis")
    copies = (
        sorted(Path(spec.origin).parent.glob("lib/vis-*/vis-network.min.js")) if spec and spec.origin else []
    )
    if not copies:
        raise ClaimgraphError("The html export needs pyvis. Install it with `pip install pyvis`.")
    return copies[-1].read_text(encoding="utf-8").partition("//# sourceMappingURL")[0]


def _overview(graph: Graph) -> dict[str, tuple[int, int]]:
    """What is drawn first, and where: layers if they are short, else the most general and best linked items."""
    if graph.graph.question and max(Counter(node.kind for node in graph.nodes).values()) <= _MOST_IN_A_LAYER:
        return _in_layers(graph)
    links = [(edge.source, edge.target) for edge in graph.edges if edge.relation not in NAVIGATION]
    degree = Counter(end for link in links for end in link)
    ranked = sorted(graph.nodes, key=lambda node: (KINDS.index(node.kind), -degree[node.id]))
    share = Counter[str]()
    drawn = []
    for node in ranked:
        share[node.kind] += 1
        # Questions alone would have no lines between them.
        if len(ranked) <= MOST_DRAWN or node.kind != "question" or share["question"] <= MOST_DRAWN // 5:
            drawn.append(node.id)
    return overview_positions(drawn[:MOST_DRAWN], links)


def _in_layers(graph: Graph) -> dict[str, tuple[int, int]]:
    reports = study_reports(graph)
    layers = [
        [node.id for card in layer for node in reports.get(card.node.id, [card.node])]
        for layer in layered(graph).layers
    ]
    height = _ROW_HEIGHT * max(map(len, layers))
    return {
        id_: (column * _COLUMN_WIDTH, height * (2 * row + 1) // (2 * len(layer)))
        for column, layer in enumerate(layers)
        for row, id_ in enumerate(layer)
    }


def _item(node: AnyNode) -> dict[str, object]:
    links = (
        [node.doi and doi_url(node.doi), node.arxiv and arxiv_url(node.arxiv), node.link]
        if isinstance(node, SourceNode)
        else []
    )
    return {
        "id": node.id,
        "kind": node.kind,
        "title": node.title,
        "label": short_label(node),
        "caption": caption(node),
        "tone": "against" if isinstance(node, SourceNode) and node.set_aside else node_tone(node),
        "url": node.url,
        "facts": [(name, text) for name, text in (*_facts(node), ("Topics", ", ".join(node.tags))) if text],
        "links": list(dict.fromkeys(filter(None, links))),
    }


def _facts(node: AnyNode) -> list[tuple[str, str]]:
    if isinstance(node, QuestionNode):
        tally = f"{counted(node.direct_studies, 'direct study', 'direct studies')} of {node.studies:,}"
        return [
            ("Answer", node.answer),
            ("Evidence", f"{tally} · {counted(node.notes, 'note')}"),
            (
                "Review",
                "The evidence has changed since the answer was reviewed."
                if node.stale
                else node.reviewed or "",
            ),
            ("Scope", node.scope),
            ("Caveat", node.caveat),
        ]
    if isinstance(node, ClaimNode):
        sides = f"{node.studies_for:,} for, {node.studies_against:,} against"
        return [("Direct studies", sides), ("What would change it", wording.WOULD_CHANGE[node.standing])]
    if isinstance(node, NoteNode):
        return [("Finding", node.finding), ("Limits", node.limits)]
    return [("Authors", "; ".join(node.authors)), ("Venue", node.venue), ("Team", "; ".join(node.teams))]
