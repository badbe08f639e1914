"""A scratch clone to measure in, and timed commands."""

import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import IO

ENVIRONMENT = {
    **{key: value for key, value in os.environ.items() if not key.startswith("GIT_")},
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "Bench" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "bench@example.org" for who in ("AUTHOR", "COMMITTER")},
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    processor: float
    megabytes: float


class Clone:
    """Borrows a repository's objects, and leaves the repository itself untouched."""

    def __init__(self, source: Path, folder: Path) -> None:
        self.folder = folder
        folder.mkdir()
        self.git("clone", "--quiet", "--shared", "--no-checkout", str(source.resolve()), ".")
        self.git("config", "gc.auto", "0")

    def git(self, *args: str, check: bool = True) -> str:
        done = self.run("git", *args, check=check)
        return done.stdout.strip()

    def run(
        self, *command: str, check: bool = True, timeout: float | None = None
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            cwd=self.folder,
            env=ENVIRONMENT,
            check=check,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=timeout,
        )

    def check_out(self, commit: str) -> None:
        """A copy that lacks some large blobs is still worth measuring."""
        self.git("update-ref", "--no-deref", "HEAD", commit)
        self.git("read-tree", "--reset", "-u", commit, check=False)
        self.git("read-tree", "--reset", commit)

    def commit(self, *paths: str) -> None:
        self.git("add", "--force", "--", *paths)
        tree = self.git("write-tree", "--missing-ok")
        commit = self.git("commit-tree", tree, "-p", "HEAD", "-m", "Change")
        self.git("update-ref", "HEAD", commit)

    def cost(self, *command: str, worst_code: int = 1, stdin: IO[bytes] | None = None) -> Cost:
        start = time.perf_counter()
        child = subprocess.Popen(
            command,
            cwd=self.folder,
            env=ENVIRONMENT,
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        if not 0 <= child.returncode <= worst_code:
            raise subprocess.CalledProcessError(child.returncode, command)
        per_megabyte = 1 << (20 if os.uname().sysname == "Darwin" else 10)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte)
