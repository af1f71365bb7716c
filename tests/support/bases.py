"""Small bases written inline, and the command line run on them."""

import json
import textwrap
from pathlib import Path

from click.testing import CliRunner

from claimgraph.cli.main import cli

REPOSITORY = Path(__file__).parents[2]


def page(body="", **fields):
    """A Markdown file. Values are written as JSON, which is also YAML."""
    lines = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items())
    return f"---\n{lines}---\n{textwrap.dedent(body)}"


def write_files(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return root


def read_files(root):
    """Every file below a folder, as {path: bytes}."""
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def run(root, *arguments, **options):
    """The result has exit_code, stdout and stderr."""
    result = CliRunner().invoke(
        cli, ["-C", str(root), *map(str, arguments)], catch_exceptions=False, **options
    )
    assert "failed unexpectedly" not in result.stderr, result.stderr
    return result


def codes(base):
    return [(diagnostic.code, diagnostic.path, diagnostic.line) for diagnostic in base.diagnostics]
