"""`compare` on public campaigns: `python -m benchmarks.compare_groups DATA_FOLDER`."""

import argparse
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from planner.common.arrays import Floats
from planner.measuring.compare.differences import differences
from planner.measuring.compare.request import CompareRequest
from planner.measuring.compare.results import LEVEL
from planner.measuring.intervals import difference_interval, welch_interval
from planner.reports.models.compare import ComparisonWording
from planner.workflows.models.compare import compare_file

QUESTIONS = (
    ("tiers", "Total Spend", "Discount Applied", "FALSE", "Membership Type"),
    ("hillstrom", "spend", "segment", "No E-Mail", None),
    ("hillstrom", "visit", "segment", "No E-Mail", None),
    ("starbucks_train", "purchase", "Promotion", "No", None),
    ("information_train", "PURCHASE", "TREATMENT", "0", None),
)


def published(folder: Path) -> None:
    for name, outcome, arm, control, by in QUESTIONS:
        start = time.perf_counter()
        found = compare_file(folder / f"{name}.csv.gz", CompareRequest(outcome, arm, control, by))
        print(
            f"\n{name}, {time.perf_counter() - start:.1f} s: {ComparisonWording(found).verdict()}"
        )
        for contrast in found.contrasts:
            e = contrast.estimate
            print(
                f"  {contrast.group or 'all':7}{contrast.arm:14}{e.difference:+10.4f} "
                f"({e.low:+.4f} to {e.high:+.4f})  p {e.p_value:.2g}  delta {e.cliffs_delta:+.3f}  "
                f"confounded with {[each.column for each in contrast.confounders]}"
            )


def shuffled(name: str, values: Floats, sizes: tuple[int, int], groups: int, runs: int) -> None:
    """Every group's arms are drawn from the same people, so each claim is false."""
    rng = np.random.default_rng(0)
    ours = welch = 0
    for _ in range(runs):
        drawn = rng.choice(values, (groups, sum(sizes)), replace=False)
        samples = [(row[: sizes[0]], row[sizes[0] :]) for row in drawn]
        ours += any(found.clear for found in differences(samples, is_share=False))
        welch += any(stats.ttest_ind(*pair, equal_var=False).pvalue <= LEVEL for pair in samples)
    print(f"  {name:18}{groups} × {sizes!s:14} ours {ours / runs:.1%}  Welch {welch / runs:.1%}")


def coverage(treated: Floats, control: Floats, sizes: tuple[int, int], runs: int) -> None:
    rng, truth = np.random.default_rng(0), treated.mean() - control.mean()
    held = np.zeros(2)
    for _ in range(runs):
        pair = rng.choice(treated, sizes[0]), rng.choice(control, sizes[1])
        ends = difference_interval(*pair), welch_interval(*pair)
        held += [low <= truth <= high for low, high in ends]
    print(f"  {sizes!s:14} ours {held[0] / runs:.1%}  Welch {held[1] / runs:.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=500)
    arguments = parser.parse_args()
    folder, runs = arguments.data / "campaigns", arguments.runs
    published(folder)

    hillstrom = pd.read_csv(folder / "hillstrom.csv.gz")
    spend, visit = (hillstrom[name].to_numpy(float) for name in ("spend", "visit"))
    tiers = pd.read_csv(folder / "tiers.csv.gz")["Total Spend"].to_numpy(float)
    print(f"\nFalse claims with arms shuffled, {runs} runs (at most {LEVEL:.0%})")
    shuffled("Hillstrom spend", spend, (4500, 500), 1, runs)
    shuffled("Hillstrom spend", spend, (2000, 2000), 1, runs)
    shuffled("Hillstrom visit", visit, (200, 200), 5, runs)
    shuffled("tiers spend", tiers, (6, 6), 3, runs)

    print(f"\nIntervals that hold the true difference, Hillstrom's men's e-mail, {4 * runs} runs")
    arms = [spend[hillstrom["segment"] == arm] for arm in ("Mens E-Mail", "No E-Mail")]
    for sizes in ((2000, 2000), (4500, 500)):
        coverage(arms[0], arms[1], sizes, 4 * runs)

    amounts = np.random.default_rng(0).lognormal(3, 1, (2, 250_000))
    start = time.perf_counter()
    differences([(amounts[0], amounts[1])], is_share=False)
    print(f"\nOne comparison of 500,000 different amounts: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    main()
