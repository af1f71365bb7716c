"""The order of docs/architecture.md."""

import ast

from support.bases import REPOSITORY

LAYERS = [
    {"__init__", "__main__"},
    {"cli"},
    {"mkdocs_claimgraph"},
    {"publishing"},
    {"pages", "editing", "changes"},
    {"exports", "search", "services"},
    {"layout"},
    {"base", "graph", "memo"},
    {"checks"},
    {"evidence"},
    {"linking"},
    {"reading"},
]


def depth(part):
    return next((index for index, layer in enumerate(LAYERS) if part in layer), len(LAYERS))


def imports():
    """Pairs of the part that a file belongs to and a module that it imports."""
    for top in (REPOSITORY / "src/claimgraph", REPOSITORY / "site_plugins"):
        for path in top.rglob("*.py"):
            part = path.relative_to(top).parts[0].removesuffix(".py")
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                if isinstance(node, ast.Import | ast.ImportFrom):
                    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                    yield from ((part, prefix + alias.name) for alias in node.names)


def test_imports_point_down():
    pairs = {
        (part, module.removeprefix("claimgraph.").partition(".")[0])
        for part, module in imports()
        if module.startswith(("claimgraph.", "mkdocs_claimgraph."))
    }
    assert ("cli", "base") in pairs
    assert {(part, used) for part, used in pairs if depth(used) < depth(part)} == set()


def test_only_the_plugin_imports_mkdocs():
    assert {part for part, module in imports() if module.partition(".")[0] == "mkdocs"} == {
        "mkdocs_claimgraph"
    }
