#!/usr/bin/env python3
"""Run truedoc on a folder of clones. With two builds, print the findings that appeared and went."""

import argparse
import hashlib
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from scratch import Clone

# One of `check --format json`. To be printed, it gains `repo`, `commit`, `change` and `text`.
Finding = dict[str, Any]

SIGNS = {"found": "*", "appeared": "+", "went": "-", "fix": "~", "error": "!"}
MOST_DRAWN = {"link": 1, "anchor": 1}
MOST_DRAWN_OTHERWISE = 3
WIDEST_TEXT = 200


class BuildError(Exception):
    """A build gave no report."""


@dataclass(frozen=True)
class Build:
    role: str
    binary: Path
    cache: Path | None
    timeout: float

    def findings(self, clone: Clone, commit: str, only_new: bool) -> list[Finding]:
        entry = self.cache and self.cache / f"{commit}{'-since' if only_new else ''}.json"
        if entry and entry.exists():
            return list(json.loads(entry.read_bytes()))
        since = ["--since", f"{commit}^"] if only_new else []
        findings = self.check(clone, "--rev", commit, *since)
        if entry:
            entry.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=entry.parent, delete=False) as draft:
                json.dump(findings, draft)
            os.replace(draft.name, entry)
        return findings

    def check(self, clone: Clone, *options: str) -> list[Finding]:
        command = [str(self.binary), "check", "--format", "json", *options]
        try:
            done = clone.run(*command, check=False, timeout=self.timeout)
        except subprocess.TimeoutExpired as error:
            raise BuildError(f"the {self.role} timed out after {self.timeout:g} s") from error
        except OSError as error:
            raise BuildError(f"the {self.role} did not start: {error}") from error
        if done.returncode not in (0, 1):
            said = done.stderr.strip()[-500:]
            raise BuildError(f"the {self.role} exited with {done.returncode}: {said}")
        try:
            return list(json.loads(done.stdout)["findings"])
        except (ValueError, KeyError, TypeError) as error:
            raise BuildError(f"the {self.role} printed no report: {error}") from error


def pinned(role: str, binary: Path, scratch: Path, args: argparse.Namespace) -> Build:
    """A copy, so that compiling during a run neither mixes two builds nor spoils the cache."""
    copy = Path(shutil.copy(binary, scratch / role.replace(" ", "-")))
    digest = hashlib.sha256(copy.read_bytes()).hexdigest()[:16]
    return Build(role, copy, None if args.no_cache else args.cache / digest, args.timeout)


def clones_in(folder: Path) -> dict[str, Path]:
    """The git folders, by `owner/name`."""
    clones = {}
    for base in sorted(folder.iterdir()):
        for place in (base / ".git", base, base / "repo/.git", base / "repo"):
            if (place / "objects").is_dir() and (place / "HEAD").is_file():
                clones[base.name.replace("+", "/", 1)] = place
                break
    return clones


def identity(finding: Finding) -> tuple[str, int, int, str, str]:
    return finding["doc"], finding["line"], finding["column"], finding["rule"], finding["claim"]


def differences(old: list[Finding], new: list[Finding]) -> list[Finding]:
    before, after = ({identity(finding): finding for finding in side} for side in (old, new))
    changes = []
    for key in sorted(before.keys() | after.keys()):
        if key not in before:
            changes.append({**after[key], "change": "appeared"})
        elif key not in after:
            changes.append({**before[key], "change": "went"})
        elif (fix := before[key]["suggestion"]) != after[key]["suggestion"]:
            changes.append({**after[key], "change": "fix", "old_suggestion": fix})
    return changes


def draw(findings: list[Finding], seed: str, at_hook: bool) -> list[Finding]:
    """One of a commit's findings, or a few of each rule's, so that no cluster decides a figure."""
    chance = random.Random(seed)
    shuffled = chance.sample(findings, len(findings))
    if at_hook:
        return shuffled[:1]
    taken: Counter[str] = Counter()
    drawn = []
    for finding in shuffled:
        rule = finding["rule"]
        taken[rule] += 1
        if taken[rule] <= MOST_DRAWN.get(rule, MOST_DRAWN_OTHERWISE):
            drawn.append(finding)
    return sorted(drawn, key=identity)


def at_commit(
    clone: Clone, commit: str, builds: list[Build], args: argparse.Namespace
) -> list[Finding]:
    try:
        sides = [build.findings(clone, commit, bool(args.replay)) for build in builds]
    except BuildError as error:
        return [{"change": "error", "message": str(error)}]
    sides = [[it for it in side if not args.rule or it["rule"] in args.rule] for side in sides]
    rows = (
        differences(*sides) if len(sides) == 2 else [{**it, "change": "found"} for it in sides[0]]
    )
    if args.draw is not None:
        rows = draw(rows, f"{args.draw} {commit}", bool(args.replay))
    docs = {
        doc: clone.run("git", "cat-file", "blob", f"{commit}:{doc}", check=False).stdout.split("\n")
        for doc in {row["doc"] for row in rows}
    }
    return [
        {**row, "text": "".join(docs[row["doc"]][row["line"] - 1 : row["line"]])} for row in rows
    ]


def examine(
    builds: list[Build], args: argparse.Namespace, repo: str, source: Path
) -> tuple[int, list[Finding]]:
    """Return how many commits were checked, and what there is to print."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            clone = Clone(source, Path(scratch) / "clone")
            # Its address would tell truedoc where the clones are kept.
            clone.git("config", "--remove-section", "remote.origin")
            which = [f"-{args.replay}", "--min-parents=1"] if args.replay else ["-1"]
            commits = clone.git("rev-list", "--first-parent", "--reverse", *which, "HEAD").split()
        except subprocess.CalledProcessError as error:
            message = f"git cannot read the clone: {error.stderr.strip()}"
            return 0, [{"repo": repo, "commit": None, "change": "error", "message": message}]
        return len(commits), [
            {"repo": repo, "commit": commit, **row}
            for commit in commits
            for row in at_commit(clone, commit, builds, args)
        ]


def described(row: Finding) -> Iterator[str]:
    if row["change"] == "error":
        yield f"! {row['message']}"
        return
    words = ": ".join(filter(None, [row["message"], row.get("label")]))
    yield f"{SIGNS[row['change']]} {row['doc']}:{row['line']} {row['rule']}: {words}"
    start = max(0, min(row["column"] - WIDEST_TEXT // 2, len(row["text"]) - WIDEST_TEXT))
    yield f"    | {row['text'][start : start + WIDEST_TEXT].strip()}"
    places = [it["path"] + (f":{it['line']}" if it["line"] else "") for it in row["evidence"]]
    fixes = [row[key] for key in ("old_suggestion", "suggestion") if key in row]
    fix = ", now ".join("none" if text is None else f"`{text}`" for text in fixes)
    yield f"    {row['witness']}, see {', '.join(places)}; fix {fix}"


def show(rows: list[Finding]) -> None:
    heading = None
    for row in rows:
        if heading != (heading := f"## {row['repo']} {(row['commit'] or '')[:10]}"):
            print(f"\n{heading}\n")
        for line in described(row):
            # A stranger's doc must not steer the terminal.
            print(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line))


def totals(rows: list[Finding], changes: list[str]) -> Iterator[str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        counts[row["rule"]][row["change"]] += 1
    yield f"{'rule':<14}" + "".join(f"{change:>10}" for change in changes)
    for rule, count in [*sorted(counts.items()), ("all", sum(counts.values(), Counter[str]()))]:
        yield f"{rule:<14}" + "".join(f"{count[change]:>10}" for change in changes)


def arguments() -> tuple[argparse.Namespace, dict[str, Path]]:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("clones", type=Path, help="holds owner+name or owner+name/repo, bare or not; only read")
    add("builds", type=Path, nargs="+", metavar="build", help="one binary, or the old and the new")
    add("--repos", type=Path, metavar="FILE", help="only the owner/name that this file lists")
    add("--only", type=re.compile, default="", metavar="REGEX", help="only owner/name that match")
    add("--rule", action="append", help="only this rule; may be repeated")
    add("--replay", type=int, metavar="N", help="what is new in each of the last N commits")
    add("--draw", metavar="SEED", help="with one build, draw a sample to judge precision by")
    add("--json", action="store_true", help="print JSON lines, and the totals to stderr")
    add("--cache", type=Path, default=Path(__file__).resolve().parents[1] / "target/accuracy")
    add("--no-cache", action="store_true", help="neither read nor keep the builds' results")
    add("--timeout", type=float, default=120, metavar="SECONDS", help="for one check")
    add("--jobs", type=int, default=1, help="repositories at a time")
    args = parser.parse_args()

    if len(args.builds) > (2 if args.draw is None else 1):
        parser.error("give one build or two, and only one with --draw")
    if args.jobs < 1 or (args.replay is not None and args.replay < 1):
        parser.error("--jobs and --replay count from 1")
    if absent := [str(binary) for binary in args.builds if not binary.is_file()]:
        parser.error(f"there is no {', '.join(absent)}")
    try:
        clones = clones_in(args.clones)
        names = args.repos.read_text(encoding="utf-8").split() if args.repos else list(clones)
    except OSError as error:
        parser.error(str(error))
    names = [name for name in names if args.only.search(name)]
    if absent := [name for name in names if name not in clones]:
        parser.error(f"there is no clone of {', '.join(absent)}")
    if not names:
        parser.error("no clone matches")
    return args, {name: clones[name] for name in names}


def main() -> int:
    args, clones = arguments()
    is_comparison = len(args.builds) == 2
    roles = ["old build", "new build"] if is_comparison else ["build"]
    commits = 0
    everything: list[Finding] = []
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        builds = [
            pinned(role, binary, Path(scratch), args)
            for role, binary in zip(roles, args.builds, strict=True)
        ]
        for count, rows in pool.map(partial(examine, builds, args), clones, clones.values()):
            commits += count
            everything += rows
            if args.json:
                sys.stdout.writelines(f"{json.dumps(row)}\n" for row in rows)
            else:
                show(rows)
            sys.stdout.flush()

    findings = [row for row in everything if row["change"] != "error"]
    errors = len(everything) - len(findings)
    listed = len({(row["repo"], row["commit"]) for row in findings})
    print(
        "",
        *totals(findings, ["appeared", "went", "fix"] if is_comparison else ["found"]),
        f"\nrepositories={len(clones)} commits={commits} listed={listed} errors={errors}",
        sep="\n",
        file=sys.stderr if args.json else sys.stdout,
    )
    return min(1, errors)


if __name__ == "__main__":
    sys.exit(main())
