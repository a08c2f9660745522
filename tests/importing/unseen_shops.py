"""Imports random shops under unseen headers, and counts how they were read."""

import argparse
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

from tests.importing.unseen_files import Written, random_file
from tests.importing.unseen_verdict import OUTCOMES, RIGHT, WRONG, Verdict, examine
from tests.importing.unseen_words import SORTS


class Trial(NamedTuple):
    name: str
    written: Written
    verdict: Verdict


def run_trials(shops: int, seed: int, folder: Path) -> list[Trial]:
    trials = []
    for number in range(shops):
        name, written = f"shop_{seed}_{number}.csv", random_file(seed, number)
        try:
            verdict = examine(written, folder / name)
        except Exception as error:  # noqa: BLE001  One crash must not hide the other verdicts.
            verdict = Verdict(WRONG, "a crash", repr(error))
        trials.append(Trial(name, written, verdict))
    return trials


def report(trials: list[Trial], examples: int = 3) -> str:
    lines = [" " * 10 + "".join(f"{outcome:>9}" for outcome in OUTCOMES)]
    for sort in (*SORTS, "all"):
        counts = Counter(t.verdict.outcome for t in trials if sort in (t.written.sort, "all"))
        lines.append(f"{sort:<10}" + "".join(f"{counts[outcome]:>9}" for outcome in OUTCOMES))
    failures = defaultdict(list)
    for trial in trials:
        if trial.verdict.outcome != RIGHT:
            failures[trial.verdict.outcome, trial.verdict.kind].append(trial)
    for (outcome, kind), group in sorted(failures.items(), reverse=True):
        lines += ["", f"{outcome.upper()}: {kind} ({len(group)})"]
        for name, written, verdict in group[:examples]:
            header = " | ".join(f"{column} [{role}]" for role, column in written.header.items())
            lines += [f"  {name}, {written.sort}: {header}", f"    {verdict.evidence}"]
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shops", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--examples", type=int, default=3, help="of each kind of failure")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the files there")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        trials = run_trials(arguments.shops, arguments.seed, folder)
    print(report(trials, arguments.examples))
    return int(any(trial.verdict.outcome == WRONG for trial in trials))


if __name__ == "__main__":
    raise SystemExit(main())
