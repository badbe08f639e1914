#!/usr/bin/env python3
"""Replay the hooks over a repository's latest commits, and count those that say something."""

import argparse
import sys
import tempfile
from pathlib import Path

from scratch import Clone


def replay(clone: Clone, binary: str, count: int, verbose: bool) -> int:
    commits = clone.git("rev-list", "--first-parent", "--reverse", f"-{count + 1}", "HEAD").split()
    clone.check_out(commits[0])
    clone.git("init", "--quiet", "--bare", "../remote.git")
    objects = clone.folder / ".git" / "objects"
    (clone.folder.parent / "remote.git/objects/info/alternates").write_text(f"{objects}\n")
    clone.git("remote", "add", "replay", "../remote.git")
    clone.git("push", "--quiet", "replay", "HEAD:refs/heads/main")
    clone.run(binary, "install")

    spoke = faults = 0
    for commit in commits[1:]:
        clone.check_out(commit)
        before = clone.git("status", "--porcelain", "--ignored")
        runs = [
            clone.run("git", "hook", "run", "post-commit", check=False),
            clone.run("git", "push", "--quiet", "replay", "HEAD:refs/heads/main", check=False),
        ]
        said = runs[0].stderr
        has_failed = any(run.returncode or "nothing was checked" in run.stderr for run in runs)
        if has_failed or clone.git("status", "--porcelain", "--ignored") != before:
            faults += 1
            print(f"FAULT at {commit}:", *(run.stderr for run in runs))
        spoke += bool(said)
        if said and verbose:
            print(f"{commit}\n{said}")
    print(f"commits={len(commits) - 1} spoke={spoke} faults={faults}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a clone, bare or not; it is only read")
    parser.add_argument("--bin", type=Path, default=Path("target/release/truedoc"))
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--verbose", action="store_true", help="print what the hook said")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        clone = Clone(args.repository, Path(scratch) / "clone")
        return min(1, replay(clone, str(args.bin.resolve()), args.commits, args.verbose))


if __name__ == "__main__":
    sys.exit(main())
