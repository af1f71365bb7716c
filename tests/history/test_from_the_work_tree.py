"""The history reuses what the work tree's base has parsed and linked. Its steps must not depend on that base."""

import pytest

from claimgraph.base import load
from claimgraph.changes.commit import CommitTree
from claimgraph.changes.git import Git
from claimgraph.changes.history import read_history
from claimgraph.changes.loading import CommitReader
from claimgraph.linking import relinking
from claimgraph.reading import parsed_files
from claimgraph.reading.files import BaseFile
from support.bases import page, write_files
from support.repositories import SMALL_BASE, commit, edit, repository

THIRD = {"notes/third.md": page(finding="No change.", evidence="10.5555/three", contradicts="recall")}
DRAFT = {"notes/draft.md": page(draft=True, evidence="10.5555/four", contradicts="recall")}


@pytest.fixture
def root(tmp_path):
    commit(repository(tmp_path, SMALL_BASE | DRAFT), THIRD)
    return tmp_path


def test_only_what_differs_from_the_work_tree_is_parsed_and_linked(root, monkeypatch):
    edit(root / "notes/third.md", "No change.", "Not committed.")
    base, parsed, linked = load(root), [], []
    parse_file, resolve = parsed_files.parse_file, relinking.resolve

    def parsing(file, data):
        parsed.append(file.path)
        return parse_file(file, data)

    def resolving(names, items, *rest):
        linked.extend(item.id for item in items)
        return resolve(names, items, *rest)

    monkeypatch.setattr(parsed_files, "parse_file", parsing)
    monkeypatch.setattr(relinking, "resolve", resolving)
    latest, _ = read_history(base).steps
    assert [(each.before, each.after) for each in latest.claims] == [("several-for", "contested")]
    assert (parsed, linked) == (["notes/third.md"], ["notes/third"])


@pytest.mark.parametrize(
    "files",
    [
        {"sources/three.md": page(title="Study three", doi="10.5555/three", integrity="retracted")},
        {"claims/old/recall.md": page(title="A namesake"), "claims/recall.md": "---\na: [\n---\n"},
        {"mkdocs.yml": "site_name: A\nplugins: [claimgraph: {format: 2, exclude: [sources/]}]\n"},
        {path: text.replace("\n", "\r\n").encode() for path, text in SMALL_BASE.items()},
    ],
)
@pytest.mark.parametrize("drafts", [False, True])
def test_uncommitted_changes_and_drafts_change_no_step(root, files, drafts):
    clean = read_history(load(root))
    assert read_history(load(write_files(root, files), drafts=drafts)) == clean


def test_a_file_that_is_saved_and_committed_after_loading_is_read_from_the_commit(root):
    base = load(root)
    edit(root / "notes/third.md", "contradicts", "supports")
    commit(root)
    latest = read_history(base).steps[0]
    assert [(each.before, each.after) for each in latest.claims] == [("contested", "several-for")]


def test_earlier_versions_of_a_file_are_not_kept(root):
    repo = Git(root)
    reader, file = CommitReader(load(root)), BaseFile("notes/first.md", "note", "notes/first")
    for finding in ("One.", "Two."):
        commit(root, {file.path: page(finding=finding)})
    with repo.blobs() as read_blob:
        one, again, two, back = (
            next(reader(CommitTree(root, repo, name, read_blob), [file]))
            for name in ("HEAD~", "HEAD~", "HEAD", "HEAD~")
        )
    assert [each.items[0].finding for each in (one, two, back)] == ["One.", "Two.", "One."]
    assert again is one and back is not one
