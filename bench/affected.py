#!/usr/bin/env python3
"""Fit the weights of `truedoc affected` to real commits. See docs/affected.md."""

import argparse
import json
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scratch import Clone

Array = Any
Case = dict[str, Any]

WEIGHTS = Path(__file__).parent.parent / "src/affected/weights.rs"
SIGN = re.compile(r"^( {4}(\w+) = )(-?[\d.]+);$", re.MULTILINE)
SHOWN = 5
FOLDS = 4
# Holds a sign that few cases show near to zero.
SHRINKAGE = 1.0


def replay(clone: Clone, case: Case) -> str:
    """The case's commit, less its edits to the docs."""
    commit = str(case["commit"])
    if not case["edited"]:
        return commit
    clone.git("read-tree", commit)
    clone.git("reset", "--quiet", "--no-refresh", f"{commit}^", "--", *case["edited"])
    tree = clone.git("write-tree", "--missing-ok")
    return clone.git("commit-tree", tree, "-p", f"{commit}^", "-m", "Change")


def add_signs(cases: list[Case], clones: Path, binary: Path, kept: Path) -> None:
    by_repo = defaultdict(list)
    for case in cases:
        case["file"] = kept / f"{case['commit']}.json"
        if not case["file"].exists():
            by_repo[case["repo"]].append(case)
    for repo, own in by_repo.items():
        source = clones / repo.replace("/", "+")
        source = source / "repo" if (source / "repo/objects").is_dir() else source
        with tempfile.TemporaryDirectory() as scratch:
            clone = Clone(source, Path(scratch) / "clone")
            for case in own:
                command = (str(binary), "affected", "--signs", "--rev", replay(clone, case))
                case["file"].write_text(clone.run(*command).stdout)


class Model:
    """What src/affected/rank.rs computes, for many cases at once."""

    def __init__(self, cases: list[Case], of_terms: list[str], of_passages: list[str]) -> None:
        self.of_terms, self.of_passages = of_terms, of_passages
        self.is_plain = np.array([case["kind"] == "plain" for case in cases])
        terms: list[list[float]] = []
        passages: list[list[float]] = []
        postings, owners, is_right = [], [], []
        for number, case in enumerate(cases):
            signs = json.loads(case["file"].read_text())
            places: dict[tuple[int, tuple[str, ...]], int] = {}
            for passage in signs["passages"]:
                for term, own, is_in_focus in passage["postings"]:
                    place = places.setdefault((term, tuple(own)), len(terms))
                    if place == len(terms):
                        both = signs["terms"][term] | own
                        terms.append([both.get(name, 0.0) for name in of_terms])
                    postings.append((place, len(passages), is_in_focus))
                lines = case["lines"].get(passage["doc"], [])
                is_right.append(any(passage["line"] <= it <= passage["end_line"] for it in lines))
                passages.append([passage["signs"].get(name, 0.0) for name in of_passages])
                owners.append(number)
        self.terms, self.passages = np.array(terms), np.array(passages)
        self.owner, self.is_right = np.array(owners), np.array(is_right)
        everywhere = np.array(postings)
        self.sums = {
            of_passages.index("SHARED"): everywhere[:, :2].T.copy(),
            of_passages.index("SHARED_ON_ONE_LINE"): everywhere[everywhere[:, 2] == 1, :2].T.copy(),
        }

    def odds(self, weights: Array) -> tuple[Array, Array]:
        """Of each passage, and the weight of each term."""
        term_weights = np.exp(self.terms @ weights[: len(self.of_terms)])
        for column, (term, passage) in self.sums.items():
            total = np.bincount(passage, term_weights[term], len(self.passages))
            self.passages[:, column] = np.log1p(total)
        return np.exp(self.passages @ weights[len(self.of_terms) :]), term_weights

    def by_case(self, values: Array) -> Array:
        return np.bincount(self.owner, values, len(self.is_plain))

    def loss(self, weights: Array, chosen: Array) -> tuple[float, Array]:
        """A case picks one passage by its odds, or silence, whose odds are 1."""
        odds, term_weights = self.odds(weights)
        right, everything = self.by_case(odds * self.is_right), 1 + self.by_case(odds)
        counts = chosen & (self.is_plain | (right > 0))
        right = np.where(right > 0, right, 1)
        by_score = odds * (1 / everything[self.owner] - self.is_right / right[self.owner])
        by_score *= counts[self.owner]
        by_term = np.zeros(len(self.terms))
        for column, (term, passage) in self.sums.items():
            weight = weights[len(self.of_terms) + column]
            by_sum = by_score * weight * np.exp(-self.passages[:, column])
            by_term += np.bincount(term, by_sum[passage], len(by_term))
        slope = np.concatenate([(by_term * term_weights) @ self.terms, by_score @ self.passages])
        held = SHRINKAGE * np.array([name != "BASE" for name in self.of_terms + self.of_passages])
        loss = np.log(everything / right)[counts].sum() + (held * weights**2).sum() / 2
        return float(loss), slope + held * weights

    def fit(self, start: Array, chosen: Array) -> Array:
        options = {"maxcor": 50, "ftol": 1e-6}
        return minimize(self.loss, start, (chosen,), "L-BFGS-B", jac=True, options=options).x

    def outcomes(self, weights: Array) -> tuple[Array, Array]:
        """For each case, the logarithm of its best passages' odds, and whether one is right."""
        odds, _ = self.odds(weights)
        order = np.lexsort((-odds, self.owner))
        is_shown = np.empty(len(odds), bool)
        is_shown[order] = np.arange(len(odds)) - np.searchsorted(self.owner, self.owner) < SHOWN
        sureness = np.log(self.by_case(odds * is_shown) + 1e-30)
        return sureness, self.by_case(is_shown & self.is_right) > 0

    def threshold(self, title: str, sureness: Array, is_hit: Array, spoke: float) -> float:
        least = float(np.quantile(sureness[self.is_plain], 1 - spoke))
        hits = (is_hit & (sureness >= least))[~self.is_plain].mean()
        always = is_hit[~self.is_plain].mean()
        print(f"{title}: {hits:.3f} found at {least:.2f}, and {always:.3f} if it always speaks")
        return least


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, nargs="+", help="files with one JSON case a line")
    parser.add_argument("--clones", type=Path, required=True, help="holds OWNER+NAME, only read")
    parser.add_argument("--bin", type=Path, default=Path("target/release/truedoc"))
    parser.add_argument("--keep", type=Path, default=Path("target/signs"), help="for a later run")
    parser.add_argument("--spoke", type=float, default=0.23, help="share of plain commits")
    args = parser.parse_args()
    lines = (line for path in args.cases for line in path.read_text().splitlines())
    cases = list({case["commit"]: case for case in map(json.loads, lines)}.values())
    args.keep.mkdir(parents=True, exist_ok=True)
    add_signs(cases, args.clones, args.bin.resolve(), args.keep)

    source = WEIGHTS.read_text()
    of_terms, of_passages = (SIGN.findall(part) for part in source.split("    passage:\n"))
    model = Model(cases, [it[1] for it in of_terms], [it[1] for it in of_passages])
    start = np.array([float(it[2]) for it in of_terms + of_passages])
    weights = model.fit(start, np.full(len(cases), True)).round(2)
    repos = sorted({case["repo"] for case in cases})
    print(
        f"{len(cases)} cases from {len(repos)} repositories, {model.is_plain.sum()} of them plain"
    )
    model.threshold("fitted on all", *model.outcomes(weights), args.spoke)

    folds = np.array([repos.index(case["repo"]) % FOLDS for case in cases])
    sureness, is_hit = model.outcomes(weights)
    for fold in range(FOLDS):
        left_out = folds == fold
        outcomes = model.outcomes(model.fit(weights, ~left_out))
        sureness[left_out], is_hit[left_out] = (it[left_out] for it in outcomes)
    # The cases that were fitted on are quieter than new ones.
    least = model.threshold("fitted on other repositories", sureness, is_hit, args.spoke)

    fitted = iter(weights)
    source = SIGN.sub(lambda found: f"{found[1]}{next(fitted) + 0:.2f};", source)
    WEIGHTS.write_text(re.sub(r"(WORTH_SAYING: f64 = )[^;]+", rf"\g<1>{least:.2f}", source))


if __name__ == "__main__":
    main()
