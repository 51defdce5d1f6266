"""Keeps the upstream tree and the patch files in step.

The patch files are the truth. In the tree's repository, HEAD is upstream's commit plus one commit
for each patch as last applied, so whatever `git status` shows there is an unsaved edit. Files are
written only when their contents change, because a new mtime costs a recompilation.
"""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from .diff import Conflict, apply_diff, make_diff, merge, paths_in
from .git import Commit, Files, changes, git, list_paths, read_files, write_commits, write_files
from .paths import UPSTREAM
from .series import Patch, digest, new_patch, read_series, write_series
from .system import Error, locked, read_text, say, write_if_changed
from .upstream import TAG

# Holds a digest of the patches as last applied, and the commit that resulted.
RECORD = UPSTREAM / ".git" / "applied"


def lock() -> AbstractContextManager[None]:
    if not (UPSTREAM / ".git").is_dir():
        raise Error(f"{UPSTREAM} is not there yet: run scripts/build")
    return locked(UPSTREAM / ".git" / "patch.lock")


def unsaved_files() -> list[str]:
    options = ["--porcelain", "--no-renames", "--untracked-files=all"]
    return sorted({entry[3:] for entry in list_paths(UPSTREAM, "status", *options)})


def require_saved() -> None:
    if unsaved := unsaved_files():
        raise Error(f"save or undo the edits of {', '.join(unsaved)} first")


def _applied_commit() -> str:
    """Not always HEAD: what the user commits in the tree is in no patch, and must not be lost."""
    return (read_text(RECORD) or TAG).split()[-1]


def patched_files() -> list[str]:
    return list_paths(UPSTREAM, "diff-tree", "-r", "--name-only", TAG, _applied_commit())


def _record(patches: list[Patch]) -> str:
    return f"{digest(patches)} {git(UPSTREAM, 'rev-parse', 'HEAD')}"


def is_applied(patches: list[Patch]) -> bool:
    return read_text(RECORD) == _record(patches)


def file_versions(patches: list[Patch], more_paths: Iterable[str] = ()) -> list[Files]:
    """The files of interest as upstream has them, and after each patch."""
    paths = {path for patch in patches for path in paths_in(patch.diff)}
    versions = [read_files(UPSTREAM, TAG, paths.union(more_paths))]
    for patch in patches:
        try:
            versions.append(apply_diff(versions[-1], patch.diff))
        except Error as error:
            detail = str(error).partition("\n")[2]
            raise Error(f"{patch.path} does not apply; nothing was changed\n{detail}") from None
    return versions


def _commit(patches: list[Patch], versions: list[Files]) -> None:
    """Make HEAD and the index match the patches, leaving the files alone."""
    commits = [
        Commit(f"{patch.message}\n\nTopic: {patch.topic}", changes(old, new))
        for patch, old, new in zip(patches, versions, versions[1:])
        if patch.diff
    ]
    write_commits(UPSTREAM, "patched", TAG, commits)
    git(UPSTREAM, "symbolic-ref", "HEAD", "refs/heads/patched")
    git(UPSTREAM, "reset", "--quiet")
    write_if_changed(RECORD, _record(patches))


def apply() -> None:
    """Bring the tree up to date with the patch files, keeping unsaved edits."""
    patches = read_series()
    if is_applied(patches):
        return
    versions = file_versions(patches, patched_files())
    applied = read_files(UPSTREAM, _applied_commit(), versions[-1])
    merged: Files = {}
    for path, wanted in versions[-1].items():
        try:
            merged[path] = merge(applied[path], read_text(UPSTREAM / path), wanted)
        except Conflict:
            raise Error(
                f"the patches now change lines of {path} that have unsaved edits; nothing was "
                f"changed\nSet the edits aside with `git -C {UPSTREAM.name} stash`, run "
                "`scripts/patch apply`, and bring them back with `stash pop`."
            ) from None
    write_files(UPSTREAM, merged)
    _commit(patches, versions)
    say(f"Patches applied: {len(patches)}")


def save(topic: str, message: str | None, paths: list[str]) -> Patch:
    """Move the unsaved edits of `paths` into the topic's patch, and refresh later patches."""
    apply()  # Otherwise what newer patches add would look like deleted by hand.
    patches = read_series()
    versions = file_versions(patches, paths)
    if topic not in (patch.topic for patch in patches):
        if not paths:
            raise Error(f"there are no unsaved edits to start the topic {topic} with")
        patches.append(new_patch(topic, paths))
        versions.append(dict(versions[-1]))
    index = [patch.topic for patch in patches].index(topic)
    saved = patches[index]
    if message is not None:
        saved.message = message.replace("\r\n", "\n").strip()
    if not saved.message or "\ndiff --git " in f"\n{saved.message}":
        raise Error(f"the topic {topic} needs its reason, in prose: pass -m MESSAGE")

    edited = [dict(files) for files in versions]
    for path in paths:
        text = edited[-1][path] = read_text(UPSTREAM / path)
        if text and "\0" in text:
            raise Error(f"{path} is a binary file, which a patch cannot hold")
        # Carry the edit back through each later patch by undoing that patch.
        for later in range(len(patches) - 1, index, -1):
            try:
                text = merge(versions[later + 1][path], text, versions[later][path])
            except Conflict:
                raise Error(
                    f"the edit of {path} changes lines that the later topic "
                    f"{patches[later].topic} wrote: save it there; nothing was changed"
                ) from None
            edited[later][path] = text
    for i, patch in enumerate(patches):
        if i == index or edited[i:i + 2] != versions[i:i + 2]:
            patch.diff = make_diff(edited[i], edited[i + 1])
    write_series(patches)
    _commit(patches, edited)
    return saved
