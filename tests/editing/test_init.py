import json
import re
import subprocess
import sys
import zipfile
from importlib import metadata

import pytest

import claimgraph
from claimgraph.editing.init import starter_files
from support.bases import REPOSITORY, read_files, run, write_files
from support.repositories import edit, git, repository

COMMIT = "0123456789abcdef0123456789abcdef01234567"


def test_a_new_base_is_clean_builds_both_ways_and_leaves_git_clean(tmp_path):
    assert run(tmp_path, "init", "new/my-review: #1").exit_code == 0
    root = repository(tmp_path / "new/my-review: #1", {})
    base = claimgraph.load(root)
    assert (base.settings.name, base.diagnostics) == ("My review: #1", ())
    assert all("Example" in item.title for item in base.items.values())
    built = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--strict"], cwd=root, capture_output=True
    )
    assert built.returncode == 0, built.stderr.decode()
    assert (root / "site/questions/example-question/index.html").is_file()
    assert run(root, "build", "--strict").exit_code == 0
    assert git(root, "status", "--porcelain") == ""


def test_what_the_examples_suggest_works(tmp_path):
    run(tmp_path, "init", ".")
    assert claimgraph.load(tmp_path).standing("example-claim").name == "contested"
    edit(tmp_path / "notes/example-note-against.md", "contradicts", "supports")
    assert claimgraph.load(tmp_path).standing("example-claim").name == "several-for"
    note = re.search(
        r"(?s)```markdown\n(.*?)```", (tmp_path / "CONTRIBUTING.md").read_text(encoding="utf-8")
    )[1]
    write_files(tmp_path, {"notes/mine.md": note})
    assert run(tmp_path, "check", "--strict").exit_code == 0
    settings = tmp_path / "mkdocs.yml"
    settings.write_text(re.sub(r"(?m)^( *)# ", r"\1", settings.read_text()))
    base = claimgraph.load(tmp_path)
    assert (base.settings.license, base.settings.folders["note"], base.errors) == ("CC-BY-4.0", ".", ())


def test_an_existing_folder_keeps_its_files_and_gets_no_examples(tmp_path):
    mine = {"readme.md": b"Mine", "mkdocs.yaml": b"site_name: Mine", "notes/a.md": b"A", "docs/x.md": b""}
    write_files(tmp_path, mine | {".gitignore": "*.tmp\r\nsite"})
    said = run(tmp_path, "init", ".").stdout
    files = read_files(tmp_path)
    assert files.items() >= mine.items()
    assert files[".gitignore"] == b"*.tmp\r\nsite\r\n.claimgraph/\r\n"
    assert not [
        path for path in files if "example" in path or path in ("README.md", "mkdocs.yml", "docs/about.md")
    ]
    assert "Add `claimgraph` to `plugins` in mkdocs.yaml" in said
    assert (run(tmp_path, "init", ".").exit_code, read_files(tmp_path)) == (0, files)


def test_advice_for_a_vault_and_for_a_sub_folder(tmp_path):
    said = run(repository(tmp_path, {"lab/Idea.md": ""}), "init", "lab").stdout
    assert "set `notes: .`" in said
    assert "`-C lab/`" in said


def test_dry_runs_and_refusals_write_nothing(tmp_path):
    original = read_files(write_files(tmp_path, {"file": "", "blocked/notes": ""}))
    assert "Would create mkdocs.yml" in run(tmp_path, "init", "new", "--dry-run").stdout
    assert run(tmp_path, "init", "file").exit_code == run(tmp_path, "init", "blocked").exit_code == 1
    assert read_files(tmp_path) == original
    assert not (tmp_path / "new").exists()


def origin_in(root):
    return re.search(r"(?m)^origin='(.*)'$", (root / ".github/install.sh").read_text())[1]


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://example.org/a/claimgraph.git", f"git+https://example.org/a/claimgraph.git@{COMMIT}"),
        ("https://user:secret@example.org/a.git", ""),
        ("https://example.org/a.git?token=secret", ""),
        ("ssh://git@example.org/a.git", ""),
        ("file:///home/secret/claimgraph", ""),
        ("https://192.0.2.1/a.git", ""),
        ("https://git.internal/a.git", ""),
        ("https://localhost/a.git", ""),
    ],
)
def test_the_origin_is_taken_only_from_a_public_git_installation(tmp_path, monkeypatch, url, origin):
    record = {"url": url, "vcs_info": {"vcs": "git", "commit_id": COMMIT}}
    write_files(tmp_path, {"info/direct_url.json": json.dumps(record)})
    monkeypatch.setattr(metadata, "distribution", lambda name: metadata.PathDistribution(tmp_path / "info"))
    said = run(tmp_path, "init", "base").stdout
    assert origin_in(tmp_path / "base") == origin
    assert ("workflows will fail" in said) == (not origin)


def test_the_origin_can_be_given(tmp_path):
    for bad in ("claimgraph", "../claimgraph", "https://me:secret@example.org/a", "https://example.org/a'b"):
        result = run(tmp_path, "init", ".", "--install-from", bad)
        assert (result.exit_code, "secret" in result.stderr, read_files(tmp_path)) == (1, False, {})
    run(tmp_path, "init", "git", "--install-from", "https://example.org/a/b@v1")
    run(tmp_path, "init", "wheel", "--install-from", "https://example.org/a.whl")
    assert origin_in(tmp_path / "git") == "git+https://example.org/a/b@v1"
    assert origin_in(tmp_path / "wheel") == "https://example.org/a.whl"


def test_every_template_is_in_the_wheel(tmp_path):
    from hatchling.builders.wheel import WheelBuilder

    (wheel,) = WheelBuilder(str(REPOSITORY)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        shipped = {
            name.partition("/starter/")[2].replace("_github", ".github") for name in archive.namelist()
        }
    assert shipped >= starter_files("", "").keys() >= {"mkdocs.yml", ".github/workflows/check.yml"}


def test_the_old_address_of_a_renamed_example_still_leads_to_it(tmp_path):
    run(tmp_path, "init", ".")
    run(tmp_path, "rename", "example-claim", "mine")
    assert run(tmp_path, "build", "--strict").exit_code == 0
    assert "mine/" in (tmp_path / "site/claims/example-claim/index.html").read_text(encoding="utf-8")
