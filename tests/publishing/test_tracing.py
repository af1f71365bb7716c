"""A build works out again only what an edit reaches, and whatever it cannot follow."""

import json
import subprocess
import sys

import pytest

from benchmarks.corpus import write_base
from claimgraph import load
from claimgraph.publishing import writer
from claimgraph.publishing.tracing.earlier import EarlierLookups
from claimgraph.publishing.tracing.tracer import TraceChecker, traced, tracer_of
from claimgraph.runtime.memo import per_base
from support.bases import page, write_files
from support.repositories import SMALL_BASE, commit, edit, repository
from support.sites import build_site


@per_base
def title_of(base, id_):
    return base.items[id_].title


@per_base
def titles(base):
    return {id_: item.title for id_, item in base.items.items()}


class Keeper:
    def __init__(self, base):
        self.base, self.found = base, None

    def title(self):
        self.found = self.found or self.base.items["notes/first"].title
        return self.found


@per_base
def keeper(base, name):
    return Keeper(base)


RETITLED = {"notes/first.md": SMALL_BASE["notes/first.md"].replace("First", "Another")}
RETRACTED = {"sources/one.md": page(title="Study one", doi="10.5555/one", integrity="retracted")}
ADDED = {"notes/third.md": page(finding="Third.", evidence="two", contradicts="recall")}
MENTIONING = {"notes/aside.md": "See [[recall]]."}


@pytest.mark.parametrize(
    ("read", "changed_by", "spared_by"),
    [
        (lambda base: base.items["notes/first"].title, RETITLED, ADDED),
        (lambda base: "notes/third" in base.items, ADDED, RETITLED),
        (lambda base: len(base.items), ADDED, RETITLED),
        (lambda base: [note.title for note in base.notes], RETITLED, RETRACTED),
        (lambda base: base.incoming("claims/recall"), ADDED, RETRACTED),
        (lambda base: base.incoming("claims/recall", "supports", "contradicts"), ADDED, RETITLED),
        (lambda base: base.outgoing("notes/third", "contradicts"), ADDED, RETITLED),
        (lambda base: base.network.in_degree("claims/recall"), MENTIONING, RETITLED),
        (lambda base: base.standing("claims/recall").name, RETRACTED, RETITLED),
        (lambda base: base.ledger.notes_on(base.studies["sources/two"]), ADDED, RETRACTED),
        (lambda base: title_of(base, "notes/first"), RETITLED, ADDED),
        (lambda base: titles(base)["notes/first"], RETITLED, ADDED),
        (lambda base: base.settings.name, {"mkdocs.yml": "site_name: Other"}, ADDED),
        (lambda base: base.settings.root.name, {}, None),
        (lambda base: base.tree.read("notes/first.md"), {}, None),
        (lambda base: keeper(base, "a").title(), RETITLED, None),
    ],
)
def test_a_trace_holds_until_what_was_read_changes(tmp_path, read, changed_by, spared_by):
    base = traced(load(write_files(tmp_path, SMALL_BASE)), EarlierLookups({}))
    tracer = tracer_of(base)
    read(base)  # Another part has asked the same before.
    lookups = set()
    assert tracer.noting(lambda: read(base), lookups) == read(load(tmp_path))
    trace = tracer.hasher.hashes(lookups)

    def holds(files):
        later = traced(load(write_files(tmp_path, files)), EarlierLookups(tracer.hasher.records))
        return TraceChecker(tracer_of(later)).holds(trace)

    assert spared_by is None or holds(spared_by)
    assert not holds(changed_by)


def add_note(base):
    (base / "notes/new.md").write_text((base / "notes/n50.md").read_text())


@pytest.mark.parametrize(
    ("change", "most"),
    [
        (lambda base: edit(base / "notes/n50.md", "## ", "## Novel "), 0.1),
        (lambda base: edit(base / "notes/n50.md", "title: ", "title: Novel "), 0.1),
        (add_note, 0.4),
        (commit, 0),
    ],
    ids=["prose", "title", "note", "commit"],
)
def test_an_edit_works_out_few_of_the_items_pages(tmp_path, monkeypatch, change, most):
    base = repository(write_base(tmp_path / "base", 300), {})
    if change is commit:  # A trace from spawned workers must hold in any other process too.
        monkeypatch.setenv("CLAIMGRAPH_WORKERS", "2")
        monkeypatch.setenv("CLAIMGRAPH_START_METHOD", "spawn")
    build_site(base, tmp_path / "site")
    change(base)
    addresses, of_page = [], writer._of_page
    monkeypatch.setenv("CLAIMGRAPH_WORKERS", "1")
    monkeypatch.setattr(writer, "_of_page", lambda job, at: addresses.append(at) or of_page(job, at))
    build_site(base, tmp_path / "site")
    assert "data/" in addresses  # It names the commit, which no trace can follow.
    assert len({f"{id_}/" for id_ in load(base).items}.intersection(addresses)) <= most * 300


@pytest.mark.parametrize("command", ["--help", "check", "build"])
def test_nothing_is_imported_for_pdfs_or_pools_that_a_base_lacks(tmp_path, command):
    script = (
        "import atexit, json, sys; from claimgraph.cli.main import main;"
        "atexit.register(lambda: print(json.dumps(list(sys.modules)))); main()"
    )
    result = subprocess.run(
        [sys.executable, "-c", script, command],
        cwd=write_files(tmp_path, SMALL_BASE),
        capture_output=True,
        check=True,
    )
    imported = set(json.loads(result.stdout.splitlines()[-1]))
    assert "claimgraph.cli.main" in imported
    assert not imported & {"pypdfium2", "claimgraph.papers", "scipy", "claimgraph.evidence.meta_analysis"}
    assert command != "--help" or not imported & {"claimgraph.base", "numpy", "mkdocs", "yaml"}


@pytest.mark.parametrize(
    ("work", "printed"),
    [
        ("os.getpid() != parent", "True"),
        ("1 / 0", "None"),
        ("os._exit(1)", "None"),
        ("list(run_tasks(max, 0, [1, 2], 1))", "[1, 2]"),
        ("list(run_tasks(max, 0, [1, 2], 2))", "None"),
    ],
)
def test_work_in_the_background_gives_its_result_or_none(work, printed, monkeypatch):
    monkeypatch.setenv("CLAIMGRAPH_WORKERS", "2")
    script = (
        "import os; from claimgraph.runtime.workers import in_background, run_tasks; parent = os.getpid();"
        f"print(in_background(lambda: {work}).result())"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert (result.stdout.strip(), result.stderr) == (printed if sys.platform == "linux" else "None", "")
