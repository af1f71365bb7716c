"""GraphML, GEXF, CSV and JSON-LD, each read back by its own parser."""

import csv
import io
import json
import zipfile
from xml.etree import ElementTree

import networkx as nx
import pytest
import rdflib
from rdflib import RDF, Literal, Namespace, URIRef

import claimgraph
from support.export_cases import page, shown

DG = Namespace("https://discoursegraphs.com/schema/dg_core#")
DGB = Namespace("https://discoursegraphs.com/schema/dg_base#")
CITO = Namespace("http://purl.org/spar/cito/")
SCHEMA = Namespace("http://schema.org/")
OWN = Namespace("urn:claimgraph:term:")


def flat(value):
    value = "; ".join(value) if isinstance(value, list) else value
    return shown(value) if isinstance(value, str) else value


def read_back(case, format):
    file = io.BytesIO(case.export(format))
    return nx.read_graphml(file, force_multigraph=True) if format == "graphml" else nx.read_gexf(file)


@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_attributes_survive_with_their_types(case, format):
    graph = read_back(case, format)
    assert graph.is_directed() and list(graph) == list(case.nodes)
    for id_, node in case.nodes.items():
        for name in node.keys() - {"id"}:
            value = graph.nodes[id_].get(name)
            assert (value, type(value)) == (flat(node[name]), type(flat(node[name]))), name
    edges = {(u, v, data["relation"]): data for u, v, data in graph.edges(data=True)}
    assert len(edges) == graph.number_of_edges() == len(case.edges)
    for edge in case.edges:
        data = edges[edge["source"], edge["target"], edge["relation"]]
        assert data["indirect"] is edge["indirect"] and data["why"] == shown(edge["why"])
        assert json.loads(data.get("readings", "null")) == edge.get("readings")


def test_they_open_readable_and_say_where_they_are_from(case):
    graphml, gexf = read_back(case, "graphml"), read_back(case, "gexf")
    assert len({(node["x"], node["y"]) for node in graphml.nodes.values()}) == len(case.nodes)
    for id_, node in graphml.nodes.items():
        look = gexf.nodes[id_]["viz"]
        assert (look["position"]["x"], -look["position"]["y"]) == (node["x"], node["y"])
        assert node["color"] == "#{r:02x}{g:02x}{b:02x}".format(**look["color"])
        assert node["label"] == gexf.nodes[id_]["label"] and node["shape_type"] == "roundrectangle"
        assert node["label"].startswith(node.get("citation", node["title"]))
    settings = case.base.settings
    assert (graphml.graph["name"], graphml.graph.get("license", "")) == (settings.name, settings.license)
    description = ElementTree.fromstring(case.export("gexf")).findtext("{*}meta/{*}description")
    assert settings.name in description and settings.license in description


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def cell(value):
    text = "" if value is None else flat(value) if isinstance(value, str | list) else json.dumps(value)
    return f"'{text}" if text[:1] in tuple("=+-@") else text


def test_the_tables_hold_the_graph_and_no_formula(case, tmp_path):
    case.export("csv", tmp_path)
    nodes, edges, evidence = (rows(tmp_path / f"{name}.csv") for name in ("nodes", "edges", "evidence"))
    for table, expected in ((nodes, case.data["nodes"]), (edges, case.edges)):
        for row, thing in zip(table, expected, strict=True):
            assert all(row[name] == cell(thing[name]) for name in thing.keys() - {"readings"})
    assert not [
        text for row in nodes + edges + evidence for text in row.values() if text[:1] in tuple("=+-@\t\r")
    ]
    counted = [
        (row["claim"], row["stance"]) for row in evidence if row["indirect"] == row["set_aside"] == "false"
    ]
    for claim in case.of_kind("claim"):
        assert counted.count((claim["id"], "supports")) == claim["studies_for"]
        assert counted.count((claim["id"], "contradicts")) == claim["studies_against"]
    case.export("csv", tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == {
            path.name: path.read_bytes() for path in tmp_path.glob("*.csv")
        }


def test_two_notes_on_two_reports_of_one_study_make_one_row(make_base):
    base = make_base(
        {
            "claims/c.md": page(),
            "notes/a.md": page(evidence="paper", supports="c"),
            "notes/b.md": page(evidence="preprint", supports=[{"to": "c", "indirect": True}]),
            "sources/paper.md": page(status="reviewed"),
            "sources/preprint.md": page(same_study_as="paper", arxiv="2401.01230"),
        }
    )
    (row,) = csv.DictReader(claimgraph.export(base, format="csv").decode().splitlines())
    assert (row["study"], row["indirect"], row["notes"]) == ("sources/paper", "false", "notes/a; notes/b")
    assert row["arxiv"] == "2401.01230"


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_linked_data_keeps_items_relations_and_directness(case):
    graph = rdflib.Graph().parse(data=case.export("jsonld"), format="json-ld")
    iri = {str(id_): subject for subject, id_ in graph.subject_objects(SCHEMA.identifier)}
    assert iri.keys() == case.nodes.keys()
    assert not any(subject.startswith("file:") for subject in graph.subjects())
    classes = {"question": DG.Question, "claim": DG.Claim, "note": DG.Evidence, "source": DG.SourceDocument}
    for id_, node in case.nodes.items():
        assert (iri[id_], RDF.type, classes[node["kind"]]) in graph
        assert graph.value(iri[id_], SCHEMA.name) == Literal(node["title"])
        assert graph.value(iri[id_], OWN.standing) == (node.get("standing") and Literal(node["standing"]))
        if site_url := case.base.settings.site_url:
            assert iri[id_] == URIRef(site_url + node["url"])
    terms = {"supports": DG.supports, "contradicts": DG.opposes, "qualifies": CITO.qualifies}
    terms |= {"answers": DG.addresses, "cites": CITO.citesAsEvidence, "mentions": SCHEMA.mentions}
    for relation, term in terms.items():
        pairs = {(iri[e["source"]], iri[e["target"]]) for e in case.edges if e["relation"] == relation}
        assert set(graph.subject_objects(term)) == pairs
    assert {
        tuple(
            graph.value(instance, term) for term in (DGB.source, DGB.destination, OWN.relation, OWN.indirect)
        )
        for instance in graph.subjects(RDF.type, DGB.RelationInstance)
    } == {
        (iri[edge["source"]], iri[edge["target"]], Literal(edge["relation"]), Literal(edge["indirect"]))
        for edge in case.edges
        if edge["relation"] != "mentions"
    }
    assert len(set(graph.objects(None, OWN.readings))) == sum(len(e.get("readings", ())) for e in case.edges)
    dataset = graph.value(None, RDF.type, SCHEMA.Dataset)
    assert graph.value(dataset, SCHEMA.name) == Literal(case.base.settings.name)
