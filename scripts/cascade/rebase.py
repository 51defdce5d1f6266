"""Moves the patches onto another upstream tree.

The work happens in a repository of its own, with one commit for each topic that is done. Nothing
else changes until the last topic is in.
"""

import re
import shutil
import sys
from pathlib import Path

from . import tree, upstream
from .diff import make_diff, merge_with_markers
from .git import Files, changes, git, list_paths, read_files, write_files
from .paths import ROOT, UPSTREAM
from .series import Patch, digest, read_series, write_series
from .system import Error, read_text, run, say, staged, write_if_changed

WORK = UPSTREAM.with_name(f"{UPSTREAM.name}.rebase")
OLD_TREE = UPSTREAM.with_name(f"{UPSTREAM.name}.{upstream.VERSION}")
# The new upstream.toml, a digest of the patches at the start, and the commit below a conflict.
NEW_PIN, PATCHES, STOPPED_ON = (WORK / ".git" / name for name in ("pin", "patches", "stopped-on"))
MARKER = r"^(<{7}|>{7}) "


def _require_rebase() -> None:
    if not WORK.exists():
        raise Error("no rebase is in progress")


def _commits() -> list[str]:
    """Upstream's, then one for each topic that is done."""
    return git(WORK, "rev-list", "--reverse", "HEAD").split()


def _merged(topic: str, new: str | None, before: str | None, after: str | None) -> str | None:
    if new in (before, after):
        return after
    labels = ["new upstream", "old upstream", topic]
    return merge_with_markers([new or "", before or "", after or ""], labels)


def _finish_topic(topic: str) -> None:
    git(WORK, "add", "--all")
    staged_paths = list_paths(WORK, "diff", "--cached", "--name-only", "--diff-filter=d")
    texts = {path: read_text(WORK / path) or "" for path in staged_paths}
    if conflicts := [path for path in texts if re.search(MARKER, texts[path], re.MULTILINE)]:
        write_if_changed(STOPPED_ON, _commits()[-1])
        files = "".join(f"\n  {WORK / path}" for path in conflicts)
        raise Error(
            f"the topic {topic} conflicts in{files}\nResolve the conflicts there, and run "
            "`scripts/patch rebase --continue`."
        )
    git(WORK, "-c", "gc.auto=0", "commit", "--quiet", "--allow-empty", "-m", topic)


def _start_topic(topic: str, before: Files, after: Files) -> None:
    git(WORK, "reset", "--quiet", "--hard")  # In case a run was interrupted here.
    new = read_files(WORK, "HEAD", changes(before, after))
    write_files(WORK, {path: _merged(topic, new[path], before[path], after[path]) for path in new})


def _finish(patches: list[Patch]) -> None:
    commits = _commits()
    for patch, old, new in zip(patches, commits, commits[1:]):
        paths = list_paths(WORK, "diff-tree", "-r", "--name-only", old, new)
        patch.diff = make_diff(read_files(WORK, old, paths), read_files(WORK, new, paths))
        if not patch.diff:
            say(f"Dropped {patch.topic}: it no longer changes anything")
    write_series(patches)
    write_if_changed(upstream.PIN_FILE, NEW_PIN.read_text())
    UPSTREAM.rename(OLD_TREE)
    WORK.rename(UPSTREAM)
    # This process has read the old version.
    run(sys.executable, ROOT / "scripts" / "patch", "apply")
    print(f"Rebased. The previous tree is now {OLD_TREE}, and can be deleted.")


def resume() -> None:
    _require_rebase()
    patches = read_series()
    if digest(patches) != read_text(PATCHES):
        raise Error("the patches have changed since the rebase began: undo that, or pass --abort")
    tree.require_saved()
    if OLD_TREE.exists():
        raise Error(f"{OLD_TREE} is in the way: delete it, and pass --continue")
    versions = tree.file_versions(patches)
    for index in range(len(_commits()) - 1, len(patches)):
        if read_text(STOPPED_ON) != _commits()[-1]:
            _start_topic(patches[index].topic, *versions[index:index + 2])
        _finish_topic(patches[index].topic)
    _finish(patches)


def start(version: str, source: Path) -> None:
    if WORK.exists():
        raise Error("a rebase is in progress: pass --continue or --abort")
    if not re.fullmatch(r"\d+(\.\d+)*(-\w+)?", version):
        raise Error(f"'{version}' is not a version, such as 23.1.0")
    if not source.exists():
        raise Error(f"{source} does not exist")
    tree.apply()
    tree.require_saved()
    with staged(WORK) as work:
        upstream.unpack(source.resolve(), work, version)
        write_if_changed(work / NEW_PIN.relative_to(WORK), upstream.pin_for(source, work, version))
        write_if_changed(work / PATCHES.relative_to(WORK), digest(read_series()))
    resume()


def abort() -> None:
    _require_rebase()
    shutil.rmtree(WORK)
