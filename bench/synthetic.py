#!/usr/bin/env python3
"""Make a bare repository of a chosen size, to see how truedoc's costs grow."""

import argparse
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

FILES, DOCS, COMMITS = 5_000, 200, 20_000


def source_path(number: int) -> str:
    return f"src/area{number // 400}/part{number // 20 % 20}/unit{number}.py"


def source(number: int, version: int) -> str:
    text = f"import os\n\nLIMIT = os.environ.get('UNIT{number}_LIMIT', '{version}')\n"
    if number % 50 == 0:
        text += f"\n\nclass Record{number}(models.Model):\n    name = models.TextField()\n"
    for step in range(20):
        text += f"\n\ndef step_{number}_{step}(rows):\n    return [row + {step} for row in rows]\n"
    return text


def doc(number: int, files: int) -> str:
    """Twenty sections of true claims, and a name that only history could explain."""
    text = f"# Guide {number}\n\nStart with [the first guide](guide0.md#guide-0) and `OLD_LIMIT`.\n"
    for unit in random.sample(range(files), 20):
        text += f"\n## Unit {unit}\n\n`step_{unit}_0()` lives in `{source_path(unit)}`."
        text += f" Set the variable `UNIT{unit}_LIMIT` to bound it.\n"
    return text


def stream(scale: int) -> Iterator[str]:
    files = FILES * scale
    first = {source_path(number): source(number, 0) for number in range(files)}
    first |= {f"docs/guide{number}.md": doc(number, files) for number in range(DOCS * scale)}
    first["README.md"] = "# Synthetic\n\nSynthetic adds numbers to rows.\n"
    for version in range(COMMITS * scale):
        number = random.randrange(files)
        changes = {source_path(number): source(number, version)} if version else first
        date = 1_600_000_000 + version * 600
        yield f"commit refs/heads/main\ncommitter Bench <bench@example.org> {date} +0000\n"
        yield "data 6\nChange\n"
        for path, text in changes.items():
            yield f"M 644 inline {path}\ndata {len(text)}\n{text}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    size = f"times {FILES} files, {DOCS} docs and {COMMITS} commits"
    parser.add_argument("--scale", type=int, default=1, help=size)
    args = parser.parse_args()
    random.seed(1)
    subprocess.run(["git", "init", "--quiet", "--bare", "-b", "main", args.folder], check=True)
    command = ["git", "-C", args.folder, "fast-import", "--quiet"]
    subprocess.run(command, input="".join(stream(args.scale)), text=True, check=True)


if __name__ == "__main__":
    main()
