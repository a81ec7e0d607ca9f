"""Reading PGN, score sheets, and files of definitions."""

from __future__ import annotations

import codecs
import io
import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from typing import IO, NamedTuple, TypeAlias

from . import _native
from .errors import RecordError, VariantError
from .records import Record, RecordWarning

Source: TypeAlias = "str | bytes | os.PathLike[str] | IO[str] | IO[bytes]"

_CHUNK = 1 << 16
# Of a file that is read whole.
_MAX_MEBIBYTES = 64
_FILE_NAME = re.compile(r".*\.(pgn|txt|ini|epd|fen)", re.IGNORECASE)


class Section(NamedTuple):
    """A section of a `variants.ini`: its `variant` string, or else the `error` that refuses it."""

    name: str
    variant: str | None
    error: VariantError | None


def read_definitions(source: Source) -> list[Section]:
    """The sections of a `variants.ini`, from a source that `read_records` takes."""
    return [Section(*section) for section in _native.sections(_text(source, VariantError))]


def read_records(
    source: Source,
    variant: str | None = None,
    *,
    letters: str | None = None,
    definitions: Source | None = None,
    on_error: Callable[[RecordError], object] | None = None,
) -> Generator[Record, None, None]:
    """The games of a text, of the file at a `pathlib.Path`, or of an open file, one at a time.

    A game with no `Variant` tag is read by `variant`. By default it is orthodox chess, or
    Progressive Orthodox if it is a starred sheet. Both may name a section of `definitions`, a
    `variants.ini`. `letters` names the language of the piece letters, such as `"de"`. A bad game
    raises `RecordError`, unless there is an `on_error`. That gets the error instead, and the
    reading goes on.
    """
    sections = None if definitions is None else _text(definitions, VariantError)
    with _opened(source, RecordError) as (read, prefix):
        for flat, warnings, fault in _native.Reader(read, variant, letters, sections):
            record = flat and Record._of(flat, [RecordWarning(*warning) for warning in warnings])
            if fault is not None:
                line, column, problem = fault
                error = RecordError(f"{prefix}{line}:{column}: {problem}", line, column, record)
                if on_error is None:
                    raise error
                on_error(error)
            elif record is not None:
                yield record


def read_tags(source: Source) -> Generator[dict[str, str], None, None]:
    """The tags of each game of a source that `read_records` takes. No move is read or checked."""
    with _opened(source, RecordError) as (read, _):
        for tags in iter(_native.Reader(read, None, None, None).next_tags, None):
            yield dict(tags)


def read_record(
    source: Source,
    variant: str | None = None,
    *,
    letters: str | None = None,
    definitions: Source | None = None,
) -> Record:
    """The one game of a source that `read_records` takes. Raises `RecordError` if it has more."""
    with closing(read_records(source, variant, letters=letters, definitions=definitions)) as games:
        first = next(games, None)
        if first is None:
            raise RecordError("there is no game")
        if next(games, None) is not None:
            raise RecordError("there are several games; read_records gives them all")
        return first


@contextmanager
def _opened(source: Source, error: type[ValueError]) -> Iterator[tuple[Callable[[], bytes], str]]:
    """A function that gives the source's next bytes, and any name of its file with a colon."""
    if isinstance(source, os.PathLike):
        with open(source, "rb") as file, _opened(file, error) as opened:
            yield opened
        return
    if isinstance(source, str) and _FILE_NAME.fullmatch(source):
        raise error("a str is the text itself; give a file's name as a pathlib.Path")
    stream = io.StringIO(source) if isinstance(source, str) else source
    stream = io.BytesIO(stream) if isinstance(stream, bytes) else stream
    if not hasattr(stream, "read"):
        raise TypeError(f"a source is text, bytes, a path or a file, not {type(source).__name__}")

    def read() -> bytes:
        chunk = stream.read(_CHUNK)
        return chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk

    name = getattr(stream, "name", None)
    yield read, f"{name}:" if isinstance(name, str) else ""


def _text(source: Source, error: type[ValueError]) -> str:
    """All of a source, which is in UTF-8 unless a byte order mark says UTF-16."""
    data = bytearray()
    with _opened(source, error) as (read, _):
        while chunk := read():
            data += chunk
            if len(data) > _MAX_MEBIBYTES << 20:
                raise error(f"the text is longer than the limit of {_MAX_MEBIBYTES} MiB")
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
