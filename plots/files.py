"""All writing of files. amk replaces or deletes only what it wrote, and never leaves half a file.

A folder's record lists amk's files in it, one to a line: the name, a tab, and the CRC-32 of the
content. A line without a checksum, as the first release wrote them, vouches for any content.
A race and its report share one record.
"""

import fcntl
import json
import os
import shutil
import signal
import uuid
import zlib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from plots.program import InputError

RECORD = ".amk-report"
_ASIDE = ".amk-report.new"
_STANDARD_OUTPUT = 1


def print_text(text: str) -> None:
    """Unlike print(), fails at once if standard output has no room."""
    with _named("standard output"), open(_STANDARD_OUTPUT, "wb", closefd=False) as stream:
        stream.write(text.encode())


def require_own_json(path: Path, is_ours: Callable[[Any], bool]) -> None:
    """For a lone file, which has no record and is known by its content. An empty one may go."""
    if path.is_dir():
        raise _foreign(path)
    if not path.is_file() or path.stat().st_size == 0:
        return
    try:
        content = json.loads(path.read_bytes())
    except (ValueError, RecursionError):
        raise _foreign(path) from None
    if not is_ours(content):
        raise _foreign(path)


def write_json(path: Path, value: Any, is_ours: Callable[[Any], bool]) -> None:
    require_own_json(path, is_ours)
    data = (json.dumps(value, allow_nan=False) + "\n").encode()
    if path.exists() and not path.is_file():
        with _named(path):
            path.write_bytes(data)  # a pipe or a device
        return
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    aside = target.with_name(f".amk-{uuid.uuid4().hex}")
    with _uninterrupted(), _named(path):
        try:
            _write(aside, data).replace(target)
        finally:
            aside.unlink(missing_ok=True)


def require_own_files(folder: Path, names: Iterable[str]) -> None:
    """Raises InputError unless each name is free, or is that of a file of amk's."""
    record = _read_record(folder)
    if os.path.lexists(folder / RECORD) and not (folder / RECORD).is_file():
        raise _foreign(folder / RECORD)
    for name in names:
        path = folder / name
        for parent in (folder, path.parent):
            if parent.exists() and not parent.is_dir():
                raise InputError(f"{parent}: is a file, not a folder")
        if os.path.lexists(path) and not _is_recorded(folder, name, record):
            raise _foreign(path)


def write_folder(
    folder: Path,
    files: Mapping[str, str | bytes | Path],
    replaced: Iterable[str],
    spared: Container[str] = (),
) -> None:
    """Puts texts and drafts in place, and deletes amk's other files that match `replaced`.

    All is written aside first, so a full disk costs the earlier files nothing. While files are
    moved in, the record vouches for the old and the new, so a kill leaves a folder that is known.
    """
    require_own_files(folder, files)
    folder.mkdir(parents=True, exist_ok=True)
    with _locked(folder), _uninterrupted(), _aside(folder) as aside, _named(folder):
        require_own_files(folder, files)
        drafts = {
            name: file if isinstance(file, Path) else _write(aside / str(number), file)
            for number, (name, file) in enumerate(files.items())
        }
        old = _read_record(folder)
        new = {_line(name, draft) for name, draft in drafts.items()}
        present = {str(one.relative_to(folder)) for glob in replaced for one in folder.glob(glob)}
        others = (name for name in present - files.keys() if name not in spared)
        stale = {name for name in others if _is_recorded(folder, name, old)}
        kept = {line for line in old if _still_stands(folder, line, stale | files.keys())}
        meanwhile = _write(aside / "meanwhile", _record(old | new))
        afterwards = _write(aside / "afterwards", _record(kept | new))
        meanwhile.replace(folder / RECORD)
        for name, draft in drafts.items():
            (folder / name).parent.mkdir(exist_ok=True)
            draft.replace(folder / name)
        _delete(folder, stale)
        afterwards.replace(folder / RECORD)


def _delete(folder: Path, names: set[str]) -> None:
    for name in names:
        (folder / name).unlink()
    for parent in {(folder / name).parent for name in names}:
        if not parent.is_symlink() and not any(parent.iterdir()):
            parent.rmdir()


def _line(name: str, file: Path) -> str:
    checksum = 0
    with file.open("rb") as stream:
        while chunk := stream.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return f"{name}\t{checksum:08x}"


def _record(lines: set[str]) -> bytes:
    return os.fsencode("".join(f"{line}\n" for line in sorted(lines)))


def _read_record(folder: Path) -> set[str]:
    path = folder / RECORD
    return set(os.fsdecode(path.read_bytes()).split("\n")) - {""} if path.is_file() else set()


def _is_recorded(folder: Path, name: str, record: set[str]) -> bool:
    path = folder / name
    if path.is_symlink() or not path.is_file():
        return False
    is_listed = any(line.startswith(f"{name}\t") for line in record)
    return name in record or (is_listed and _line(name, path) in record)


def _still_stands(folder: Path, line: str, replaced: set[str]) -> bool:
    name = line.partition("\t")[0]
    return name not in replaced and os.path.lexists(folder / name)


def _foreign(path: Path) -> InputError:
    return InputError(
        f"{path}: amk did not write this, or it has been changed, so amk will not replace it;"
        " move it or choose another place"
    )


def _write(path: Path, data: str | bytes) -> Path:
    with path.open("xb") as stream:
        stream.write(data.encode() if isinstance(data, str) else data)
        stream.flush()
        os.fdatasync(stream.fileno())
    return path


@contextmanager
def _named(place: Path | str) -> Iterator[None]:
    """An error names the user's place, and not a file that was written aside."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, f"cannot write {place}") from error


@contextmanager
def _aside(folder: Path) -> Iterator[Path]:
    aside = folder / _ASIDE
    shutil.rmtree(aside, ignore_errors=True)  # left by a run that was killed
    with _named(folder):
        aside.mkdir()
    try:
        yield aside
    finally:
        shutil.rmtree(aside)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C takes effect afterwards. A signal mask would not do: NumPy has threads of its own."""
    caught: list[int] = []
    try:
        before = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
    except ValueError:  # not the main thread, which is the only one that Ctrl-C stops
        yield
        return
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if caught:
            signal.raise_signal(signal.SIGINT)
