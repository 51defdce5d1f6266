"""Apply the export to upstream's commit with `git am`, and compare with the tree that we build."""

import os
import tempfile
from pathlib import Path

from cascade import tree
from cascade.export import export
from cascade.full_build import BRANCH, commit_source
from cascade.git import git, list_paths
from cascade.paths import UPSTREAM
from cascade.system import Error, run, run_main
from cascade.upstream import TAG


def main() -> None:
    os.environ |= {"GIT_AUTHOR_NAME": "Cascade", "GIT_AUTHOR_EMAIL": "cascade@invalid"}
    with tempfile.TemporaryDirectory() as name, tree.lock():
        series, clone = Path(name, "series"), Path(name, "clone")
        export(series, only=None, update_checks=False)
        commit_source()
        run("git", "clone", "--shared", "--no-checkout", UPSTREAM, clone)
        # Leaving out the folders that nothing changes saves writing 100,000 files.
        changed = list_paths(clone, "diff-tree", "-r", "--name-only", TAG, f"origin/{BRANCH}")
        folders = sorted({os.path.dirname(path) for path in changed})
        git(clone, "sparse-checkout", "set", "--sparse-index", *folders)
        git(clone, "checkout", "--detach", TAG)
        git(clone, "am", "--keep-non-patch", "--keep-cr", *sorted(series.iterdir()))
        different = list_paths(clone, "diff-tree", "-r", "--name-only", "HEAD", f"origin/{BRANCH}")
        if wrong := set(different) - set(tree.unsaved_files()):
            raise Error(f"the export differs from the tree that we build in {sorted(wrong)}")


if __name__ == "__main__":
    run_main(main)
