"""Writes the fork as a series for `git am`, with the fixes that stand alone first."""

import shlex
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from . import our_files, tree
from .diff import Conflict, merge
from .git import Commit, Files, changes, git, write_commits
from .paths import ROOT, UPSTREAM
from .series import Patch, read_series
from .system import Error, run, say, staged
from .topics import Topics
from .update_checks import regenerated_checks
from .upstream import TAG

BRANCH = "export"
OTHER_TESTS = """\
[AMDGPU] Add more tests for GlobalISel

They cover several of the earlier commits together."""


class Step(NamedTuple):
    patch: Patch
    result: Files  # Upstream's files after this step.


def _carried(files: Files, before: Files, after: Files) -> Files:
    """The files with the change from `before` to `after` made in them too."""
    changed = changes(before, after)
    return files | {path: merge(before[path], files[path], after[path]) for path in changed}


def _reorder(
    patches: list[Patch], versions: list[Files], topics: Topics
) -> tuple[list[Step], list[Step]]:
    """The stand-alone fixes, and the rest. The last result is that of the original order."""
    fixes: list[Step] = []
    rest: list[Step] = []
    for patch, before, after in zip(patches, versions, versions[1:]):
        try:
            if not topics.may_stand_alone(patch, changes(before, after)):
                raise Conflict
            _carried(versions[0], before, after)
            fix = Step(patch, _carried(fixes[-1].result if fixes else versions[0], before, after))
            rest = [Step(step.patch, _carried(step.result, before, after)) for step in rest]
            fixes.append(fix)
        except Conflict:
            rest.append(Step(patch, after))
    return fixes, rest


def _commits(only: str | None) -> list[Commit]:
    patches = read_series()
    code, tests = our_files.read_code(), our_files.read_tests()
    topics = Topics(patches, code)
    owned: dict[str | None, Files] = defaultdict(dict)
    for path, text in (code | tests).items():
        owned[topics.of_code(path) if path in code else topics.of_test(path)][path] = text

    versions = tree.file_versions(patches, our_files.cmake_files(code))
    fixes, rest = _reorder(patches, versions, topics)
    steps = fixes + rest
    if only:
        if only not in topics.names:
            raise Error(f"there is no topic {only}: see scripts/patch status")
        if only not in (step.patch.topic for step in fixes):
            raise Error(f"{only} does not stand alone: export the whole series")
        index = topics.names.index(only)
        steps = [Step(patches[index], _carried(versions[0], *versions[index:index + 2]))]

    commits, previous = [], versions[0]
    added: Files = {}
    for patch, result in steps:
        added |= owned[patch.topic]
        files = our_files.list_in_cmake(added.keys() & code, result) | added
        commits.append(Commit(patch.message, changes(previous, files)))
        previous = files
    if owned[None] and not only:
        commits.append(Commit(OTHER_TESTS, owned[None]))
    return commits


def _author() -> str:
    try:
        return run("git", "var", "GIT_AUTHOR_IDENT", cwd=ROOT).strip()
    except Error:
        raise Error("the commits need an author: set git's user.name and user.email") from None


def export(folder: Path, only: str | None, update_checks: bool) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Error(f"{folder} exists, and is not an empty folder")
    author = _author()
    tree.apply()
    if unsaved := tree.unsaved_files():
        say(f"warning: leaving out the unsaved edits of {', '.join(unsaved)}")
    commits = _commits(only)
    if update_checks:
        commits.append(regenerated_checks())
    write_commits(UPSTREAM, BRANCH, TAG, commits, author)
    with staged(folder.resolve()) as partial:
        git(UPSTREAM, "format-patch", "--no-signature", "-o", partial, f"{TAG}..{BRANCH}")
    print(f"Commits written: {len(list(folder.resolve().iterdir()))}. On {TAG}, apply them with:")
    print(f"git am --keep-non-patch --keep-cr {shlex.quote(str(folder.resolve()))}/*.patch")
