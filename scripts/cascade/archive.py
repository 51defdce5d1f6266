"""Tar archives that depend on nothing but the names, contents and executable bits of the files."""

import tarfile
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import NamedTuple

from .system import run, staged


class Link(NamedTuple):
    target: str


# By name in the archive. A Path is read through any links.
Contents = Mapping[str, Path | Link]


def _write_tar(file: Path, contents: Contents, timestamp: int) -> None:
    folders = {str(folder) for name in contents for folder in PurePath(name).parents[:-1]}
    with tarfile.open(file, "w") as tar:
        for name in sorted({*folders, *contents}):
            entry = tarfile.TarInfo(name)
            entry.mtime, entry.mode = timestamp, 0o755
            source = contents.get(name)
            if isinstance(source, Path):
                status = source.stat()
                entry.size, entry.mode = status.st_size, 0o755 if status.st_mode & 0o100 else 0o644
                with source.open("rb") as data:
                    tar.addfile(entry, data)
            else:
                entry.type = tarfile.SYMTYPE if source else tarfile.DIRTYPE
                entry.linkname = source.target if source else ""
                tar.addfile(entry)


def write(file: Path, top: str, contents: Contents, timestamp: int, compression: int) -> None:
    """Put the contents under the folder `top`, and compress them if the file ends in .xz."""
    with staged(file) as partial:
        tar = partial.with_name(partial.name.removesuffix(".xz"))
        _write_tar(tar, {f"{top}/{name}": source for name, source in contents.items()}, timestamp)
        if tar != partial:
            # With --threads=0, the output is the same for any number of cores.
            settings = {"XZ_DEFAULTS": "", "XZ_OPT": ""}
            run("xz", f"-{compression}", "--threads=0", tar.absolute(), env=settings)
