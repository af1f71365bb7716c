"""What renaming back could not work out by itself.

A name that had to be lengthened or quoted, or was typed in another letter case, leaves no trace of how it was. So
the few files where that happens are kept in the cache folder, until the item is renamed back.
"""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress

from claimgraph.diagnostics import ClaimgraphError
from claimgraph.editing.rename.snapshot import Move
from claimgraph.editing.transaction import Transaction
from claimgraph.settings import CACHE_FOLDER


def remember(plan: Transaction, move: Move, files: Mapping[str, tuple[bytes, bytes]]) -> None:
    """`files` has the bytes before and after the move, by the path after it."""
    record = {path: [_digest(after), before.decode("latin-1")] for path, (before, after) in files.items()}
    data, path = json.dumps(record, sort_keys=True).encode(), _record_path(move.back())
    if not record:
        return
    if plan.is_free(path):
        plan.create(path, data)
    else:
        plan.read(path)
        plan.replace(path, data)


def recall(plan: Transaction, move: Move) -> dict[str, tuple[str, bytes]] | None:
    """If this move undoes one on record: by path, the digest that a file must still have and its earlier bytes."""
    path = _record_path(move)
    if plan.is_free(path):
        return None
    with suppress(ClaimgraphError, ValueError, TypeError, AttributeError, RecursionError):
        data = plan.read(path)
        plan.delete(path)
        return {name: (digest, text.encode("latin-1")) for name, (digest, text) in json.loads(data).items()}
    return None


def is_unchanged(data: bytes, digest: str) -> bool:
    return _digest(data) == digest


def _record_path(move: Move) -> str:
    return f"{CACHE_FOLDER}/rename-{_digest(json.dumps([move.old.path, move.new.path]).encode())[:16]}.json"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
