import os
import subprocess
import sys

import pytest

from support.bases import codes, page, run, write_files


def settings(text):
    return "site_name: Test\nplugins:\n  - claimgraph:\n" + "".join(
        f"      {line}\n" for line in text.splitlines()
    )


def test_a_vault_is_read_in_place(make_base):
    base = make_base(
        {
            "mkdocs.yml": settings("notes: .\nexclude: [templates/, '*.excalidraw.md']"),
            **dict.fromkeys(("README.md", "deep/a.md", "claims/c.md", "docs/manual.md", "site/old.md"), ""),
            **dict.fromkeys(
                (".obsidian/x.md", "templates/t.md", "deep/b.excalidraw.md", "node_modules/m/x.md"), ""
            ),
        }
    )
    assert list(base.items) == ["claims/c", "notes/README", "notes/deep/a"]


def test_ids_keep_the_default_folder_names(make_base):
    base = make_base(
        {"mkdocs.yml": settings("notes: Zettel"), "Zettel/a.md": "[b](b.md) [[Zettel/b]]", "Zettel/b.md": ""}
    )
    assert (list(base.items), codes(base)) == (["notes/a", "notes/b"], [])


@pytest.mark.parametrize(
    ("text", "code", "hint"),
    [
        ("notes: ../elsewhere", "bad-value", "Name a folder inside it"),
        ("notes: missing", "bad-value", "Create it"),
        ("claims: notes", "bad-value", "folder of its own"),
        ("exlude: [a]", "unknown-key", "Did you mean `exclude`?"),
        ("checks: {broken-links: off}", "bad-value", "Did you mean `broken-link`?"),
        ("checks: {broken-link: loud}", "bad-value", "error, warning, notice, off"),
        ("exports: [grahpml]", "bad-value", "Did you mean `graphml`?"),
        ("license: a: b", "unreadable", "quotes"),
    ],
)
def test_bad_settings_are_reported_with_their_line(make_base, text, code, hint):
    (found,) = make_base({"mkdocs.yml": settings(text), "notes/a.md": ""}).diagnostics
    assert (found.code, found.path, found.line) == (code, "mkdocs.yml", 4)
    assert hint in found.hint


def test_mkdocs_own_yaml_is_understood(make_base, monkeypatch):
    monkeypatch.setenv("REVIEW_URL", "https://example.org/lab")
    config = "INHERIT: common.yml\nsite_url: !ENV [REVIEW_URL, '']\nextra: {f: !!python/name:os.getcwd ''}\n"
    base = make_base({"mkdocs.yml": config, "common.yml": settings("license: CC0-1.0")})
    assert (base.settings.site_url, base.settings.license, codes(base)) == (
        "https://example.org/lab/",
        "CC0-1.0",
        [],
    )


def test_links_out_of_the_base_are_not_followed(tmp_path):
    write_files(tmp_path, {"outside/secret.md": "Secret.", "base/notes/a.md": "[s](../../outside/secret.md)"})
    (tmp_path / "base/notes/file.md").symlink_to(tmp_path / "outside/secret.md")
    (tmp_path / "base/notes/folder").symlink_to(tmp_path / "outside")
    (tmp_path / "base/claims").symlink_to(tmp_path / "outside")
    output = run(tmp_path / "base", "check").stdout
    assert (output.count("[unreadable]"), output.count("[broken-link]")) == (3, 1)
    assert "Checked 1 item:" in output


def test_an_oversized_note_drops_only_itself(make_base):
    base = make_base({"notes/big.md": "x" * 5_000_001, "notes/a.md": page(title="A")})
    assert (codes(base), list(base.items)) == ([("too-large", "notes/big.md", 1)], ["notes/a"])


def test_wrong_usage_and_a_folder_that_is_no_base(tmp_path):
    typo = run(tmp_path, "chekc")
    assert (typo.exit_code, "Did you mean 'check'?" in typo.stderr) == (2, True)
    empty = run(tmp_path, "check")
    assert (empty.exit_code, "claimgraph init" in empty.stderr) == (1, True)


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "claimgraph", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in result.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {
        "mkdocs",
        "yaml",
        "markdown_it",
        "networkx",
        "numpy",
        "jinja2",
        "httpx",
        "rich",
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("theme:\n\tname: a\n", "tab"),
        ("a:\xa0b\nc: d\n", "no-break space"),
        ("```yaml\na: b\n```\n", "code fence"),
    ],
)
def test_an_invisible_fault_in_the_settings_is_named(make_base, text, cause):
    (found,) = make_base({"mkdocs.yml": text}).diagnostics
    assert cause in found.message


def test_names_are_utf_8_even_in_an_ascii_locale(tmp_path):
    write_files(tmp_path, {"notes/Ünï.md": "[[gône]]"})
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    result = subprocess.run(
        [sys.executable, "-m", "claimgraph", "check"], cwd=tmp_path, env=environment, capture_output=True
    )
    assert result.stdout.decode().startswith(
        "notes/Ünï.md:1: warning [broken-link] No item is called `gône`."
    )
