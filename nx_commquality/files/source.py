"""From a path to text, and errors that say where."""

from __future__ import annotations

import codecs
import gzip
import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from ..extras import needs_full_extra
from ..model.errors import InvalidCommunities

PathLike: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 2 * 2**30
CHUNK = 2**24


@dataclass(frozen=True)
class Source:
    """A file that is being read."""

    path: Path

    @property
    def name(self) -> str:
        """The file's name, in lower case and without .gz."""
        return self.path.name.lower().removesuffix(".gz")

    def error(self, message: str, line: int | None = None) -> InvalidCommunities:
        """Make an error that names the file, and the line where there is one."""
        return InvalidCommunities(f"{self.path}{f', line {line}' if line else ''}: {message}")

    def read_bytes(self) -> bytearray:
        """Read the file, unpacked if it is gzipped."""
        too_large = self.error(
            f"The file holds over {MAX_BYTES / 2**30:g} GiB, which is the limit."
        )
        data = bytearray()
        with self.path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > MAX_BYTES:
                raise too_large
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            try:
                while chunk := stream.read(CHUNK):
                    data += chunk
                    if len(data) > MAX_BYTES:
                        data.clear()
                        raise too_large
            except (EOFError, zlib.error, gzip.BadGzipFile) as error:
                raise self.error(f"The gzip data is damaged ({error}).") from None
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise self.error("This is a workbook or a zip archive. Save it as CSV, or unpack it.")
        if data.startswith((b"\x80\x04\x95", b"\x80\x05\x95", b"\x93NUMPY")):
            raise self.error("This is a pickle or a .npy file. Load it in Python, and pass that.")
        return data

    def decode(self, data: bytearray, encoding: str | None) -> str:
        """Return the text, with plain line ends. A byte-order mark beats `encoding`."""
        with needs_full_extra():
            import webencodings

        encoding = encoding or "utf-8"
        try:
            "".encode(encoding)
        except LookupError:
            raise ValueError(f"Unknown encoding {encoding!r}. Try cp1252 or latin-1.") from None
        remedy = "Name its encoding with encoding= (--encoding), such as cp1252."
        try:
            named = webencodings.Encoding(encoding, codecs.lookup(encoding))
            text: str = webencodings.decode(bytes(data), named, errors="strict")[0]
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.error(f"The text is not {error.encoding}. {remedy}", line) from None
        if "\0" in text:
            raise self.error(f"The file is binary, or UTF-16 with no byte-order mark. {remedy}")
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        # Joined files repeat the mark, and DOS ended a file with Ctrl-Z.
        return text.replace("\ufeff", "").removesuffix("\x1a")
