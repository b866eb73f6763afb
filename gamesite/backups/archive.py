"""The backup file: gzipped lines of JSON.

A header comes first. Then, for each table, an object that names it and its columns, and an array
for each row. The last line is the SHA-256 of all those before it.
"""

import gzip
import hashlib
import json
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management import CommandError

from gamesite.folder import private_file

FORMAT = 1
OPENING = b'{"parlour_backup":'
CLOSING = b'{"sha256":'
GZIP_MARK = b"\x1f\x8b"
LONGEST_LINE = 64 * 2**20


def write(path: Path, header: dict[str, Any], entries: Iterable[Any]) -> None:
    """The file appears whole or not at all, and replaces nothing but another backup."""
    digest = hashlib.sha256()
    try:
        if path.exists() and not (path.is_file() and (is_backup(path) or not path.stat().st_size)):
            raise CommandError(f"{path} exists and is not a backup. Choose another name.")
        with (
            private_file(path) as draft,
            draft.open("wb") as raw,
            gzip.GzipFile("", "wb", 4, raw) as file,
        ):
            for part in ([{"parlour_backup": FORMAT, **header}], entries):
                for line in map(as_line, part):
                    digest.update(line)
                    file.write(line)
            file.write(as_line({"sha256": digest.hexdigest()}))
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error


def as_line(entry: Any) -> bytes:
    return json.dumps(entry, separators=(",", ":")).encode("ascii") + b"\n"


def unpacked(path: Path) -> gzip.GzipFile | BinaryIO:
    """Some browsers unpack what they download, so a plain file is read too."""
    with path.open("rb") as file:
        is_packed = file.read(2) == GZIP_MARK
    return gzip.open(path) if is_packed else path.open("rb")


def is_backup(path: Path) -> bool:
    try:
        with unpacked(path) as file:
            return file.read(64).removeprefix(BOM_UTF8).startswith(OPENING)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def checked_header(path: Path) -> dict[str, Any]:
    """Read the whole file, and give its header only if every byte is as it was written."""
    every_line = lines(path)
    first = next(every_line)
    for _ in every_line:
        pass
    header: dict[str, Any] = json.loads(first)
    if header["parlour_backup"] != FORMAT:
        raise too_new(path)
    return header


def entries(path: Path) -> Iterator[Any]:
    every_line = lines(path)
    next(every_line)
    return map(json.loads, every_line)


def lines(path: Path) -> Iterator[bytes]:
    digest = hashlib.sha256()
    try:
        if not is_backup(path):
            raise CommandError(f"{path} is not a Parlour backup, or its start is damaged.")
        with unpacked(path) as file:
            text = as_written(file)
            while (line := next(text, b"")) and not line.startswith(CLOSING):
                digest.update(line)
                yield line
            if line != as_line({"sha256": digest.hexdigest()}) or any(text):
                raise damaged(path, "its checksum does not match")
    except EOFError as error:
        raise damaged(path, "it is cut short") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise damaged(path, "it cannot be unpacked") from error
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from error


def as_written(file: gzip.GzipFile | BinaryIO) -> Iterator[bytes]:
    """The lines, without what an editor adds. The checksum says whether that was all."""
    while line := file.readline(LONGEST_LINE):
        if line := line.removeprefix(BOM_UTF8).strip():
            yield line + b"\n"


def damaged(path: Path, how: str) -> CommandError:
    return CommandError(f"{path} is damaged: {how}. Nothing was changed.")


def too_new(path: Path) -> CommandError:
    return CommandError(f"{path} is from a newer release of Parlour. Upgrade, then restore it.")
