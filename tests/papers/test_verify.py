"""`claimgraph verify`, its record, and what reads that record."""

import json
import re
import subprocess
import sys

import jsonschema
import pytest

import claimgraph
from claimgraph.evidence.verification import Excerpt, entry_keys
from claimgraph.exports.node_link import graph_schema
from support.bases import codes, page, read_files, run, write_files
from support.pdfs import pdf
from support.repositories import commit, diff, edit, git, repository

QUOTE = "Recall rose by 12.5% after a nap"
PAPER = pdf("Naps and recall", f"{QUOTE}.\nOf 40 sleepers 9 forgot, and of 41 others 17.")


def note(source="okoro", supports="naps", draft=False, **reading):
    evidence = [{"source": source, **(reading or {"quote": QUOTE})}]
    return page(title="A nap", evidence=evidence, supports=supports, draft=draft)


BASE = {
    "mkdocs.yml": "site_name: Naps\nplugins:\n  - claimgraph:\n      format: 2\n",
    "questions/sleep.md": page("See [[nap]].", title="Does sleep help?"),
    "claims/naps.md": page(title="Naps help", answers="sleep"),
    "notes/nap.md": note(),
    "sources/okoro.md": page(title="Naps and recall", authors="Ada Okoro", year=2031, doi="10.5555/naps"),
}
WITH_PAPER = BASE | {"fulltext/okoro.pdf": PAPER}


def verify(root, *arguments):
    result = run(root, "verify", *arguments, "--format", "json")
    checks = json.loads(result.stdout)["checks"]
    assert result.exit_code == any(check["result"] in ("close", "missing") for check in checks)
    return checks


def results(root, *arguments):
    return [check["result"] for check in verify(root, *arguments)]


def words(root, name="nap"):
    base = claimgraph.load(root)
    edges = base.outgoing(f"notes/{name}", "cites")
    return [
        each.words
        for edge in edges
        for reading in edge.readings
        for each in base.verifications(edge.target, reading)
    ]


def test_the_keys_in_the_record_never_change(tmp_path):
    source = claimgraph.load(write_files(tmp_path, BASE)).find("okoro")
    assert entry_keys(source, Excerpt("figure", "Gain: 12.5 % – é", "12.5")) == [
        "aa2d196707b6-b180f93f44024394f884",
        "3eee8dbf387c-b180f93f44024394f884",
    ]


def test_every_quote_figure_and_effect_gets_a_result(tmp_path):
    reading = {
        "quote": QUOTE,
        "quotes": ["Recall fell by 12.5% after a nap", "Coffee made no odds to anybody"],
        "figures": [{"what": "rise", "value": "12.5", "unit": "%"}, {"value": "13"}],
        "effect": {"measure": "RR", "treatment": {"events": 9, "n": 40}, "control": {"events": 17, "n": 41}},
    }
    checks = verify(write_files(tmp_path, WITH_PAPER | {"notes/nap.md": note(**reading)}), "--write")
    assert [(c["what"], c["result"], c["page"]) for c in checks] == [
        *(("quote", "found", 2), ("quote", "close", 2), ("quote", "missing", None)),
        *(("figure", "found", 2), ("figure", "missing", None), ("figure", "found", 2)),
    ]
    assert (checks[1]["note"], checks[1]["source"], checks[1]["nearest"]) == (
        "notes/nap",
        "sources/okoro",
        f"{QUOTE}.",
    )
    assert "Recall [-fell-]{+rose+} by" in run(tmp_path, "verify").stdout
    assert words(tmp_path) == [
        *("Quote found in the paper, p. 2", *["Quote not checked against the paper"] * 2),
        *("The numbers occur in the paper, p. 2", "Figure not checked against the paper"),
        "The numbers occur in the paper, p. 2",
    ]
    assert "Recall" not in (tmp_path / "verified.yml").read_text()
    assert "*" in (tmp_path / "fulltext/.gitignore").read_text().split()


def test_an_interval_that_was_worked_out_is_not_looked_for(tmp_path):
    effect = {"measure": "MD", "value": 12.5, "se": 9}
    assert results(write_files(tmp_path, WITH_PAPER | {"notes/nap.md": note(effect=effect)})) == ["found"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"fulltext/Okoro.TXT": QUOTE.encode("utf-16")}, "the paper"),
        ({"fulltext/okoro.xml": f"<article><p>{QUOTE}</p></article>"}, "the paper"),
        ({"fulltext/okoro.pdf": b"%PDF", "fulltext/okoro.txt": QUOTE}, "the paper"),
        (
            {"sources/okoro.md": page(title="N", fulltext="pdfs\\a b.pdf"), "pdfs/a b.pdf": PAPER},
            "the paper, p. 2",
        ),
        (
            {"sources/a.bib": "@article{okoro, title={N}, abstract={Recall rose by 12.5\\% after a nap.}}"},
            "the abstract",
        ),
        ({"sources/a.ris": f"TY  - JOUR\nID  - okoro\nTI  - N\nAB  - {QUOTE}\nER  - \n"}, "the abstract"),
        ({"sources/a.json": json.dumps([{"id": "okoro", "title": "N", "abstract": QUOTE}])}, "the abstract"),
        (
            {"sources/early.md": page(title="E", authors="Bo Lind", year=2030, same_study_as="okoro")}
            | {"fulltext/early.pdf": PAPER},
            "another report of this study (Lind 2030), p. 2",
        ),
    ],
)
def test_where_the_text_comes_from(tmp_path, files, said):
    assert results(write_files(tmp_path, BASE | files), "--write") == ["found"]
    assert words(tmp_path) == [f"Quote found in {said}"]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (pdf("Words", locked=True), "encrypted"),
        (PAPER[:200], "damaged"),
        (b"", "damaged"),
        (b"<html>Sign in</html>", "not a PDF"),
        (pdf([], [], picture=True), "scan"),
        (pdf(*["Lent by a library"] * 3, picture=True), "scan"),
        (pdf(*[[]] * 2001), "limit is 2,000"),
        (None, "limit is 200 MB"),
    ],
    ids=range(8),
)
def test_a_bad_pdf_gets_a_message_and_the_rest_go_on(tmp_path, data, message):
    other = {
        "sources/bad.md": page(title="Bad"),
        "notes/bad.md": note("bad"),
        "fulltext/bad.pdf": data or b"",
    }
    write_files(tmp_path, WITH_PAPER | other)
    if data is None:
        with (tmp_path / "fulltext/bad.pdf").open("wb") as file:
            file.truncate(200_000_001)
    assert results(tmp_path) == ["no-text", "found"]
    assert message in run(tmp_path, "verify").stderr.partition("fulltext/bad.pdf: ")[2]


def test_an_abstract_that_lacks_the_quote_is_no_failure(tmp_path):
    library = {"sources/a.bib": "@article{okoro, title={N}, abstract={People slept well.}}"}
    assert results(write_files(tmp_path, BASE | library)) == ["no-text"]


@pytest.mark.parametrize("path", ["../outside.txt", "fulltext/../../outside.txt", "ABSOLUTE", "link.txt"])
def test_fulltext_stays_inside_the_base(tmp_path, path):
    outside = write_files(tmp_path, {"outside.txt": QUOTE}) / "outside.txt"
    source = page(title="N", fulltext=path.replace("ABSOLUTE", str(outside)))
    root = write_files(tmp_path / "base", BASE | {"sources/okoro.md": source})
    (root / "link.txt").symlink_to(outside)
    assert results(root) == ["no-text"]
    assert "the base" in run(root, "verify").stderr


def test_text_is_cached_by_content(tmp_path, monkeypatch):
    monkeypatch.delenv("CLAIMGRAPH_NO_CACHE", raising=False)
    assert results(write_files(tmp_path, WITH_PAPER)) == ["found"]
    with monkeypatch.context() as patch:
        patch.delattr("claimgraph.papers.pdf.read_pdf")
        assert results(tmp_path) == ["found"]
    assert results(write_files(tmp_path, {"fulltext/okoro.pdf": pdf("Other words entirely")})) == ["missing"]


def test_refs_and_drafts(tmp_path):
    write_files(tmp_path, WITH_PAPER | {"notes/later.md": note(draft=True, quote="Of 40 sleepers")})
    for ref in ("nap", "okoro", "naps", "sleep"):
        assert [check["note"] for check in verify(tmp_path, ref)] == ["notes/nap"]
    assert (
        len(verify(tmp_path))
        == len(verify(tmp_path, "later"))
        == len(verify(tmp_path, "--drafts", "--write")) - 1
    )
    verify(tmp_path, "--write")
    edit(tmp_path / "notes/later.md", "true", "false")
    assert words(tmp_path, "later") == ["Quote found in the paper, p. 2"]


def test_an_entry_outlives_the_paper_and_a_rename_but_not_an_edit(tmp_path):
    verify(write_files(tmp_path, WITH_PAPER), "--write")
    record = (tmp_path / "verified.yml").read_bytes()
    (tmp_path / "fulltext/okoro.pdf").unlink()
    assert results(tmp_path, "--write") == ["no-text"]
    assert run(tmp_path, "rename", "okoro", "okoro2031").exit_code == 0
    assert (words(tmp_path), (tmp_path / "verified.yml").read_bytes()) == (
        ["Quote found in the paper, p. 2"],
        record,
    )
    for path, old, new in (("notes/nap.md", "12.5", "15"), ("sources/okoro2031.md", "naps", "other")):
        edit(tmp_path / path, old, new)
        assert words(tmp_path) == ["Quote not checked against the paper"]
        edit(tmp_path / path, new, old)


def test_whoever_has_the_paper_takes_out_entries_that_no_longer_hold(tmp_path):
    for change in (
        {"fulltext/okoro.pdf": pdf("Other words")},
        {"notes/nap.md": note(quote="Not there at all")},
    ):
        verify(write_files(tmp_path, WITH_PAPER), "--write")
        verify(write_files(tmp_path, change), "--write")
        assert claimgraph.load(tmp_path).verified == {}


def test_a_conflicted_merge_loses_nothing_and_is_mended(tmp_path):
    root = repository(tmp_path, WITH_PAPER)
    for branch, quote in (("work", "Of 40 sleepers"), ("main", "of 41 others")):
        git(root, "switch", branch)
        verify(write_files(root, {f"notes/{branch}.md": note(quote=quote)}), "--write")
        commit(root)
    with pytest.raises(AssertionError):
        git(root, "merge", "work")
    (root / "fulltext/okoro.pdf").unlink()
    assert [code for code, _, _ in codes(claimgraph.load(root))] == ["bad-record"]
    verify(root, "--write")
    assert (len(claimgraph.load(root).verified), codes(claimgraph.load(root))) == (3, [])


def test_someones_own_verified_yml_is_left_alone(tmp_path):
    write_files(tmp_path, WITH_PAPER | {"verified.yml": "mine: true\n", "mkdocs.yml": "site_name: Old\n"})
    assert run(tmp_path, "check", "--strict").exit_code == 0
    assert "did not write this line" in run(tmp_path, "verify", "--write").stderr
    assert (tmp_path / "verified.yml").read_text() == "mine: true\n"


def test_diff_names_the_new_quotes_that_are_unchecked(tmp_path):
    root = repository(tmp_path, BASE)
    write_files(
        root, {"fulltext/okoro.pdf": PAPER, "notes/new.md": note(quotes=["Of 40 sleepers", "Made up"])}
    )
    assert [(each["text"], each["found"]) for each in diff(root)["quotes"]] == [
        ("Of 40 sleepers", False),
        ("Made up", False),
    ]
    verify(root, "new", "--write")
    unchecked, _, found = run(root, "diff").stdout.partition("Quotes recorded as found")
    assert "“Made up”" in unchecked and "“Of 40 sleepers”" in found and "p. 2" in found
    commit(root)
    assert diff(root, "HEAD") == {}


def test_exports_need_only_the_record(tmp_path):
    verify(write_files(tmp_path, WITH_PAPER), "--write")
    (tmp_path / "fulltext/okoro.pdf").unlink()
    graph = json.loads(run(tmp_path, "export", "--format", "json").stdout)
    jsonschema.validate(graph, json.loads(graph_schema()))
    (reading,) = next(edge["readings"] for edge in graph["edges"] if edge["relation"] == "cites")
    assert reading["verified"] == [{"what": "quote", "text": QUOTE, "page": 2}]
    assert "Quote found in the paper, p. 2" in run(tmp_path, "export", "--format", "markdown").stdout
    for name in ("graphml", "csv", "jsonld"):
        assert (
            run(
                tmp_path, "export", "--format", name, "-o", tmp_path.parent / f"{tmp_path.name}.{name}"
            ).exit_code
            == 0
        )


def test_a_quote_in_a_list_may_hold_a_colon_or_a_hash(make_base):
    quotes = "    quotes:\n    - Result: it rose\n    - In trial #2\n"
    text = f"---\nevidence:\n  - source: okoro\n{quotes}  - source: okoro\n---\n"
    first, second = make_base(BASE | {"notes/nap.md": text}).find("nap").evidence
    assert (first.all_quotes, second.source) == (("Result: it rose", "In trial #2"), "okoro")


def test_building_imports_nothing_for_papers(tmp_path):
    verify(write_files(tmp_path, WITH_PAPER), "--write")
    for command in ("--help", "build"):
        arguments = [sys.executable, "-X", "importtime", "-m", "claimgraph", "-C", tmp_path, command]
        imported = subprocess.run(arguments, capture_output=True, text=True, check=True).stderr
        assert "claimgraph.cli" in imported
        assert [name for name in ("claimgraph.papers", "pdfium", "defusedxml") if name in imported] == []


@pytest.mark.parametrize("settings", ["", "      notes: .\n"])
def test_the_folder_of_papers_is_never_published(tmp_path, settings):
    links = (
        "[[okoro.pdf]] ![[okoro.pdf]] [a](../fulltext/okoro.txt) ![[converted]] [[alias.pdf]] [[free.pdf]]"
    )
    files = {
        "mkdocs.yml": BASE["mkdocs.yml"] + settings,
        "notes/links.md": page(links),
        "notes/free.pdf": b"FREE",
        "sources/other.md": page(title="Other", fulltext="pdfs/other.pdf"),
        **dict.fromkeys(("fulltext/okoro.pdf", "fulltext/okoro.txt", "fulltext/converted.md"), "UNFREE"),
        "pdfs/other.pdf": "UNFREE",
    }
    root = write_files(tmp_path, BASE | files)
    (root / "notes/alias.pdf").symlink_to("../fulltext/okoro.pdf")
    assert run(root, "build").exit_code == 0
    site = read_files(root / "site").values()
    assert b"FREE" in site
    assert not any(b"UNFREE" in data or b"pdfs/other" in data for data in site)


def test_pages_say_which_quotes_were_found_and_follow_the_record(tmp_path):
    reading = {"quotes": [QUOTE, "Made up"], "figures": [{"what": "rise", "value": "12.5"}]}
    root = write_files(tmp_path, WITH_PAPER | {"notes/nap.md": note(**reading)})

    def marks():
        assert run(root, "build").exit_code == 0
        pages = ("notes/nap", "claims/naps", "questions/sleep")
        texts = [(root / "site" / address / "index.html").read_text(encoding="utf-8") for address in pages]
        return [re.findall(r'class="cg-checked"[^>]*>([^<]*)', text) for text in texts], texts[0]

    unchecked, found = "Quote not checked against the paper", "Quote found in the paper, p. 2"
    assert marks()[0] == [[unchecked, unchecked]] * 3
    verify(root, "--write")
    said, text = marks()
    assert said == [[found, unchecked, "The numbers occur in the paper, p. 2"], *[[found, unchecked]] * 2]
    assert "not that they bear out the note" in text
    (root / "verified.yml").unlink()
    assert marks()[0] == [[unchecked, unchecked]] * 3
