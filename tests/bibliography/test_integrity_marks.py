import pytest

from claimgraph.reading.bibliography import read_bibliography
from support.bases import page, run, write_files


@pytest.mark.parametrize("output", ["bibtex", "ris", "csl"])
def test_a_mark_survives_export_and_import(tmp_path, output):
    files = {
        "sources/a.md": page(title="A", integrity="retracted", arxiv="2401.01230"),
        "sources/b.md": page(title="B", integrity="concern"),
        "sources/c.md": page(title="RETRACTED: C"),
        "sources/d.md": page(title="Retracted papers are still cited"),
    }
    text = run(write_files(tmp_path, files), "export", "--format", output).stdout
    sources = read_bibliography(text, "sources/all").sources
    assert [source.integrity for source in sources] == ["retracted", "concern", "retracted", None]
