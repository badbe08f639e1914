#!/usr/bin/env python3
"""Time truedoc on a repository, side by side with the git commands that it is held to."""

import argparse
import itertools
import json
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from scratch import Clone, Cost

STATUS = ("git", "status", "--porcelain")
GREP = ("git", "grep", "-c", "return", "HEAD")
CODE = (".go", ".java", ".js", ".kt", ".php", ".py", ".rb", ".rs", ".swift", ".ts", ".tsx")
OTHERS = {"docs-drift": ("check",), "lychee": ("--offline", "--no-progress", "**/*.md")}
PULLED = 200
REPLAYED = 30


def compare(
    clone: Clone, title: str, against: tuple[str, ...], runs: int, run: Callable[[], Cost]
) -> None:
    pairs = [(run(), clone.cost(*against)) for _ in range(runs)]
    ours = median(cost.seconds for cost, _ in pairs)
    theirs = median(cost.seconds for _, cost in pairs)
    work = median(cost.processor for cost, _ in pairs)
    their_work = median(cost.processor for _, cost in pairs)
    peak = max(cost.megabytes for cost, _ in pairs)
    print(
        f"{title:<34} {ours * 1000:7.0f} ms {ours / theirs:6.1f} x {' '.join(against[:2]):<10}"
        f" ({theirs * 1000:.0f} ms) {peak:5.0f} MB;"
        f" processor {work * 1000:6.0f} ms {work / their_work:5.1f} x,"
        f" at most {max(cost.processor for cost, _ in pairs) / their_work:.1f} x",
        flush=True,
    )


def lately_changed(clone: Clone, endings: tuple[str, ...]) -> Iterator[str]:
    """The files that people really edit, newest first, over and over."""
    log = clone.git("log", "-300", "--format=", "--name-only", "--no-renames", check=False)
    names = [*dict.fromkeys(log.splitlines()), "README.md"]
    paths = (name for name in names if name.endswith(endings) and not name.startswith(".claude/"))
    return itertools.cycle([path for path in paths if (clone.folder / path).is_file()])


def commit_an_edit(clone: Clone, path: str) -> None:
    """A new first line moves every fact of the file, and every claim of a doc."""
    file = clone.folder / path
    file.write_bytes(b"\n" + file.read_bytes())
    clone.commit(path)


def agent_hook(clone: Clone, binary: str, stage: str) -> Cost:
    with tempfile.TemporaryFile() as given:
        given.write(json.dumps({"session_id": "bench", "cwd": str(clone.folder)}).encode())
        given.seek(0)
        return clone.cost(binary, "hook", stage, worst_code=0, stdin=given)


def stop_after_an_edit(clone: Clone, binary: str, path: str, number: int) -> Cost:
    """The edit is a statement, since one of layout alone would spare the search for passages."""
    file = clone.folder / path
    before = file.read_bytes()
    file.write_bytes(
        f'report_error("the export of user settings failed", {number})\n'.encode() + before
    )
    cost = agent_hook(clone, binary, "stop")
    file.write_bytes(before)
    clone.git("update-index", "--refresh", check=False)
    return cost


def measure(clone: Clone, binary: str, runs: int) -> None:
    check = (binary, "check", "--rev", "HEAD")
    tip = clone.git("rev-parse", "HEAD")
    clone.check_out(tip)
    clone.run(binary, "sync", "--force")
    clone.commit(".claude")
    # Git reads again every file that is as young as its index.
    time.sleep(1.1)
    clone.git("update-index", "--really-refresh", check=False)
    clone.cost(*check)
    files, commits = len(clone.git("ls-files").splitlines()), clone.git("rev-list", "--count", tip)
    print(f"{files} files, {commits} commits")

    code, docs = lately_changed(clone, CODE), lately_changed(clone, (".md", ".mdx"))

    def hook_after(paths: Iterator[str]) -> Cost:
        commit_an_edit(clone, next(paths))
        return clone.cost(binary, "hook", "post-commit", worst_code=0)

    def hook_after_pull() -> Cost:
        shutil.rmtree(clone.folder / ".git" / "truedoc")
        older = clone.git("rev-list", "--first-parent", f"-{PULLED + 1}", tip).split()[-1]
        clone.cost(binary, "check", "--rev", older)
        clone.cost(binary, "context", "--rev", older)
        return hook_after(code)

    line = clone.git("rev-list", "--first-parent", f"-{REPLAYED + 1}", tip).split()[::-1]

    def own_commits() -> Iterator[Cost]:
        """They often add a file, or change both code and docs, and then less is reused."""
        shutil.rmtree(clone.folder / ".git" / "truedoc")
        clone.cost(binary, "check", "--rev", line[0])
        return (clone.cost(binary, "check", "--rev", commit) for commit in line[1:])

    turns = itertools.count()

    def stop() -> Cost:
        return stop_after_an_edit(clone, binary, next(code), next(turns))

    few = max(1, runs // 5)
    compare(clone, "check, nothing changed", STATUS, runs, lambda: clone.cost(*check))
    compare(clone, "post-commit, one code file", STATUS, runs, lambda: hook_after(code))
    compare(clone, "post-commit, one doc", STATUS, runs, lambda: hook_after(docs))
    agent_hook(clone, binary, "session-start")
    stop()
    compare(clone, "hook stop, one edited file", STATUS, runs, stop)
    if len(line) > 1:
        own = partial(next, own_commits())
        compare(clone, "check, each of its own commits", STATUS, len(line) - 1, own)
    compare(clone, "check, no cache", GREP, few, lambda: clone.cost(*check, "--no-cache"))
    compare(clone, f"post-commit, {PULLED} commits pulled", GREP, few, hook_after_pull)
    gather = (binary, "gather", "--rev", "HEAD", "--format", "json", "export a report by email")
    clone.cost(*gather)
    compare(clone, "gather, warm", GREP, runs, lambda: clone.cost(*gather))
    for name, args in OTHERS.items():
        if shutil.which(name):
            command = (name, *args)
            compare(clone, name, GREP, 1, partial(clone.cost, *command, worst_code=2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a clone, bare or not; it is only read")
    parser.add_argument("--bin", type=Path, default=Path("target/release/truedoc"))
    parser.add_argument("--runs", type=int, default=15)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        clone = Clone(args.repository, Path(scratch) / "clone")
        measure(clone, str(args.bin.resolve()), args.runs)


if __name__ == "__main__":
    main()
