"""The JSON graph and its schema."""

import json

import msgspec

from claimgraph.graph import Graph


def write_json(graph: Graph) -> bytes:
    """A node or an edge to a line, so that two versions can be compared with diff."""
    encode = msgspec.json.Encoder().encode
    return b'{"directed":true,"multigraph":true,\n"graph":%b,\n"nodes":[\n%b\n],\n"edges":[\n%b\n]}\n' % (
        encode(graph.graph),
        b",\n".join(map(encode, graph.nodes)),
        b",\n".join(map(encode, graph.edges)),
    )


def graph_schema() -> bytes:
    """Unknown fields are allowed, so that a later release can add some."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **msgspec.json.schema(Graph)}
    return f"{json.dumps(schema, indent=2)}\n".encode()
