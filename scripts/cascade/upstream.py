"""Gets upstream's source, checks it, and makes a git repository of it."""

import hashlib
import re
import shutil
import tomllib
from pathlib import Path

from . import debian
from .git import git
from .paths import DOWNLOADS, ROOT, UPSTREAM
from .system import Error, run, say, staged

PIN_FILE = ROOT / "llvm" / "upstream.toml"
PIN = tomllib.loads(PIN_FILE.read_text())
VERSION: str = PIN["version"]


def tag(version: str) -> str:
    """The name that upstream's own repository uses, so that either serves as a source."""
    return f"llvmorg-{version}"


TAG = tag(VERSION)


def _file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _check_tarball(tarball: Path, advice: str) -> None:
    found = _file_checksum(tarball)
    if found != PIN["tarball_sha256"]:
        raise Error(
            f"wrong checksum for {tarball}\n  expected {PIN['tarball_sha256']}\n"
            f"  found    {found}\n{advice}"
        )


def _download() -> Path:
    tarball = DOWNLOADS / f"{PIN['debian_source']}_{VERSION}.orig.tar.xz"
    if not tarball.exists():
        say(f"Downloading LLVM {VERSION}")
        with staged(tarball) as partial:
            debian.download_source(PIN["debian_source"], partial.parent)
            if not partial.exists():
                raise Error(f"Debian no longer offers LLVM {VERSION}: pass --source PATH")
    try:
        _check_tarball(tarball, "It has been deleted; the next run downloads it again.")
    except Error:
        tarball.unlink()
        raise
    return tarball


def _unpack_tarball(tarball: Path, tree: Path) -> None:
    members = [f"*/{folder}" for folder in PIN["folders"]]
    matching = ["--wildcards", "--no-wildcards-match-slash", "--strip-components=1"]
    run("tar", "xf", tarball, "-C", tree, "--no-same-owner", *matching, *members)


def _has_tag(repository: Path, version: str) -> bool:
    return (repository / ".git").exists() and bool(git(repository, "tag", "--list", tag(version)))


def _copy_checkout(checkout: Path, tree: Path, version: str) -> None:
    if _has_tag(checkout, version):
        archive = tree.with_name("source.tar")
        git(checkout, "archive", "--prefix=top/", "-o", archive, tag(version), *PIN["folders"])
        _unpack_tarball(archive, tree)
        return
    for folder in PIN["folders"]:
        if not (checkout / folder).is_dir():
            raise Error(f"{checkout} is not a checkout of llvm-project: it has no {folder}/")
        shutil.copytree(checkout / folder, tree / folder, symlinks=True)


def _make_repository(tree: Path, version: str) -> None:
    git(tree, "init", "--quiet", "--initial-branch=patched")
    git(tree, "config", "--unset-all", "core.worktree", success=(0, 5))
    info = tree / ".git" / "info"
    info.mkdir(exist_ok=True)
    (info / "attributes").write_text("* -text\n")
    (info / "exclude").write_text("*~\n*.orig\n*.rej\n.*.sw?\n.cache/\n*.partial/\n")
    # Streaming every file into one pack is several times faster than writing loose objects.
    git(tree, "-c", "core.bigFileThreshold=1", "-c", "core.compression=1", "add", "--force", ".")
    git(tree, "-c", "gc.auto=0", "commit", "--quiet", "-m", f"LLVM {version}")
    git(tree, "tag", tag(version))
    git(tree, "config", "core.fileMode", "false")  # Patches do not record modes.


def unpack(source: Path, tree: Path, version: str) -> None:
    """Make `tree` a repository with the source as its one commit."""
    say(f"Unpacking {source}")
    tree.mkdir()
    if source.is_dir():
        _copy_checkout(source, tree, version)
    else:
        _unpack_tarball(source, tree)
    _make_repository(tree, version)


def _code_checksum(tree: Path, version: str) -> str:
    options = ["-r", "--format=%(objectname) %(path)", tag(version), *PIN["code_folders"]]
    return hashlib.sha256(git(tree, "ls-tree", *options).encode()).hexdigest()


def pin_for(source: Path, tree: Path, version: str) -> str:
    """The text of upstream.toml for a tree that was unpacked from `source`."""
    values = {
        "version": version,
        "debian_source": re.sub(r"\d+$", version.partition(".")[0], PIN["debian_source"]),
        "tarball_sha256": _file_checksum(source) if source.is_file() else "",
        "code_sha256": _code_checksum(tree, version),
    }
    text = PIN_FILE.read_text()
    for key, value in values.items():
        text = re.sub(rf'(?<=\b{key} = ")[^"]*', value, text)
    return text


def ensure_tree(source: Path | None) -> None:
    """Create the upstream tree from a tarball, a checkout or a download, unless it exists."""
    if source and not source.exists():
        raise Error(f"--source: {source} does not exist")
    if UPSTREAM.exists():
        if not _has_tag(UPSTREAM, VERSION):
            raise Error(f"{UPSTREAM} is not a tree of LLVM {VERSION}: move it away and run again")
        if source:
            say(f"Not using {source}: {UPSTREAM} exists already")
        return
    if source and source.is_file():
        _check_tarball(source, f"For another archive of LLVM {VERSION}, pass the unpacked folder.")
    source = source.resolve() if source else _download()
    with staged(UPSTREAM) as tree:
        unpack(source, tree, VERSION)
        if _code_checksum(tree, VERSION) != PIN["code_sha256"]:
            folders = ", ".join(PIN["code_folders"])
            raise Error(f"{source} is not pristine LLVM {VERSION}: one of {folders} differs")
