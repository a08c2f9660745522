"""The order model on five public shops: `python -m benchmarks.order_model DATA_FOLDER`."""

import argparse
import contextlib
import io
import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import brier_score_loss, roc_auc_score

from benchmarks.order_baselines import BgNbd, gamma_gamma, rfm, summarise
from benchmarks.public_shops import NAMES, Shop, load_shop
from planner.common.units import day_date
from planner.scoring.forecast import forecast_orders
from planner.scoring.results import OrderForecast


def forecasts(shop: Shop, table: pd.DataFrame, cutoff: int, days: int) -> dict[str, OrderForecast]:
    ledger = shop.ledger[shop.ledger["customer"].isin(table.index)]
    return {
        name: forecast_orders(
            ledger, table.index.to_numpy(), day_date(cutoff), days, adapt=adapt, check=False
        )
        for name, adapt in (("bundled", False), ("adapted", True))
    }


def last_window(shop: Shop) -> dict[tuple[str, str], float]:
    table = summarise(shop.ledger, shop.cutoff, shop.days)
    ours = {k: f.customers for k, f in forecasts(shop, table, shop.cutoff, shop.days).items()}
    baseline = BgNbd(table, shop.cutoff, shop.days)
    chances = {"BG/NBD": baseline.p_buy()} | {
        name: scores["p_buy"] for name, scores in ours.items()
    }
    rankings = {"recency": table["last"], "RFM": rfm(table)} | chances
    figures = {("AUC", k): roc_auc_score(table["bought"], v) for k, v in rankings.items()}
    figures |= {("Brier", k): brier_score_loss(table["bought"], v) for k, v in chances.items()}
    figures["Buyers", "in the window"] = table["bought"].sum()
    if shop.ledger["amount"].nunique() == 1:
        return figures

    buyers = table["bought"].to_numpy()
    order_value = (table["later_sales"] / table["later_orders"])[buyers]
    values = {
        "own average": (table["spend"] / table["orders"]).to_numpy(),
        "Gamma-Gamma": gamma_gamma(table, "orders"),
        "model": ours["adapted"]["order_value"].to_numpy(),
    }
    for name, value in values.items():
        error = np.abs(value[buyers] - order_value).mean() / order_value.mean()
        figures["Order value: mean absolute error ÷ mean", name] = error
    sales = {"BG/NBD × Gamma-Gamma": baseline.order_days() * gamma_gamma(table, "order_days")}
    sales |= {name: scores["expected_sales"].to_numpy() for name, scores in ours.items()}
    actual = table["later_sales"]
    for name, expected in sales.items():
        miss = expected - actual
        figures["Sales: mean absolute error ÷ mean", name] = miss.abs().mean() / actual.mean()
        figures["Sales: root mean square error ÷ mean", name] = (
            miss.pow(2).mean() ** 0.5 / actual.mean()
        )
        figures["Sales: forecast total ÷ actual", name] = expected.sum() / actual.sum()
    return figures


def rolling(shop: Shop) -> list[dict[str, object]]:
    rows = []
    for days in shop.rolling_days:
        for cutoff in shop.rolling_cutoffs(days):
            table = summarise(shop.ledger, cutoff, days)
            buyers = table["bought"].sum()
            row = {"shop": shop.name, "days": days, "cutoff": day_date(cutoff), "buyers": buyers}
            row["BG/NBD"] = BgNbd(table, cutoff, days).p_buy().sum() / buyers
            for name, forecast in forecasts(shop, table, cutoff, days).items():
                outlook = forecast.outlook
                row[name] = outlook.buyers / buyers
                row[f"{name} in range"] = outlook.buyers_low <= buyers <= outlook.buyers_high
            row["range ±"] = (outlook.buyers_high - outlook.buyers_low) / 2 / outlook.buyers
            rows.append(row)
    return rows


def print_levels(cutoffs: pd.DataFrame) -> None:
    hits = cutoffs[["BG/NBD", "bundled", "adapted"]].sub(1).abs().le(0.2).add_suffix(" ±20%")
    hits = hits.join(cutoffs.filter(like="in range")).assign(cutoffs=1)
    counts = hits.groupby(cutoffs["shop"], sort=False).sum()
    counts.loc["all"] = counts.sum()
    print("Rolling cut-offs: number of buyers within ±20%, and inside the stated 80% range")
    print(counts.to_string())
    print(f"Median half-width of the adapted range: {cutoffs['range ±'].median():.0%}")


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """lifetimes prints its optimiser's state whenever a fit needs a second try."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        yield


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds orders/cdnow.csv.gz")
    parser.add_argument("--each", action="store_true", help="list every rolling cut-off")
    options = parser.parse_args()
    shops = [load_shop(options.data, name) for name in NAMES]
    with quietly():
        figures = pd.DataFrame({shop.name: last_window(shop) for shop in shops})
    figures["mean"] = figures.mean(axis=1)
    for measure, table in figures.groupby(level=0, sort=False):
        print(f"\n{measure}\n{table.droplevel(0).to_string(float_format='%.4f', na_rep='')}")
    print(flush=True)
    with quietly():
        cutoffs = pd.DataFrame([row for shop in shops for row in rolling(shop)])
    print_levels(cutoffs)
    if options.each:
        print(f"\nForecast ÷ actual buyers\n{cutoffs.to_string(float_format='%.2f', index=False)}")


if __name__ == "__main__":
    main()
