"""Debian packages."""

import getpass
import hashlib
import os
import re
import shutil
import tempfile
from collections.abc import Collection
from pathlib import Path

from .paths import BUILD
from .system import Error, locked, run, say, staged

# Lets apt write to our folders, which its own user cannot reach.
_AS_THIS_USER = f"-oAPT::Sandbox::User={getpass.getuser()}"


def installed_versions(names: Collection[str]) -> dict[str, str]:
    if not shutil.which("dpkg-query"):
        raise Error("this is not a Debian system; the build links against Debian 12's LLVM")
    fields = "${db:Status-Status} ${Package} ${source:Upstream-Version}\n"
    rows = run("dpkg-query", "--show", "-f", fields, *names, success=(0, 1)).splitlines()
    return {row[1]: row[2] for row in map(str.split, rows) if row[0] == "installed"}


def install(names: Collection[str]) -> None:
    """Install those of the packages that are missing."""
    missing = sorted(set(names) - installed_versions(names).keys())
    if not missing:
        return
    sudo = ["sudo"] if os.geteuid() else []
    if sudo and not shutil.which("sudo"):
        raise Error(f"packages are missing; as root, run: apt-get install {' '.join(missing)}")
    say(f"Installing{' through sudo' if sudo else ''}: {' '.join(missing)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-q"]
    # An unreachable third-party repository is no reason to stop.
    run(*apt, "update", show=True, success=(0, 100))
    run(*apt, "install", "-y", "--no-install-recommends", *missing, show=True)


def download_source(name: str, folder: Path, part: str = "tar") -> None:
    """Download a source package's `tar` or `diff` files, leaving the system's apt set-up alone."""
    parts, lists = folder / "sources.list.d", folder / "lists"
    parts.mkdir()
    (lists / "partial").mkdir(parents=True)
    query = ["apt-get", "indextargets", "--format", "$(SOURCESENTRY)"]
    entries = run(*query, "Origin: Debian") or run(*query, "--no-release-info")
    for file in {Path(entry.rpartition(":")[0]) for entry in entries.splitlines()}:
        text = re.sub(r"(?m)^\s*deb-src\s.*", "", file.read_text())
        text = re.sub(r"(?m)^\s*deb\s", "deb-src ", text)
        (parts / file.name).write_text(re.sub(r"(?m)^Types:.*", "Types: deb-src", text))
    apt = [
        "apt-get", "-q", _AS_THIS_USER, f"-oDir::Etc::SourceList={os.devnull}",
        f"-oDir::Etc::SourceParts={parts}", f"-oDir::State::Lists={lists}", f"-oDir::Cache={lists}",
    ]
    run(*apt, "update", show=True, success=(0, 100))
    run(*apt, "source", "--download-only", f"--{part}-only", name, cwd=folder, show=True)


def patched_files(name: str) -> set[str]:
    """The files that Debian changes in a source package."""
    with tempfile.TemporaryDirectory() as folder:
        download_source(name, Path(folder), "diff")
        [tarball] = Path(folder).glob("*.debian.tar.*")
        run("tar", "xf", tarball, "debian/patches", cwd=Path(folder))
        patches = Path(folder, "debian/patches")
        series = re.findall(r"(?m)^[^#\s]\S*", (patches / "series").read_text())
        text = "".join((patches / patch).read_text(errors="replace") for patch in series)
    return set(re.findall(r"(?m)^\+\+\+ [^/]*/(\S+)", text))


def unpack_package(name: str, *patterns: str) -> Path:
    """Return a folder with the package's files that match the tar patterns, or all of them."""
    selection = hashlib.sha256(repr(patterns).encode()).hexdigest()[:8]
    root = BUILD / "packages" / f"{name}-{selection}"
    with locked(root.with_name(f".{name}.lock")):
        if not root.exists():
            say(f"Downloading the Debian package {name}")
            with staged(root) as partial:
                partial.mkdir()
                run("apt-get", "-qq", _AS_THIS_USER, "download", name, cwd=partial.parent)
                [package] = partial.parent.glob("*.deb")
                script = 'dpkg --fsys-tarfile "$0" | tar x --wildcards "$@"'
                run("bash", "-o", "pipefail", "-c", script, package, *patterns, cwd=partial)
    return root
