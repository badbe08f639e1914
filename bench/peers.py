#!/usr/bin/env python3
"""Run truedoc, lychee and docs-drift on the same work trees: whichever of them are on PATH."""

import argparse
import json
import os
import random
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from accuracy import clones_in
from scratch import Clone

Json = dict[str, Any]

MOST_DRAWN = 25
MOST_DRAWN_PER_REPOSITORY = 2
TIMEOUT = 300


class ToolError(Exception):
    """A tool gave no report."""


@dataclass(frozen=True, order=True)
class Finding:
    doc: str
    lines: tuple[int, ...]
    message: str
    # The tool hides it by default.
    is_weak: bool = False


def read_truedoc(report: Json, _: Path) -> Iterator[Finding]:
    for it in report["findings"]:
        yield Finding(it["doc"], (it["line"],), f"{it['rule']}: {it['message']}")


def read_lychee(report: Json, root: Path) -> Iterator[Finding]:
    """Its report has no line numbers, so every line that holds the link's last part counts."""
    for doc, errors in report["error_map"].items():
        text = unquote((root / doc).read_text(encoding="utf-8", errors="replace")).split("\n")
        for error in errors:
            url = urlsplit(error["url"])
            end = unquote(f"#{url.fragment}" if url.fragment else PurePosixPath(url.path).name)
            lines = tuple(number for number, line in enumerate(text, 1) if end in line)
            target = error["url"].removeprefix(f"{root.as_uri()}/")
            yield Finding(os.path.normpath(doc), lines, f"{error['status']['text']}: {target}")


def read_docs_drift(report: Json, _: Path) -> Iterator[Finding]:
    for it in report["findings"]:
        if it["verdict"] not in ("ok", "unverifiable"):
            claim = it["claim"]
            yield Finding(
                claim["doc_path"],
                tuple(sorted({claim["line"], *(place["line"] for place in claim["locations"])})),
                f"{it['verdict']}: {claim['value']}. {' '.join(it['reasons'])}",
                it["confidence"] < report["config_used"]["min_confidence"],
            )


@dataclass
class Tool:
    name: str
    options: str
    read: Callable[[Json, Path], Iterator[Finding]]
    seconds: list[float] = field(default_factory=list)
    at_head: dict[str, list[Finding]] = field(default_factory=dict)
    caught: list[str] = field(default_factory=list)
    caught_with_weak: int = 0
    errors: int = 0

    def check(self, clone: Clone) -> tuple[list[Finding], float]:
        """Return the findings in the work tree and the processor time, with no cache."""
        clone.git("clean", "-dfxq")
        options = [it.format(root=clone.folder, empty=os.devnull) for it in self.options.split()]
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        try:
            done = clone.run(self.name, *options, check=False, timeout=TIMEOUT)
        except subprocess.TimeoutExpired as error:
            raise ToolError(f"timed out after {TIMEOUT} s") from error
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        try:
            findings = sorted(self.read(json.loads(done.stdout), clone.folder))
        except (ValueError, KeyError) as error:
            raise ToolError(f"exit {done.returncode}: {done.stderr.strip()[-300:]}") from error
        return findings, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


# A repository's own settings could make lychee run a command, or docs-drift call a model.
TOOLS = (
    Tool("truedoc", "check --no-cache --format json", read_truedoc),
    Tool(
        "lychee",
        "--config {empty} --offline --no-progress --format json --include-fragments --hidden"
        " --root-dir {root} --extensions md,mdx,markdown --fallback-extensions md,mdx .",
        read_lychee,
    ),
    Tool("docs-drift", "--config {root}/.git/empty.toml scan --format json", read_docs_drift),
)


def bare_history(source: Path, folder: Path) -> Clone:
    """A clone at HEAD with no other ref, so that no tool sees what came after a case."""
    clone = Clone(source, folder)
    clone.check_out(clone.git("rev-parse", "HEAD"))
    clone.git("remote", "remove", "origin")
    clone.git("pack-refs", "--all")
    (folder / ".git/packed-refs").unlink()
    (folder / ".git/empty.toml").touch()
    return clone


def without_doc_edits(clone: Clone, case: Json) -> str:
    commit = case["commit"]
    clone.check_out(commit)
    clone.git("reset", "--quiet", "--no-refresh", f"{commit}^", "--", *case["edited"])
    tree = clone.git("write-tree", "--missing-ok")
    clone.git("reset", "--quiet", "--no-refresh", commit)
    return clone.git("commit-tree", tree, "-p", f"{commit}^", "-m", "Change")


def flagged(findings: list[Finding], case: Json, with_weak: bool) -> set[int]:
    shown = [it for it in findings if it.doc == case["doc"] and (with_weak or not it.is_weak)]
    return {line for it in shown for line in it.lines} & set(case["lines"])


def replay(tool: Tool, clone: Clone, case: Json, careless: str) -> None:
    """The doc is the same on both sides, and so are its line numbers."""
    clone.check_out(careless)
    after, _ = tool.check(clone)
    if not flagged(after, case, with_weak=True):
        return
    clone.check_out(f"{case['commit']}^")
    before, _ = tool.check(clone)
    is_caught = bool(flagged(after, case, False) - flagged(before, case, False))
    if is_caught:
        tool.caught.append(case["kind"])
    if is_caught or flagged(after, case, True) - flagged(before, case, True):
        tool.caught_with_weak += 1


def measure(tools: list[Tool], repo: str, clone: Clone, cases: list[Json]) -> None:
    for case in [None, *cases]:
        careless = without_doc_edits(clone, case) if case else "HEAD"
        for tool in tools:
            try:
                if case:
                    replay(tool, clone, case, careless)
                else:
                    findings, seconds = tool.check(clone)
                    tool.at_head[repo] = [it for it in findings if not it.is_weak]
                    tool.seconds.append(seconds)
            except ToolError as error:
                tool.errors += 1
                place = f"{repo} {case['commit'][:10] if case else 'HEAD'}"
                print(f"{tool.name} failed on {place}: {error}", file=sys.stderr)


def draw(tool: Tool, seed: str) -> list[Json]:
    """A few from each repository, so that no cluster decides a figure."""
    chance = random.Random(seed)
    pool = [
        {"repo": repo, **asdict(finding)}
        for repo, findings in tool.at_head.items()
        for finding in chance.sample(findings, min(len(findings), MOST_DRAWN_PER_REPOSITORY))
    ]
    return sorted(chance.sample(pool, min(len(pool), MOST_DRAWN)), key=lambda it: it["repo"])


def figures(tool: Tool, seed: str) -> Json:
    counts = [len(findings) for findings in tool.at_head.values()]
    return {
        "caught": len(tool.caught),
        "caught_by_kind": {kind: tool.caught.count(kind) for kind in sorted(set(tool.caught))},
        "caught_with_weak": tool.caught_with_weak,
        "findings": sum(counts),
        "median_findings": statistics.median(counts or [0]),
        "most_findings": max(counts, default=0),
        "repositories_with_findings": sum(map(bool, counts)),
        "median_seconds": round(statistics.median(tool.seconds or [0]), 3),
        "most_seconds": round(max(tool.seconds, default=0), 3),
        "errors": tool.errors,
        "draw": draw(tool, seed),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("clones", type=Path, help="holds owner+name or owner+name/repo, bare or not; only read")
    add("cases", type=Path, help="JSON lines with repo, commit, edited, doc, lines and kind")
    add("--repos", type=Path, metavar="FILE", help="more owner/name to check, at HEAD only")
    add("--seed", default="1", help="for the draw of findings to judge")
    args = parser.parse_args()

    cases: dict[str, list[Json]] = defaultdict(list)
    try:
        for case in map(json.loads, args.cases.read_text(encoding="utf-8").splitlines()):
            cases[case["repo"]].append(case)
        more = args.repos.read_text(encoding="utf-8").split() if args.repos else []
        clones = clones_in(args.clones)
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the input: {error}")
    repos = sorted({*cases, *more})
    if absent := [repo for repo in repos if repo not in clones]:
        parser.error(f"there is no clone of {', '.join(absent)}")
    tools = [tool for tool in TOOLS if shutil.which(tool.name)]
    if not tools:
        parser.error(f"none of {', '.join(tool.name for tool in TOOLS)} is on PATH")

    for repo in repos:
        print(repo, file=sys.stderr)
        with tempfile.TemporaryDirectory() as scratch:
            clone = bare_history(clones[repo], Path(scratch).resolve() / "clone")
            measure(tools, repo, clone, cases[repo])
    report = {
        "repositories": len(repos),
        "cases": sum(map(len, cases.values())),
        **{tool.name: figures(tool, args.seed) for tool in tools},
    }
    print(json.dumps(report, indent=2))
    return int(any(tool.errors for tool in tools))


if __name__ == "__main__":
    sys.exit(main())
