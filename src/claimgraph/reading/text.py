"""Bytes to text, without guessing."""

import codecs
from pathlib import Path

from claimgraph.diagnostics import Diagnostic, problem

NOTE_LIMIT = 5_000_000
BIBLIOGRAPHY_LIMIT = 200_000_000

# UTF-32 first, since its little-endian mark starts like UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


class UnusableFileError(Exception):
    """A file of which nothing can be kept."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic


def read_bytes(root: Path, path: str, limit: int) -> bytes:
    try:
        with (root / path).open("rb") as file:
            size = file.seek(0, 2)
            file.seek(0)
            data = file.read() if size <= limit else None
    except OSError as error:
        message = f"The file cannot be opened: {error.strerror}."
        hint = "Check that it exists and that you may read it."
        raise UnusableFileError(problem("unreadable", path, 1, message, hint)) from error
    if data is None:
        message = f"The file has {size:,} bytes, and the limit is {limit // 1_000_000} MB."
        hint = "Split it, or list it under `exclude` in mkdocs.yml."
        raise UnusableFileError(problem("too-large", path, 1, message, hint))
    return data


def encoding_of(data: bytes) -> str:
    """A codec that keeps the byte-order mark as a character, so that an edit can write it back."""
    return next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")


def decode(data: bytes, path: str) -> str:
    """The text, without byte-order mark and with "\\n" line ends."""
    encoding = encoding_of(data)
    hint = "Save the file as UTF-8."
    if encoding == "utf-8" and data.count(b"\0", 0, 200) * 8 > len(data[:200]):
        message = "The file looks like UTF-16 without a byte-order mark, or is not text."
        raise UnusableFileError(problem("unreadable", path, 1, message, hint))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        guess = "; it may be Windows-1252 or another legacy encoding" if encoding == "utf-8" else ""
        message = f"The file is not valid {encoding.upper()} (byte 0x{data[error.start]:02X}){guess}."
        raise UnusableFileError(problem("unreadable", path, line, message, hint)) from error
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
