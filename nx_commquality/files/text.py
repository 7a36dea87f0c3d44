"""From a path to text, its comments, and errors that say where."""

from __future__ import annotations

import codecs
import gzip
import io
import os
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ..extras import needs_full_extra
from ..model.errors import InputError, InvalidCommunities, Option

PathLike: TypeAlias = str | os.PathLike[str]
Line: TypeAlias = tuple[int, str]  # with its number

MAX_BYTES = 2 * 2**30
CHUNK = 2**24
SAMPLE = 200  # the lines that show the separator and the header
AS_COMMENT = "If it is a title, start it with '# '."
SPREADSHEET_ERROR = re.compile(r"#(N/A|(DIV/0|REF|VALUE|NUM|NULL|SPILL)!|NAME\?)")
COMMENT = re.compile(rf'(?m)^[ \t,;]*"?(?!{SPREADSHEET_ERROR.pattern})[#%].*')
_GZIP_ERRORS = EOFError, zlib.error, gzip.BadGzipFile
_WORD_AFTER_MARK = re.compile(r'[ \t,;]*"?[#%](?!module )[^\W_]')


class Source(NamedTuple):
    """A file that is being read."""

    path: Path

    @property
    def name(self) -> str:
        """The file's name, in lower case and without .gz."""
        return self.path.name.lower().removesuffix(".gz")

    def error(self, cause: str, *remedy: str | Option, line: Any = None) -> InvalidCommunities:
        """Make an error that names the file, and the line where there is one."""
        where = f"{self.path}, line {line}" if line else str(self.path)
        return InvalidCommunities(cause, *remedy, where=where)

    def read_bytes(self) -> bytes:
        """Read the file, unpacked if it is gzipped."""
        chunks: list[bytes] = []
        with self.path.open("rb") as file, self.parsing("gzip data", _GZIP_ERRORS):
            self._check_size(os.fstat(file.fileno()).st_size)
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            while chunk := stream.read(CHUNK):
                self._check_size(len(chunks) * CHUNK + len(chunk))
                chunks.append(chunk)
        return b"".join(chunks)

    def archive(self, data: bytes) -> io.BytesIO:
        """Return a zip archive as a stream, if it is within the limit once unpacked."""
        from zipfile import ZipFile

        self._check_size(sum(entry.file_size for entry in ZipFile(io.BytesIO(data)).filelist))
        return io.BytesIO(data)

    def decode(self, data: bytes, encoding: str | None) -> str:
        """Return the text, with plain line ends. A byte-order mark beats `encoding`."""
        with needs_full_extra():
            import webencodings

        encoding = encoding or "utf-8"
        try:
            "".encode(encoding)
        except LookupError:
            raise ValueError(f"Unknown encoding {encoding!r}. Try cp1252 or latin-1.") from None
        remedy = "Name its encoding with ", Option("encoding"), ", such as cp1252 or utf-16-le."
        try:
            named = webencodings.Encoding(encoding, codecs.lookup(encoding))
            text: str = webencodings.decode(data, named, errors="strict")[0]
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise self.error(f"The text is not {error.encoding}.", *remedy, line=line) from None
        if "\0" in text:
            raise self.error("The file is binary, or UTF-16 with no byte-order mark.", *remedy)
        if "\r" in text:
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        # Joined files repeat the mark, and DOS ended a file with Ctrl-Z.
        return text.replace("\ufeff", "").removesuffix("\x1a")

    @contextmanager
    def parsing(self, what: str, errors: Any = Exception) -> Iterator[None]:
        """Wrap a library's reader, which raises whatever the damage leads to."""
        try:
            yield
        except RecursionError:
            raise self.error("The file is nested too deeply.") from None
        except InputError as error:
            error.where = error.where or str(self.path)
            raise
        except errors as error:
            message = " ".join(str(error).split())[:200]
            place = re.search(r"(?i)(?:at \(|line )(\d+)", message)
            cause = f"The {what} cannot be read, and may be damaged: {message}"
            raise self.error(cause, line=place and place[1]) from None

    def _check_size(self, size: int) -> None:
        if size > MAX_BYTES:
            raise self.error(f"The file holds over {MAX_BYTES / 2**30:g} GiB, which is the limit.")


def strip_comments(text: str, is_data: Callable[[re.Match[str]], bool] | None = None) -> str:
    """Blank the lines that start with # or %. `is_data` may keep one that starts like #tag."""
    last = max(text.rfind("#"), text.rfind("%"))
    if last < 0:
        return text

    def blank(line: re.Match[str]) -> str:
        return line[0] if is_data and _WORD_AFTER_MARK.match(line[0]) and is_data(line) else ""

    # Comments mostly stand at the top, so the search stops at the last mark.
    end = text.find("\n", last) % (len(text) + 1)
    return COMMENT.sub(blank, text[:end]) + text[end:]


def first_lines(text: str, count: int = SAMPLE) -> list[Line]:
    """Return the first lines that hold anything."""
    lines, number, offset = [], 1, 0
    for line in islice(re.finditer(r'(?m)^.*?[^\s,;|"].*', text), count):
        number, offset = number + text.count("\n", offset, line.start()), line.start()
        lines.append((number, line[0]))
    return lines


def line_of(match: re.Match[str]) -> int:
    """Return the number of the line on which a match starts."""
    return match.string.count("\n", 0, match.start()) + 1


def below(text: str, line: int) -> str:
    """Blank the text down to this line, so that the rest keeps its line numbers."""
    return "\n" * line + "".join(text.split("\n", line)[line:])
