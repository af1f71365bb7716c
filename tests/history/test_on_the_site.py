"""The setting, what a site says when history is missing, and that its pages stay small and up to date."""

import shutil
import subprocess
import sys

import feedparser
import msgspec
import pytest

from claimgraph import load
from claimgraph.pages.history.told import told
from support.bases import page, read_files, write_files
from support.page_checks import dead_links
from support.repositories import commit, edit, git
from support.site_cases import every_page, said
from support.sites import build_site
from support.stories import SITE_URL, begin, command, study, tell_story


def text(root, path):
    return (root / "site" / path).read_text(encoding="utf-8")


def test_it_is_off_unless_set_and_the_feed_needs_an_address(tmp_path):
    root = begin(tmp_path)
    edit(root / "mkdocs.yml", f"site_url: {SITE_URL}\n", "")
    assert list(read_files(build_site(root, root / "site", "--strict") / "changes")) == [
        "2026-03--1/index.html",
        "index.html",
    ]
    assert 'href="../changes/"' in text(root, "gaps/index.html")
    assert "feed" not in text(root, "changes/index.html") + text(root, "index.html")
    edit(root / "mkdocs.yml", "history: true", "")
    assert not (build_site(root, root / "site") / "changes").exists()
    assert "History" not in text(root, "questions/naps/index.html")
    assert "changes/" not in text(root, "index.html")


@pytest.mark.parametrize("path", ["docs/changes.md", "docs/changes/index.md"])
def test_a_page_of_the_bases_own_keeps_its_address(tmp_path, path):
    root = begin(tmp_path, {path: "# Our news\n\nWe moved house."})
    site = build_site(root, root / "site", "--strict")
    assert "We moved house." in text(root, "changes/index.html")
    assert "The question was added" in text(root, "changes/evidence/index.html")
    assert feedparser.parse(site / "changes/feed.xml").feed.link == f"{SITE_URL}changes/evidence/"
    assert {page for page, _ in dead_links(site)} <= {"/404.html"}  # whose links start with `site_url`


def no_repository(root, monkeypatch):
    shutil.rmtree(root / ".git")


def no_commit(root, monkeypatch):
    git(root, "switch", "--quiet", "--create", "spare")
    git(root, "update-ref", "-d", "HEAD")


def no_git(root, monkeypatch):
    monkeypatch.setenv("PATH", str(root))


def shallow(root, monkeypatch):
    (root / ".git/shallow").write_text(git(root, "rev-parse", "HEAD~1") + "\n")


def bounded(root, monkeypatch):
    edit(root / "mkdocs.yml", "history: true", "history: true\n      history_commits: 1")


@pytest.mark.parametrize(
    ("cause", "fact", "cure"),
    [
        (no_repository, "could not be read from git", "git init"),
        (no_commit, "has not been committed", "Commit it."),
        (no_git, "could not be read from git", "Install it."),
        (shallow, "Changes up to 1 March 2026 are missing", "fetch-depth: 0"),
        (bounded, "only the latest commits are read", "history_commits"),
    ],
)
def test_the_site_builds_and_says_what_is_missing(tmp_path, monkeypatch, cause, fact, cure):
    root = tmp_path / "base"
    git(write_files(root, {"README.md": ""}), "init", "--initial-branch", "main")
    commit(root)
    commit(begin(root), study("Cole", contradicts="recall"))
    cause(root, monkeypatch)
    assert cure in command(root, "build", "--strict").stderr
    for path in ("changes/index.html", "changes/feed.xml", "questions/naps/index.html"):
        assert fact in text(root, path) and cure not in text(root, path)
        assert "The question was added" not in text(root, path)
    assert not feedparser.parse(root / "site/changes/feed.xml").bozo


def test_a_large_change_is_cut_and_says_so(tmp_path):
    root, files = begin(tmp_path), {}
    for n in range(50):
        files[f"claims/c{n}.md"] = page(title=f"Claim {n}", answers="naps")
        files[f"questions/q{n}.md"] = page(title=f"Question {n}?")
    edit(root / "notes/on-bell.md", "supports", "contradicts")
    edit(root / "questions/naps.md", "Yes, they do.", "Perhaps.")
    commit(root, files)
    pages = every_page(load(root))
    assert "39 more questions changed." in said(pages["changes/"])
    summary = "50 questions added, 1 study changed, 50 claims added, 1 standing changed, 1 answer changed"
    assert f"{summary}, across 51 questions" in said(pages[""])
    for address, hidden in (("changes/", 47), ("questions/naps/", 11)):
        words = said(pages[address])
        assert f"Not shown: {hidden} more changes to claims." in words
        assert "from Several teams for to Contested" in words and "The answer was revised." in words


def test_what_a_build_hashes_of_a_large_commit_grows_no_faster_than_the_commit(tmp_path):
    def size(questions):
        files = {f"questions/q{n}.md": page(title=f"Question {n}?", answer="Yes.") for n in range(questions)}
        return len(msgspec.msgpack.encode(told(load(begin(tmp_path / str(questions), files)))))

    assert size(80) < 2.2 * size(40)


def test_a_change_stays_on_the_page_of_its_month(tmp_path):
    root = begin(tmp_path)
    for n in range(52):
        commit(root, {"questions/other.md": page(answer=f"Take {n}.")}, day="2026-04-02")
    site = build_site(root, root / "site")
    links = [
        entry.link.removeprefix(SITE_URL) for entry in feedparser.parse(site / "changes/feed.xml").entries
    ]
    assert [link.partition("#")[0] for link in links] == ["changes/2026-04--2/"] * 2 + [
        "changes/2026-04--1/"
    ] * 48
    before = read_files(site / "changes")
    commit(root, study("Cole", contradicts="recall"), day="2026-04-03")
    after = read_files(build_site(root, site) / "changes")
    assert after["2026-03--1/index.html"] == before["2026-03--1/index.html"]
    for address, anchor in (link.split("#") for link in links):
        assert f'id="{anchor}"' in text(root, f"{address}index.html")
    words = said(every_page(load(root))["changes/"], "months")
    assert words == "By month Only the latest 50 changes are above. April 2026 53 March 2026 1"


def test_a_build_after_any_change_to_the_history_equals_a_cold_one(tmp_path, monkeypatch):
    root = tell_story(tmp_path / "base")
    steps = [
        lambda: write_files(root, study("Fox", contradicts="memory")),
        lambda: commit(root),  # No file changes in these three.
        lambda: git(root, "commit", "--amend", "--no-edit", day="2026-04-01"),
        lambda: (root / ".git/shallow").write_text(git(root, "rev-parse", "HEAD~2") + "\n"),
        (root / ".git/shallow").unlink,
        lambda: edit(root / "sources/cole2020.md", "title:", "draft: true\ntitle:"),
        lambda: edit(root / "sources/bell.md", "A. Bell", "A. Bello"),
    ]
    before = read_files(build_site(root, root / "site"))
    for number, step in enumerate(steps):
        step()
        built = read_files(build_site(root, root / "site"))
        with monkeypatch.context() as patch:
            patch.setenv("CLAIMGRAPH_NO_CACHE", "1")
            cold = read_files(build_site(root, tmp_path / f"cold{number}"))
        assert [path for path in built.keys() | cold.keys() if built.get(path) != cold.get(path)] == []
        assert built["questions/napping/index.html"] != before["questions/napping/index.html"]
        before = built


def test_a_commit_that_changes_no_evidence_changes_no_page_of_an_item_or_of_the_history(tmp_path):
    root = begin(tmp_path)
    before = read_files(build_site(root, root / "site"))
    commit(root, {"README.md": "Hello."})
    after = read_files(build_site(root, root / "site"))
    assert {path for path in after if path.endswith((".html", ".xml")) and after[path] != before[path]} == {
        "data/index.html"
    }


@pytest.mark.parametrize("longest_run", [250, 1], ids=["in the background", "in workers"])
def test_the_site_is_the_same_when_other_processes_read_the_history(tmp_path, monkeypatch, longest_run):
    root = begin(tmp_path / "base")
    commit(root, study("Eng", contradicts="recall"))
    script = (
        f"from claimgraph.changes import history; history._LONGEST_RUN = {longest_run};"
        "from claimgraph.cli.main import main; main()"
    )
    monkeypatch.setenv("CLAIMGRAPH_NO_CACHE", "1")
    monkeypatch.setenv("CLAIMGRAPH_WORKERS", "2")
    subprocess.run([sys.executable, "-c", script, "-C", root, "build"], check=True, capture_output=True)
    site = read_files(root / "site")
    assert b"New since review" in site["questions/naps/index.html"]
    assert b"Eng 2020" in site["changes/index.html"]
    monkeypatch.setenv("CLAIMGRAPH_WORKERS", "1")
    assert site == read_files(build_site(root, tmp_path / "alone"))
