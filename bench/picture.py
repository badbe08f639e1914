#!/usr/bin/env python3
"""Print the README's picture, as SVG, from what the installed hook says after a real commit."""

import argparse
import html
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from scratch import ENVIRONMENT

PACKAGE = '{\n  "name": "kiln",\n  "private": true,\n  "scripts": {\n    "dev": "vite"\n  }\n}\n'
README = "# Kiln\n\nTo start the server:\n\n```sh\nnpm install\nnpm run dev\n```\n"
SUBJECT = "Rename the dev script"
# Fixed, so that the commit's id is too.
DATE = "2026-01-01T00:00:00Z"

PLAIN = "#d0d7de"
# By the last digit of a colour's escape code.
COLOURS = ["#8b949e", "#ff7b72", "#7ee787", "#e3b341", "#79c0ff", "#d2a8ff", "#56d4dd", PLAIN]
CHARACTER, LINE, MARGIN = 8.5, 20, 16


def warning(binary: Path) -> str:
    path = f"{binary.parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**ENVIRONMENT, "PATH": path, "CLICOLOR_FORCE": "1"}
    environment |= {"GIT_AUTHOR_DATE": DATE, "GIT_COMMITTER_DATE": DATE}
    environment.pop("NO_COLOR", None)
    with tempfile.TemporaryDirectory() as folder:

        def run(*command: str) -> str:
            done = subprocess.run(
                command, cwd=folder, env=environment, check=True, capture_output=True, text=True
            )
            return done.stdout + done.stderr

        Path(folder, "package.json").write_text(PACKAGE)
        Path(folder, "README.md").write_text(README)
        run("git", "init", "--quiet")
        run("git", "add", ".")
        run("git", "commit", "--quiet", "-m", "Start")
        run("truedoc", "install")
        Path(folder, "package.json").write_text(PACKAGE.replace('"dev"', '"start"'))
        return run("git", "commit", "-qam", SUBJECT)


def spans(line: str) -> Iterator[str]:
    colour, weight = PLAIN, "normal"
    for codes, text in re.findall(r"(?:\x1b\[([0-9;]*)m)?([^\x1b]*)", line):
        for code in filter(None, codes.split(";")):
            if code == "0":
                colour, weight = PLAIN, "normal"
            elif code == "1":
                weight = "bold"
            elif re.fullmatch("[39][0-7]", code):
                colour = COLOURS[int(code[1])]
        if text:
            yield f'<tspan fill="{colour}" font-weight="{weight}">{html.escape(text)}</tspan>'


def picture(lines: list[str]) -> str:
    widest = max(len(re.sub(r"\x1b\[[0-9;]*m", "", line)) for line in lines)
    width, height = round(widest * CHARACTER) + 2 * MARGIN, len(lines) * LINE + 2 * MARGIN
    rows = (
        f'<text x="{MARGIN}" y="{MARGIN + 14 + number * LINE}" xml:space="preserve">'
        f"{''.join(spans(line))}</text>\n"
        for number, line in enumerate(lines)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-size="14"'
        ' font-family="ui-monospace, Menlo, Consolas, monospace">\n'
        f'<rect width="100%" height="100%" rx="6" fill="#161b22"/>\n{"".join(rows)}</svg>\n'
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a build, in a file that is called truedoc")
    said = warning(parser.parse_args().binary.resolve())
    if "warning" not in said:
        sys.exit(f"the hook gave no warning: {said!r}")
    sys.stdout.write(picture([f'$ git commit -qam "{SUBJECT}"', *said.rstrip().splitlines()]))


if __name__ == "__main__":
    main()
