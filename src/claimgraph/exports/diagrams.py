"""Graphviz and Mermaid, which both lay out the layers from left to right."""

import re
import textwrap

from claimgraph.exports.layered import Card, layered
from claimgraph.exports.look import RELATION_TONES, TONES, edge_colour, edge_label
from claimgraph.exports.text import credit, lines_file, one_line
from claimgraph.graph import EdgeData, Graph
from claimgraph.model import KINDS

_LINE_LENGTH = 38
# Edges point from right to left, but for citations, which Graphviz turns round to reach the first rank.
_DOT_RANKS = ("sink", "same", "same", "source")
_MERMAID_SHAPES = {"question": '(["{}"])', "claim": '("{}")', "note": '["{}"]', "source": '[["{}"]]'}
# Line breaks, formulas and icons, which Mermaid finds even among entities unless a tag divides them.
_MERMAID_COMMANDS = re.compile(r"(?<=\\)(?=n)|(?<=\$)(?=\$)|(?<=:)(?=fa-)")
_MERMAID_UNSAFE = re.compile(r"[^\w ,.?!'/·\-\u00a1-\U0010ffff]|_|[ﬂ¶]")


def write_dot(graph: Graph) -> bytes:
    drawing = layered(graph)
    kinds = {card.node.id: card.node.kind for card in drawing.cards}
    lines = [
        "digraph claimgraph {",
        f'  graph [rankdir=RL, ranksep=0.7, nodesep=0.18, fontname="Helvetica", fontsize=9, '
        f'label="{_dot_label(credit(graph.graph))}"];',
        '  node [shape=box, style="rounded,filled", fontname="Helvetica", fontsize=11, width=3.2, margin=0.1];',
        '  edge [fontname="Helvetica", fontsize=9, arrowsize=0.7];',
    ]
    for rank, layer in zip(_DOT_RANKS, drawing.layers, strict=True):
        if layer:
            lines += [f"  {{ rank={rank};", *(_dot_node(card, graph.graph.site_url) for card in layer), "  }"]
    lines += (_dot_edge(edge, kinds[edge.source] == kinds[edge.target]) for edge in drawing.edges)
    return lines_file([*lines, "}"])


def _dot_node(card: Card, site_url: str) -> str:
    line, fill = TONES[card.tone]
    rows = [
        row for text in card.paragraphs for row in textwrap.wrap(text, _LINE_LENGTH, break_on_hyphens=False)
    ]
    label = "".join(f"{_dot_label(row)}\\l" for row in rows)
    link = f', URL="{_dot_label(site_url + card.node.url)}"' if site_url else ""
    return f'    "{_dot_text(card.node.id)}" [label="{label}", color="{line}", fillcolor="{fill}"{link}];'


def _dot_edge(edge: EdgeData, within_layer: bool) -> str:
    colour = edge_colour(edge)
    options = [f'color="{colour}"']
    if edge.relation != "cites":
        # An ordinary label on an edge within a rank can make Graphviz fail.
        options += [f'{"xlabel" if within_layer else "label"}="{edge_label(edge)}"', f'fontcolor="{colour}"']
    if edge.indirect:
        options.append("style=dashed")
    if within_layer:
        options.append("constraint=false")
    return f'  "{_dot_text(edge.source)}" -> "{_dot_text(edge.target)}" [{", ".join(options)}];'


def _dot_text(text: str) -> str:
    return one_line(text).replace("\\", "\\\\").replace('"', '\\"')


def _dot_label(text: str) -> str:
    return _dot_text(text).replace("&", "&amp;")


def write_mermaid(graph: Graph) -> bytes:
    drawing = layered(graph)
    names = {card.node.id: f"{card.node.kind}{number}" for number, card in enumerate(drawing.cards, 1)}
    depth = {card.node.id: KINDS.index(card.node.kind) for card in drawing.cards}
    lines = ["flowchart RL", f"  %% {mermaid_text(credit(graph.graph))}"]
    for card in drawing.cards:
        caption, *rest = map(mermaid_text, card.paragraphs)
        shape = _MERMAID_SHAPES[card.node.kind].format("<br>".join([f"<b>{caption}</b>", *rest]))
        lines.append(f"  {names[card.node.id]}{shape}:::{card.tone}Tone")
    # Mermaid cannot draw an edge within a layer: it would start another.
    edges = [edge for edge in drawing.edges if depth[edge.source] != depth[edge.target]]
    for edge in edges:
        source, target, span = names[edge.source], names[edge.target], depth[edge.source] - depth[edge.target]
        if edge.relation == "cites":
            lines.append(f"  {target} --- {source}")
        else:
            arrow = f"-{'.' * span}->" if edge.indirect else f"-{'-' * span}>"
            lines.append(f'  {source} {arrow}|"{edge_label(edge)}"| {target}')
    lines += map(mermaid_class, TONES)
    for relation, tone in RELATION_TONES.items():
        if numbers := [str(number) for number, edge in enumerate(edges) if edge.relation == relation]:
            lines.append(f"  linkStyle {','.join(numbers)} stroke:{TONES[tone][0]},stroke-width:2px")
    return lines_file(lines)


def mermaid_class(tone: str) -> str:
    line, fill = TONES[tone]
    return f"  classDef {tone}Tone fill:{fill},stroke:{line},color:#1d2127"


def mermaid_text(text: str) -> str:
    """Labels are read as Markdown and HTML, so all but plain punctuation goes as Mermaid's entities."""
    pieces = _MERMAID_COMMANDS.split(text)
    return "<wbr>".join(_MERMAID_UNSAFE.sub(lambda match: f"#{ord(match[0])};", piece) for piece in pieces)
