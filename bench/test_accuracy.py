"""Runs `accuracy` on real clones, with the binary that TRUEDOC names or else the debug build."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from scratch import ENVIRONMENT

BENCH = Path(__file__).resolve().parent
BINARY = Path(os.environ.get("TRUEDOC", BENCH.parent / "target/debug/truedoc")).resolve()


class Accuracy(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.repo = self.folder / "clones/acme+kiln"
        self.repo.mkdir(parents=True)
        self.git("init", "--quiet")
        self.commit("[a](one.md)\n")
        self.commit("[a](one.md)\n\n[b](two.md) [c](readme.md)\n")
        self.commit("[a](one.md)\n\n[b](two.md) [c](readme.md)\n\nText.\n")
        self.git("clone", "--quiet", "--bare", ".", "../acme+oven/repo")

    def git(self, *args: str) -> None:
        subprocess.run(["git", *args], cwd=self.repo, env=ENVIRONMENT, check=True)

    def commit(self, readme: str) -> None:
        (self.repo / "README.md").write_text(readme)
        self.git("add", "README.md")
        self.git("commit", "--quiet", "--message", "Change")

    def build(self, script: str) -> Path:
        path = self.folder / "build"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    def accuracy(self, *args: str | Path, code: int = 0) -> str:
        command = [BENCH / "accuracy", "clones", *args, "--cache", "cache"]
        done = subprocess.run(
            list(map(str, command)), cwd=self.folder, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, code, done.stdout + done.stderr)
        return done.stdout

    def rows(self, *args: str | Path) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.accuracy(*args, "--json").splitlines()]

    def test_two_builds_are_compared_and_the_clones_only_read(self) -> None:
        def files() -> dict[Path, int]:
            return {path: path.stat().st_mtime_ns for path in self.repo.parent.rglob("*")}

        before = files()
        new = self.build(f"'{BINARY}' \"$@\" | sed 's/one.md/uno.md/; /suggestion/s/README/NEW/'")
        rows = self.rows(BINARY, new, "--only", "oven")
        self.assertEqual(
            [(row["repo"], row["change"], row["claim"]) for row in rows],
            [
                ("acme/oven", "went", "one.md"),
                ("acme/oven", "appeared", "uno.md"),
                ("acme/oven", "fix", "readme.md"),
            ],
        )
        report = self.accuracy(BINARY, new)
        self.assertIn("    | [a](one.md)\n", report)
        self.assertIn("fix `README.md`, now `NEW.md`", report)
        self.assertRegex(report, r"link +2 +2 +2")
        self.assertEqual(files(), before)

    def test_a_replay_gives_what_each_commit_brought(self) -> None:
        (self.folder / "list").write_text("acme/kiln\n")
        rows = self.rows(BINARY, "--replay", "9", "--repos", "list")
        self.assertEqual([row["claim"] for row in rows], ["two.md", "readme.md"])

    def test_a_draw_is_capped_and_repeats(self) -> None:
        for mode in ([], ["--replay", "9"]):
            rows = self.rows(BINARY, "--draw", "1", *mode)
            self.assertEqual([row["repo"] for row in rows], ["acme/kiln", "acme/oven"])
            self.assertEqual(self.rows(BINARY, "--draw", "1", *mode), rows)

    def test_results_are_kept_for_each_build(self) -> None:
        runs = self.folder / "runs"
        for version, count in ((1, 1), (1, 1), (2, 2)):
            build = self.build(f"echo {version} >> '{runs}'; exec '{BINARY}' \"$@\"")
            self.assertEqual(len(self.rows(build, "--only", "kiln")), 3)
            self.assertEqual(len(runs.read_text().split()), count)

    def test_a_failure_is_reported_and_is_no_change(self) -> None:
        for script, timeout, words in (
            ("echo panicked >&2; exit 101", "60", "exited with 101: panicked"),
            ("echo text", "60", "printed no report"),
            ("exec sleep 60", "0.1", "timed out"),
        ):
            report = self.accuracy(BINARY, self.build(script), "--timeout", timeout, code=1)
            self.assertIn(f"! the new build {words}", report)
            self.assertIn("listed=0 errors=2", report)
