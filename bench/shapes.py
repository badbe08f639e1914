#!/usr/bin/env python3
"""Time the hooks on repositories that are large in one way, at one size and at ten times that."""

import argparse
import hashlib
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

from scratch import ENVIRONMENT

Files = dict[str, str]
# The files before and after the commit that is timed.
Shape = Callable[[int], tuple[Files, Files]]

MOST_GROWTH = 15
MOST_GROWTH_OF_A_PUSH = 3


def names(count: int) -> list[str]:
    """Words that are no slips of one another."""
    digests = (hashlib.sha256(str(number).encode()).digest() for number in range(count))
    return ["".join(chr(ord("a") + byte % 26) for byte in digest[:10]) for digest in digests]


def unrelated_commit(files: Files) -> tuple[Files, Files]:
    return files, files | {"other.py": "x = 1\n"}


def dead_anchors(count: int) -> tuple[Files, Files]:
    text = "".join(f"## {name}\n\n[a](#{name}x)\n\n" for name in names(count))
    return unrelated_commit({"README.md": text})


def docs_with_a_dead_link(count: int, folder: str) -> Files:
    return {f"{folder}/{name}.md": f"# {name}\n\n[a]({name}x.md)\n" for name in names(count)}


def dead_links(count: int) -> tuple[Files, Files]:
    return unrelated_commit(docs_with_a_dead_link(count, "docs"))


def moved_docs(count: int) -> tuple[Files, Files]:
    return docs_with_a_dead_link(count, "docs/old"), docs_with_a_dead_link(count, "docs/new")


def reworded_headings(count: int) -> tuple[Files, Files]:
    def readme(ending: str) -> Files:
        sections = (f"## {name}{ending}\n\n[a](#{name})\n\n" for name in names(count))
        return {"README.md": "".join(sections)}

    return readme(""), readme(" again")


def misspelt_targets(count: int) -> tuple[Files, Files]:
    makefile = "".join(f"{name}:\n\ttrue\n" for name in names(count))
    readme = "".join(f"Run `make {name}x`.\n\n" for name in names(count))
    return unrelated_commit({"Makefile": makefile, "README.md": readme})


def renamed_files(count: int) -> tuple[Files, Files]:
    def sources(folder: str, last: int) -> Files:
        body = "def {0}():\n    return '{0}'\n\n{0}_limit = 1\nlast = {1}\n"
        return {f"src/{folder}/{name}.py": body.format(name, last) for name in names(count)}

    readme = {"README.md": "".join(f"See `src/old/{name}.py`.\n\n" for name in names(count)[::10])}
    return sources("old", 1) | readme, sources("new", 2) | readme


def renamed_variables(count: int) -> tuple[Files, Files]:
    def code(ending: str) -> Files:
        reads = (f"{name} = os.environ['APP_{name.upper()}{ending}']\n\n" for name in names(count))
        return {"app.py": "import os\n" + "".join(reads)}

    readme = {"README.md": "".join(f"Set `APP_{name.upper()}`.\n\n" for name in names(count))}
    return code("") | readme, code("_NOW") | readme


def ignored_links(count: int) -> tuple[Files, Files]:
    lines = (f"[a]({name}.md) <!-- truedoc-ignore -->\n\n" for name in names(count))
    return unrelated_commit({"README.md": "".join(lines)})


SHAPES: dict[Shape, int] = {
    dead_anchors: 200,
    dead_links: 200,
    moved_docs: 100,
    reworded_headings: 200,
    misspelt_targets: 300,
    renamed_files: 500,
    renamed_variables: 100,
    ignored_links: 3000,
}


def run(folder: Path, *command: str, stdin: str = "") -> str:
    done = subprocess.run(
        command,
        cwd=folder,
        env=ENVIRONMENT,
        input=stdin,
        text=True,
        capture_output=True,
        check=True,
    )
    return done.stdout


def make(folder: Path, commits: Iterable[Files]) -> None:
    stream = []
    for files in commits:
        stream += ["commit refs/heads/main\ncommitter B <b@example.org> 1600000000 +0000\n"]
        stream += ["data 6\nChange\ndeleteall\n"]
        stream += (f"M 644 inline {at}\ndata {len(text)}\n{text}\n" for at, text in files.items())
    folder.mkdir()
    run(folder, "git", "init", "--quiet", "--bare", "-b", "main")
    run(folder, "git", "fast-import", "--quiet", stdin="".join(stream))


def seconds(folder: Path, binary: str, runs: int, *hook: str, stdin: str = "") -> float:
    """The least processor time of a hook that starts with no cache."""

    def once() -> float:
        shutil.rmtree(folder / "truedoc", ignore_errors=True)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        run(folder, binary, "hook", *hook, stdin=stdin)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    return min(once() for _ in range(runs))


def push_of_tags(folder: Path, count: int) -> str:
    """What git tells the hook when tags, spread over the last 200 commits, go to an empty remote."""
    commits = run(folder, "git", "rev-list", "--first-parent", "-200", "HEAD").split()
    tagged = enumerate(commits[:: 200 // count])
    return "".join(f"refs/tags/v{n} {id} refs/tags/v{n} {'0' * len(id)}\n" for n, id in tagged)


def releases() -> Iterable[Files]:
    files = docs_with_a_dead_link(50, "docs")
    files |= {f"src/{name}.py": f"def {name}(): pass\n" for name in names(500)}
    return (files | {"version.py": f"VERSION = {number}\n"} for number in range(200))


def report(title: str, size: int, times: list[float], most: int) -> bool:
    small, large = times
    verdict = "" if large <= small * most else f"  more than {most} x"
    print(
        f"{title:<18} {size:>5}: {small * 1000:6.0f} ms {size * 10:>6}: {large * 1000:6.0f} ms"
        f" {large / small:5.1f} x{verdict}",
        flush=True,
    )
    return not verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("target/release/truedoc"))
    parser.add_argument("--only", default="", help="a regex on the shape's name")
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    binary, held = str(args.bin.resolve()), []
    with tempfile.TemporaryDirectory() as scratch:
        for shape, size in SHAPES.items():
            if re.search(args.only, shape.__name__):
                times = []
                for count in (size, size * 10):
                    folder = Path(scratch) / f"{shape.__name__}{count}"
                    make(folder, shape(count))
                    times.append(seconds(folder, binary, args.runs, "post-commit"))
                held.append(report(shape.__name__, size, times, MOST_GROWTH))
        if re.search(args.only, "pushed_tags"):
            folder = Path(scratch) / "tags"
            make(folder, releases())
            pushes = (push_of_tags(folder, count) for count in (20, 200))
            times = [seconds(folder, binary, args.runs, "pre-push", "o", stdin=it) for it in pushes]
            held.append(report("pushed_tags", 20, times, MOST_GROWTH_OF_A_PUSH))
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
