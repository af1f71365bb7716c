import json

import pytest
from msgspec import structs

import claimgraph
from claimgraph.reading.bibliography import read_bibliography
from claimgraph.reading.text import decode
from support.bases import run, write_files

DESCRIPTION = ("title", "authors", "year", "venue", "volume", "issue", "pages", "doi", "url", "status")


@pytest.fixture
def exports(shared_data):
    folder = shared_data / "bibliographies"
    counts = json.loads((folder / "counts.json").read_text())
    assert len(counts) >= 12
    return {folder / name: count for name, count in counts.items()}


def read(path):
    return read_bibliography(decode(path.read_bytes(), path.name), path.name)


def described(source):
    return [getattr(source, name) for name in DESCRIPTION]


def test_every_record_is_a_source_or_rarely_a_problem(exports):
    for path, count in exports.items():
        found = read(path)
        assert len({source.id for source in found.sources}) + len(found.problems) == count, path.name
        assert len(found.problems) < 0.05 * count, path.name


def test_the_twins_give_the_same_sources(shared_data):
    """They differ in title case, and only the BibLaTeX file has the first paper's arXiv id."""
    bib, csl = (
        {s.id: described(structs.replace(s, title=s.title.lower())) for s in read(path).sources}
        for path in (shared_data / "bibliographies").glob("zotero-biblatex*")
    )
    assert (len(bib), bib) == (5, csl)


def test_adding_loses_nothing_and_adding_twice_adds_nothing(exports, tmp_path):
    for path, count in exports.items():
        root = write_files(tmp_path / path.name, {"notes/n.md": ""})
        first, second = (json.loads(run(root, "add", path, "--format", "json").stdout) for _ in range(2))
        assert (first["read"], second["read"], second["added"]) == (count, count, 0), path.name
        base = claimgraph.load(root)
        assert (len(base.sources), base.diagnostics) == (first["added"], ()), path.name
        assert {repr(described(s)) for s in base.sources} <= {repr(described(s)) for s in read(path).sources}


def test_an_entry_is_cited_in_place(make_base):
    entry = (
        r"@misc{Lab.2031b, title={Na{\"i}ve {ToM} probes}, "
        r"howpublished={\url{https://example.org/p_1}}, year={2031}}"
    )
    base = make_base({"notes/a.md": "Shown twice [@Lab.2031b, p. 4].", "sources/refs.bib": entry})
    (source,), (link,) = base.sources, base.notes[0].body.links
    assert (source.title, source.url, source.year) == ("Naïve ToM probes", "https://example.org/p_1", 2031)
    assert (link.form, link.text, base.targets("notes/a")[0].id) == ("citation", "p. 4", "sources/Lab.2031b")
    assert not base.diagnostics
