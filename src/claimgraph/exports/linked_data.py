"""JSON-LD in the terms of Discourse Graphs, CiTO and schema.org, with our own for what they lack."""

from urllib.parse import quote

from msgspec import structs, to_builtins

from claimgraph.evidence.wording import is_et_al
from claimgraph.exports.text import json_file
from claimgraph.graph import About, AnyNode, EdgeData, Graph, SourceNode
from claimgraph.identifiers import arxiv_url, doi_url

Thing = dict[str, object]

_OWN = "urn:claimgraph:term:"
_NAMESPACES = {
    "cg": {"@id": _OWN, "@prefix": True},
    "cito": "http://purl.org/spar/cito/",
    "dg": "https://discoursegraphs.com/schema/dg_core#",
    "dgb": "https://discoursegraphs.com/schema/dg_base#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "schema": "http://schema.org/",
}
# Any other field keeps its name from the JSON graph, in our namespace.
_FIELDS = {
    "title": "schema:name",
    "tags": "schema:keywords",
    "answer": "schema:abstract",
    "finding": "schema:abstract",
    "year": "schema:datePublished",
    "pages": "schema:pagination",
    "publisher": "schema:publisher",
}
_TYPES = {
    "question": ["dg:Question", "schema:Question"],
    "claim": ["dg:Claim", "schema:Claim"],
    "note": ["dg:Evidence", "schema:CreativeWork"],
    "source": ["dg:SourceDocument", "schema:CreativeWork"],
}
_PREDICATES = {
    "answers": ("dg:addresses",),
    "supports": ("dg:supports", "cito:supports"),
    "contradicts": ("dg:opposes", "cito:disputes"),
    "qualifies": ("cito:qualifies",),
    "cites": ("cito:citesAsEvidence", "dg:sourceDocument"),
    "extends": ("cito:extends",),
    "parallels": ("cito:citesAsRelated",),
    "mentions": ("schema:mentions",),
}
_LINK_SAFE = "%/:?#@!$&'()*+,;="


def write_jsonld(graph: Graph) -> bytes:
    home = _home(graph.graph)
    iris = {node.id: home + node.url for node in graph.nodes}
    things = {node.id: _item(node, iris, home) for node in graph.nodes}
    links: dict[tuple[str, str], list[Thing]] = {}
    for edge in graph.edges:
        for predicate in _predicates(edge):
            links.setdefault((edge.source, predicate), []).append({"@id": iris[edge.target]})
    for (source, predicate), targets in links.items():
        things[source][predicate] = targets
    relations = [_relation(edge, iris, home) for edge in graph.edges if edge.relation != "mentions"]
    return json_file(
        {
            "@context": {"@version": 1.1, "@vocab": _OWN, **_NAMESPACES},
            "@graph": [_dataset(graph.graph, home), *things.values(), *relations],
        }
    )


def _home(about: About) -> str:
    """Without a site, IRIs still must not depend on where the file is opened."""
    return quote(about.site_url, _LINK_SAFE) or f"urn:claimgraph:base:{quote(about.name, safe='')}:"


def _dataset(about: About, home: str) -> Thing:
    fields = {"schema:name": about.name, "schema:license": about.license, "rule": about.rule}
    scope = {"question": about.question, "without": about.without}
    return {"@id": home, "@type": "schema:Dataset", **_stated(fields | scope)}


def _item(node: AnyNode, iris: dict[str, str], home: str) -> Thing:
    fields = structs.asdict(node)
    del fields["url"]
    thing: Thing = {
        "@id": iris[node.id],
        "@type": _TYPES[node.kind],
        "schema:identifier": fields.pop("id"),
        "schema:isPartOf": {"@id": home},
    }
    if isinstance(node, SourceNode):
        same = (node.doi and doi_url(node.doi), node.arxiv and arxiv_url(node.arxiv))
        fields |= {
            "study": {"@id": iris[node.study]},
            "year": node.year and str(node.year),
            "authors": node.authors and {"@list": node.authors},
            "schema:author": [name for name in node.authors if not is_et_al(name)],
            "link": None,
            "team": None,
            "schema:url": node.link and {"@id": quote(node.link, _LINK_SAFE)},
            "schema:sameAs": [{"@id": address} for address in same if address],
        }
        if node.status in ("reviewed", "preprint"):
            thing["@type"] = [*_TYPES["source"], "schema:ScholarlyArticle"]
    return thing | {_FIELDS.get(name, name): value for name, value in _stated(fields).items()}


def _relation(edge: EdgeData, iris: dict[str, str], home: str) -> Thing:
    """A triple cannot say that it is indirect, so each relation is also a node."""
    return {
        "@id": f"{iris[edge.source]}#{edge.relation}:{iris[edge.target].removeprefix(home)}",
        "@type": "dgb:RelationInstance",
        "dgb:source": {"@id": iris[edge.source]},
        "dgb:destination": {"@id": iris[edge.target]},
        "rdf:predicate": {"@id": _predicates(edge)[0]},
        "relation": edge.relation,
        "indirect": edge.indirect,
        **_stated({"why": edge.why, "readings": edge.readings and to_builtins(edge.readings)}),
    }


def _predicates(edge: EdgeData) -> tuple[str, ...]:
    return _PREDICATES.get(edge.relation) or (f"cg:{edge.relation}",)


def _stated(fields: Thing) -> Thing:
    return {name: value for name, value in fields.items() if value not in (None, "", (), [])}
