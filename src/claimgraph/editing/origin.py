"""Where a new base's workflows get claimgraph from.

Never by bare name: the project is in no package index, where anyone could take the name.
"""

import json
import re
from importlib import metadata

from claimgraph.diagnostics import ClaimgraphError

EXAMPLE = "git+https://example.org/you/claimgraph.git@COMMIT"

# No user, password, port, query or IP address, and nothing that a shell would read.
_PUBLIC = re.compile(
    r"(?P<git>git\+)?https://(?:[a-z0-9-]+\.)+(?!(?:local|localhost|localdomain|internal|lan|corp|home|arpa)/)"
    r"[a-z][a-z0-9-]*(?P<path>/[\w./~+@%-]+)(?:#(?:subdirectory|sha256)=[\w./-]+)?",
    re.A | re.I,
)


def requirement(url: str) -> str:
    """What to give pip for the public address of a git repository or an archive."""
    match = _PUBLIC.fullmatch(url.strip())
    if not match:
        # The address is not repeated, as it may hold a password.
        raise ClaimgraphError(
            f"--install-from takes a public https address without credentials, like {EXAMPLE}."
        )
    is_archive = match["path"].endswith((".whl", ".tar.gz", ".zip"))
    return match[0] if match["git"] or is_archive else f"git+{match[0]}"


def installed_from() -> str:
    """The git address and commit of this installation if they look public, else ""."""
    try:
        record = json.loads(metadata.distribution("claimgraph").read_text("direct_url.json") or "{}")
        if record["vcs_info"]["vcs"] != "git":
            return ""
        folder = f"#subdirectory={record['subdirectory']}" if record.get("subdirectory") else ""
        return requirement(f"git+{record['url']}@{record['vcs_info']['commit_id']}{folder}")
    except (metadata.PackageNotFoundError, ClaimgraphError, KeyError, TypeError, ValueError):
        return ""
