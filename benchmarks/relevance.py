"""Relevance on SciFact, with its abstracts as notes and its claims as queries.

python benchmarks/relevance.py PATH/TO/scifact [--semantic] [--keep FOLDER]
"""

import argparse
import json
import math
import tempfile
from pathlib import Path
from statistics import fmean

import claimgraph
from claimgraph.search.ranking import Searcher
from claimgraph.search.semantic import OnnxEncoder

Queries = dict[int, tuple[str, set[str]]]  # by claim id: the claim, and the notes that bear on it


def write_notes(data: Path, folder: Path) -> None:
    (folder / "notes").mkdir(parents=True, exist_ok=True)
    for line in (data / "corpus.jsonl").read_text(encoding="utf-8").splitlines():
        paper = json.loads(line)
        abstract = " ".join(sentence.strip() for sentence in paper["abstract"])
        text = f"---\ntitle: {json.dumps(paper['title'], ensure_ascii=False)}\n---\n{abstract}\n"
        (folder / "notes" / f"{paper['doc_id']}.md").write_text(text, encoding="utf-8")


def read_queries(data: Path) -> Queries:
    claims = map(json.loads, (data / "claims.jsonl").read_text(encoding="utf-8").splitlines())
    return {c["id"]: (c["claim"], {f"notes/{id_}" for id_ in c["evidence"]}) for c in claims if c["evidence"]}


def halves(queries: Queries) -> dict[str, list[int]]:
    """Split by abstract and not by claim, since many claims are each other's negation."""
    is_even = {id_: int(min(notes).removeprefix("notes/")) % 2 == 0 for id_, (_, notes) in queries.items()}
    return {
        "tuning half": [id_ for id_ in queries if is_even[id_]],
        "held-out half": [id_ for id_ in queries if not is_even[id_]],
        "all": list(queries),
    }


def ndcg(ranked: list[str], relevant: set[str]) -> float:
    gain = sum(1 / math.log2(rank + 2) for rank, id_ in enumerate(ranked[:10]) if id_ in relevant)
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(10, len(relevant))))


def measure(searcher: Searcher, queries: Queries) -> dict[str, float]:
    """Mean nDCG@10 for each half and for the whole."""
    scores = {
        id_: ndcg([hit.document.id for hit in searcher.search(claim).hits], relevant)
        for id_, (claim, relevant) in queries.items()
    }
    return {name: fmean(scores[id_] for id_ in ids) for name, ids in halves(queries).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder with corpus.jsonl and claims.jsonl")
    parser.add_argument("--semantic", action="store_true", help="also rank with the embedding model")
    parser.add_argument(
        "--keep", type=Path, help="where to keep the notes and their vectors for the next run"
    )
    arguments = parser.parse_args()
    queries = read_queries(arguments.data)
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        write_notes(arguments.data, folder)
        base = claimgraph.load(folder)
        print(f"nDCG@10 over {len(base.notes):,} notes")
        print(f"{'':10}", *(f"{f'{name} ({len(ids)})':>20}" for name, ids in halves(queries).items()))
        for name in ("default", "semantic") if arguments.semantic else ("default",):
            searcher = Searcher(base, OnnxEncoder() if name == "semantic" else None)
            print(f"{name:10}", *(f"{score:20.3f}" for score in measure(searcher, queries).values()))


if __name__ == "__main__":
    main()
