"""Recall of products new to the customer, beside simple baselines; and peak memory.

    python -m benchmarks.recommendations DATA_FOLDER [--tune] [--keep FOLDER]

The files are imported as a shop would import them. `--tune` tries settings on three windows that
end before the test window, and never looks at that one.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import tracemalloc
from dataclasses import replace
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from planner.common.arrays import Ints
from planner.importing.parsed import ReadOptions
from planner.insights.recommend.history import History, gather
from planner.insights.recommend.model import Settings, fit
from planner.insights.recommend.picks import pick
from planner.store.db.workspace import Workspace
from planner.store.sales import ownership
from planner.workflows.importing.import_files import import_files

TOP, DAYS = 10, 90
_TEXT = {"customer_id": str, "order_id": str, "product": str}
CHOICES = {
    "text_weight": (0, 0.003, 0.01, 0.03, 0.1),
    "trend_power": (0.5, 0.75, 1, 1.25),
    "ridge": (300, 1000, 3000),
    "season": (4, 7, 14),
}
_MEASURED = """
import atexit, pathlib
from planner.cli.main import run
status = pathlib.Path("/proc/self/status")
atexit.register(lambda: print(status.read_text().split("VmHWM:")[1].split()[0]))
run()
"""


def imported(data: Path, name: str, folder: Path) -> Workspace:
    path = folder / f"{name}.db"
    fresh, workspace = not path.exists(), Workspace(path)
    if fresh:
        import_files(workspace, [data / "orders" / f"{name}.csv.gz"], ReadOptions())
    return workspace


class Window:
    """The history up to a day, and the codes that its customers first bought in the 90 after."""

    def __init__(self, workspace: Workspace, rows: pd.DataFrame, cutoff: date) -> None:
        with workspace.reading() as db:
            history = gather(*ownership.ownership(db, cutoff))
            labels = ownership.known_by(db, cutoff)
        assert history
        self.history: History = history
        first = rows.groupby(["customer_id", "product"], as_index=False)["date"].min()
        before = first["date"] <= pd.Timestamp(cutoff)
        new = first[~before & (first["date"] <= pd.Timestamp(cutoff + timedelta(DAYS)))]
        new = new[new["customer_id"].isin(first["customer_id"][before])]
        wanted = new.groupby("customer_id")["product"].agg(set)
        self.wanted = wanted.tolist()
        self.customers = pd.Series(labels.index, labels)[wanted.index].to_numpy(np.int64)

    def recalls(self, picks: list[Ints]) -> "pd.Series[float]":
        codes = self.history.products["code"].to_numpy()
        pairs = zip(picks, self.wanted, strict=True)
        return pd.Series([len(wanted & set(codes[own])) / len(wanted) for own, wanted in pairs])

    def planner(self, settings: Settings) -> "pd.Series[float]":
        picks = pd.concat(pick(fit(self.history, settings), self.customers, TOP))
        return self.recalls([own.to_numpy() for _, own in picks.groupby("place")["product"]])

    def baselines(self) -> dict[str, "pd.Series[float]"]:
        kept, rows = self.history.weighted(), self.history.rows(self.customers)
        buyers, seen = kept.sum(axis=0), self.history.seen[rows].toarray()
        cosine = (kept.T @ kept).toarray() / np.sqrt(np.outer(buyers, buyers)).clip(1)
        scores = {
            "popularity": buyers,
            "recent best sellers": self.history.weighted(Settings().season).sum(axis=0),
            "item cosine": kept[rows] @ cosine,
        }
        return {
            name: self.recalls(list(np.argsort(np.where(seen, np.inf, -score))[:, :TOP]))
            for name, score in scores.items()
        }


def tune(windows: list[Window]) -> None:
    @cache
    def recall(settings: Settings) -> float:
        return np.mean([window.planner(settings).mean() for window in windows])

    best = Settings()
    for name, values in CHOICES.items():
        tried = {value: recall(replace(best, **{name: value})) for value in values}
        print(name, {value: round(float(mean), 4) for value, mean in tried.items()}, flush=True)
        best = replace(best, **{name: max(tried, key=tried.__getitem__)})
    print(best)


def compare(window: Window) -> None:
    ours = window.planner(Settings())
    results = window.baselines() | {
        "EASE": window.planner(Settings(trend_power=0, text_weight=0)),
        "EASE with trend": window.planner(Settings(text_weight=0)),
        "planner": ours,
    }
    print(f"online_retail, {len(ours):,} customers: recall@{TOP}, and the planner's lead (95%)")
    for name, recalls in results.items():
        lead = ours - recalls
        print(f"  {name:22}{recalls.mean():.4f}  {lead.mean():+.4f} ± {1.96 * lead.sem():.4f}")


def cpu_seconds() -> float:
    return sum(os.times()[:4])


def whole_command(workspace: Workspace) -> None:
    out = workspace.path.with_suffix(".csv")
    command = ["--db", str(workspace.path), "recommend", "--out", str(out), "--force"]
    start = cpu_seconds()
    said = subprocess.check_output([sys.executable, "-c", _MEASURED, *command], text=True)
    seconds, peak = cpu_seconds() - start, int(said.split()[-1]) / 1024
    with workspace.reading() as db:
        products = len(ownership.ownership(db, date.max)[0])
    print(f"journey, {products:,} products: {seconds:.0f} CPU s and {peak:.0f} MB")


def made_up(customers: int = 1_000_000, items: int = 90_000, served: int = 30_000) -> None:
    """It learns from all of them. Every slice of picks is the same size, so a few show the peak."""
    random = np.random.default_rng(0)
    lines = 5 * customers
    bought = pd.DataFrame(
        {
            "customer": random.integers(1, customers + 1, lines),
            "product": (items ** random.random(lines)).astype(np.int64),
            "first_day": random.integers(0, 730, lines),
        }
    ).drop_duplicates(["customer", "product"])
    bought["kept_day"] = bought["first_day"]
    products = pd.DataFrame({"code": map(str, range(items))}).assign(name="", category="", brand="")
    tracemalloc.start()
    start = cpu_seconds()
    history = gather(products, bought)
    assert history
    rows = sum(map(len, pick(fit(history), np.arange(1, served + 1), TOP)))
    seconds, peak = cpu_seconds() - start, tracemalloc.get_traced_memory()[1] / 2**20
    print(
        f"made up, {customers:,} customers: {rows:,} picks, {seconds:.0f} CPU s and {peak:.0f} MB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tune", action="store_true")
    parser.add_argument("--keep", type=Path, help="A folder to keep the imported workspaces in.")
    given = parser.parse_args()
    rows = pd.read_csv(given.data / "orders" / "online_retail.csv.gz", dtype=_TEXT)
    rows["date"] = pd.to_datetime(rows["date"])
    cutoff = rows["date"].max().date() - timedelta(DAYS)
    # Codes of goods start with five digits there; the others are postage and fees.
    rows = rows[(rows["quantity"] > 0) & rows["product"].str.match(r"\d{5}")]
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        retail = imported(given.data, "online_retail", folder)
        if given.tune:
            tune([Window(retail, rows, cutoff - timedelta(DAYS + n)) for n in (0, 45, 90)])
        else:
            compare(Window(retail, rows, cutoff))
            whole_command(imported(given.data, "journey", folder))
            made_up()


if __name__ == "__main__":
    main()
