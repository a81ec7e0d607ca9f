"""Reading PGN and score sheets."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import IO, TypeAlias

from . import _native
from .errors import RecordError
from .records import Record, RecordWarning

Source: TypeAlias = "str | bytes | os.PathLike[str] | IO[str] | IO[bytes]"

_CHUNK = 1 << 16
_FILE_NAME = re.compile(r".*\.(pgn|txt)", re.IGNORECASE)


def read_records(
    source: Source,
    variant: str | None = None,
    *,
    letters: str | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """The games of a text, of the file at a `pathlib.Path`, or of an open file, one at a time.

    A game with no `Variant` tag is read by `variant`. By default it is orthodox chess, or
    Progressive Orthodox if it is a starred sheet. `letters` names the language of the piece
    letters, such as `"de"`. A bad game raises `RecordError`, unless there is an `on_error`. That
    gets the error instead, and the reading goes on.
    """
    return _records(source, variant, letters, on_error)


def read_record(
    source: Source, variant: str | None = None, *, letters: str | None = None
) -> Record:
    """The one game of a source that `read_records` takes. Raises `RecordError` if it has more."""
    with closing(_records(source, variant, letters, None)) as records:
        first = next(records, None)
        if first is None:
            raise RecordError("there is no game")
        if next(records, None) is not None:
            raise RecordError("there are several games; read_records gives them all")
        return first


def _records(
    source: Source,
    variant: str | None,
    letters: str | None,
    on_error: Callable[[RecordError], object] | None,
) -> Generator[Record, None, None]:
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file:
            yield from _records(file, variant, letters, on_error)
        return
    stream = io.StringIO(source) if isinstance(source, str) else source
    stream = io.BytesIO(stream) if isinstance(stream, bytes) else stream
    if not hasattr(stream, "read"):
        raise TypeError(f"a source is text, bytes, a path or a file, not {type(source).__name__}")
    name = getattr(stream, "name", None)
    prefix = f"{name}:" if isinstance(name, str) else ""

    def read() -> bytes:
        chunk = stream.read(_CHUNK)
        return chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk

    if isinstance(source, str) and _FILE_NAME.fullmatch(source):
        raise RecordError("a str is the text of the games; give a file's name as a pathlib.Path")
    for flat, warnings, fault in _native.Reader(read, variant, letters):
        record = flat and Record._of(flat, [RecordWarning(*warning) for warning in warnings])
        if fault is not None:
            line, column, problem = fault
            error = RecordError(f"{prefix}{line}:{column}: {problem}", line, column, record)
            if on_error is None:
                raise error
            on_error(error)
        elif record is not None:
            yield record
