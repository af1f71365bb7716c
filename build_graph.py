"""Check the base, then write its graph to build/graph.json, graph.graphml and graph.html.

python build_graph.py [BASE]
"""

import sys
from pathlib import Path

import claimgraph


def main(folder: Path) -> int:
    base = claimgraph.load(folder)
    for problem in base.diagnostics:
        line = f"{problem.path}:{problem.line}: {problem.severity} [{problem.code}] {problem.message} {problem.hint}"
        print("".join(letter if letter.isprintable() else " " for letter in line), file=sys.stderr)
    if base.errors:
        print("The base has errors, so nothing was written.", file=sys.stderr)
        return 1
    for extension in ("json", "graphml", "html"):
        claimgraph.export(base, folder / "build" / f"graph.{extension}")
    print(
        f"Wrote {len(base.items):,} items and {len(base.edges):,} edges to build/graph.json, .graphml and .html."
    )
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent))
    except claimgraph.ClaimgraphError as error:
        sys.exit(f"Error: {error}")
