"""Two builds of one site never mix."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from claimgraph.publishing.lock import sole_build
from claimgraph.publishing.staging import Stage
from support.bases import page, read_files, write_files
from support.sites import build_site

FILES = {
    "mkdocs.yml": "site_name: T\nplugins: [claimgraph]",
    "docs/index.md": "",
    "notes/n.md": page(title="Old"),
}
PAUSED_BUILD = """
from claimgraph.cli.main import main
from claimgraph.publishing.staging import Stage
commit = Stage.commit
Stage.commit = lambda *arguments: (print("staged", flush=True), input(), commit(*arguments))
main()
"""


def start(base, *arguments):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, *arguments, "build"], cwd=base, text=True, **pipes)


@pytest.mark.parametrize("program", ["claimgraph", "mkdocs"])
def test_the_second_build_waits_and_then_reads_the_base(tmp_path, program):
    base = write_files(tmp_path / "base", FILES)
    build_site(base, base / "site")
    with start(base, "-c", PAUSED_BUILD) as first:
        assert first.stdout.readline() == "staged\n"
        with start(base, "-m", program) as second:
            waited = "Waiting for another build" in second.stderr.readline()
            write_files(base, {"notes/n.md": page(title="New")})
            first.communicate("\n")
            second.communicate()
    assert (waited, first.returncode, second.returncode) == (True, 0, 0)
    assert not list(base.glob(".site*"))
    shutil.rmtree(base / ".claimgraph")
    assert read_files(base / "site") == read_files(build_site(base, tmp_path / "cold"))


def test_a_build_that_was_killed_holds_up_no_other(tmp_path):
    with start(write_files(tmp_path, FILES), "-c", PAUSED_BUILD) as build:
        assert build.stdout.readline() == "staged\n"
        build.kill()
    with sole_build(tmp_path / "site", pytest.fail):
        assert (tmp_path / ".site.claimgraph-lock").exists()


@pytest.mark.skipif(os.name == "nt", reason="needs SIGHUP")
def test_a_closed_terminal_leaves_the_last_site(tmp_path, monkeypatch):
    site = write_files(tmp_path / "site", {"a.html": "Old."})
    stage, rename = Stage(site), os.rename
    write_files(stage.new, {"a.html": "New."})
    monkeypatch.setattr(os, "rename", lambda *paths: (rename(*paths), signal.raise_signal(signal.SIGHUP)))
    previous = signal.signal(signal.SIGHUP, lambda *_: None)
    try:
        with pytest.raises(KeyboardInterrupt):
            stage.commit({"a.html"})
    finally:
        signal.signal(signal.SIGHUP, previous)
    assert read_files(site) == {"a.html": b"Old."}
