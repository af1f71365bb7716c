"""Readers for `load` that give the same results as the plain one, sooner."""

import time
import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Generic, TypeVar

import msgspec
from msgspec import Struct

from claimgraph.reading.files import BaseFile
from claimgraph.reading.parsed_files import ParsedFile, parsing, read_files
from claimgraph.reading.text import UnusableFileError, read_bytes
from claimgraph.reading.tree import FileTree, Folder
from claimgraph.runtime.cache import Cache, code_version, digest
from claimgraph.runtime.progress import with_progress
from claimgraph.runtime.steps import Steps, in_step
from claimgraph.runtime.workers import run_tasks, worker_count

D = TypeVar("D")

_FILES_IN_A_SHARD = 256
_PARSING_TO_READING = 10  # how many times longer it takes. Most files of a cached shard are only read.
# A command that only reads leaves the folder of a base with fewer files and fewer bytes untouched.
_WORTH_CACHING = 500
_BYTES_WORTH_CACHING = 500_000
_SETTLED_NS = 2_000_000_000  # A file changed more recently could change again within its clock's tick.


class _Shard(Struct, Generic[D], array_like=True):
    stamps: bytes  # a digest of the files' sizes and times, or empty if those cannot be trusted yet
    entries: list[tuple[bytes, D]]  # each file's digest and what it was parsed into


def read_quickly(tree: FileTree, files: Sequence[BaseFile], *, remember: bool = True) -> list[ParsedFile]:
    """Parses a folder's files in workers, and only those whose content has not been parsed before."""
    # A power of two, so that adding a file seldom moves the others to other shards.
    count = 1 << (len(files) // _FILES_IN_A_SHARD).bit_length()
    shards = defaultdict(list)
    for file in files:
        shards[f"files-{zlib.crc32(file.path.encode()) % count}"].append(file)
    code_version()  # worked out once, before the workers fork
    decode, cache = msgspec.msgpack.Decoder(_Shard[ParsedFile]).decode, Cache(tree.root)
    read, touched, work = {}, [], 0
    for name, shard in shards.items():
        data = cache.read(name)
        stamps = data and _settled_stamps(tree, shard)
        if data and stamps and (stored := decode(data)).stamps == stamps:
            read[name] = stored
        else:
            touched.append((name, shard))
            work += len(shard) // _PARSING_TO_READING if data else len(shard)
    shared = (tree, remember and _is_large(tree, files))
    results = run_tasks(_read_shard, shared, touched, worker_count(work))
    for data, (name, _) in zip(with_progress(results, len(touched), "Reading"), touched, strict=True):
        read[name] = decode(data)
    by_path = {
        file.path: parsed
        for name, shard in shards.items()
        for file, (_, parsed) in zip(shard, read[name].entries, strict=True)
    }
    return [by_path[file.path] for file in files]


def _is_large(tree: FileTree, files: Sequence[BaseFile]) -> bool:
    stamps = (Folder(tree.root).stamp(file.path) for file in files)
    return len(files) >= _WORTH_CACHING or sum(stamp[1] for stamp in stamps if stamp) >= _BYTES_WORTH_CACHING


def _settled_stamps(tree: FileTree, files: list[BaseFile]) -> bytes:
    stamps = [Folder(tree.root).stamp(file.path) for file in files]
    limit = time.time_ns() - _SETTLED_NS
    if all(stamp and max(stamp[2:]) < limit for stamp in stamps):
        return digest(msgspec.msgpack.encode(files), repr(stamps).encode())
    return b""


def _read_shard(shared: tuple[FileTree, bool], task: tuple[str, list[BaseFile]]) -> bytes:
    (tree, remember), (name, files) = shared, task
    cache, stamps = Cache(tree.root), _settled_stamps(tree, files)
    stored = cache.read(name)
    known = dict(msgspec.msgpack.decode(stored, type=_Shard[msgspec.Raw]).entries) if stored else {}
    entries = list(in_step(_read_file(tree, file, known) for file in files))
    all_opened = all(key for key, _ in entries)  # A failure to open a file may pass.
    data = msgspec.msgpack.encode(_Shard(stamps if all_opened else b"", entries))
    if remember and data != stored:
        cache.write(name, data)
    return data


def _read_file(
    tree: FileTree, file: BaseFile, known: dict[bytes, msgspec.Raw]
) -> Steps[tuple[bytes, ParsedFile | msgspec.Raw]]:
    try:
        content = read_bytes(tree, file.path, file.limit)
    except UnusableFileError as error:
        return b"", ParsedFile((), (error.diagnostic,))
    key = digest(msgspec.msgpack.encode(file), content)
    yield
    return key, known[key] if key in known else (yield from parsing(file, content))


class RememberingReader:
    """For a process that loads one base again and again: parses only the files that were touched."""

    def __init__(self) -> None:
        self._parsed: dict[tuple[object, ...], ParsedFile] = {}

    def __call__(self, tree: FileTree, files: Sequence[BaseFile]) -> list[ParsedFile]:
        keys = {file: (file, *tree.stamp(file.path)) for file in files}
        changed = [file for file in files if keys[file] not in self._parsed]
        if len(changed) >= _WORTH_CACHING:
            changed = list(files)
        read = read_quickly if len(changed) == len(files) else read_files
        fresh = {keys[file]: parsed for file, parsed in zip(changed, read(tree, changed), strict=True)}
        self._parsed = {key: fresh.get(key) or self._parsed[key] for key in keys.values()}
        return list(self._parsed.values())
