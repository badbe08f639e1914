#!/usr/bin/env python3
"""Time the language server's answer to one edit, side by side with `git status`."""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from ratios import CODE, STATUS, lately_changed
from scratch import ENVIRONMENT, Clone

TARGET = 3.0
Edit = Callable[[str, int], str]


class Editor:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.folder = folder
        self.version = 0
        self.server = subprocess.Popen(
            [binary, "lsp"], env=ENVIRONMENT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.send("initialize", {"rootUri": folder.as_uri(), "capabilities": {}}, id=0)
        self.send("initialized", {})

    def send(self, method: str, params: object, **fields: object) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Any:
        assert self.server.stdout
        header = self.server.stdout.readline()
        if not header:
            sys.exit("the server has ended")
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(int(header.split(b":")[1])))

    def await_diagnostics(self) -> None:
        """Those of the edited file come last."""
        while True:
            message = self.receive()
            if message.get("method") == "window/showMessage":
                sys.exit(message["params"]["message"])
            if message.get("params", {}).get("version") == self.version:
                return

    def file(self, path: str) -> dict[str, object]:
        self.version += 1
        return {"uri": (self.folder / path).as_uri(), "version": self.version}

    def open(self, path: str, text: str) -> None:
        file = {**self.file(path), "languageId": "", "text": text}
        self.send("textDocument/didOpen", {"textDocument": file})
        self.await_diagnostics()

    def edit(self, path: str, text: str) -> None:
        params = {"textDocument": self.file(path), "contentChanges": [{"text": text}]}
        self.send("textDocument/didChange", params)
        self.await_diagnostics()

    def close(self, path: str) -> None:
        self.send("textDocument/didClose", {"textDocument": self.file(path)})

    def processor_seconds(self) -> float:
        """Only Linux tells this of a running process."""
        stat = Path(f"/proc/{self.server.pid}/stat")
        if not stat.exists():
            return float("nan")
        ticks = stat.read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def compare(clone: Clone, editor: Editor, title: str, paths: list[str], edit: Edit) -> float:
    """Every edit gives a text that the server has not seen. Returns the ratio of median times."""
    ours, theirs = [], []
    our_work, their_work = 0.0, -children_seconds()
    for path in paths:
        text = (clone.folder / path).read_text(errors="replace")
        editor.open(path, text)
        our_work -= editor.processor_seconds()
        start = time.perf_counter()
        editor.edit(path, edit(text, editor.version))
        ours.append(time.perf_counter() - start)
        our_work += editor.processor_seconds()
        theirs.append(clone.cost(*STATUS).seconds)
        editor.close(path)
    their_work += children_seconds()
    ratio = median(ours) / median(theirs)
    print(
        f"{title:<24} {median(ours) * 1000:5.0f} ms {ratio:5.1f} x git status"
        f" ({median(theirs) * 1000:.0f} ms); processor time {our_work / len(paths) * 1000:.0f} ms,"
        f" {our_work / their_work:.1f} x",
        flush=True,
    )
    return ratio


def measure(clone: Clone, binary: Path, runs: int) -> float:
    clone.check_out(clone.git("rev-parse", "HEAD"))
    # Git reads again every file that is as young as its index.
    time.sleep(1.1)
    clone.git("update-index", "--really-refresh", check=False)
    clone.cost(str(binary), "check", "--no-context")
    print(f"{len(clone.git('ls-files').splitlines())} files")

    def some(endings: tuple[str, ...]) -> list[str]:
        paths = lately_changed(clone, endings)
        return [next(paths) for _ in range(runs)]

    def moved(text: str, count: int) -> str:
        return "\n" * count + text

    def falsified(text: str, count: int) -> str:
        return f"See [this](gone-{count}.md).\n\n{text}"

    editor = Editor(binary, clone.folder)
    with editor.server:
        return max(
            compare(clone, editor, "one code file", some(CODE), moved),
            compare(clone, editor, "one doc", some((".md", ".mdx")), moved),
            compare(clone, editor, "README, a new finding", ["README.md"] * runs, falsified),
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", type=Path, help="a clone, bare or not; it is only read")
    parser.add_argument("--bin", type=Path, default=Path("target/release/truedoc"))
    parser.add_argument("--runs", type=int, default=25)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        clone = Clone(args.repository, Path(scratch).resolve() / "clone")
        worst = measure(clone, args.bin.resolve(), args.runs)
    if worst > TARGET:
        sys.exit(f"an answer took more than {TARGET:g} times as long as git status")


if __name__ == "__main__":
    main()
