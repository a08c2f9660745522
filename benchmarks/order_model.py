"""The order model on public and made-up shops: `python -m benchmarks.order_model DATA_FOLDER`."""

import argparse
import contextlib
import io
import warnings
from collections.abc import Iterator
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import brier_score_loss, roc_auc_score

from benchmarks.order_baselines import BgNbd, gamma_gamma, last_years_buyers, rfm, summarise
from benchmarks.public_shops import NAMES, PUBLISHED, Shop, load_ledger, load_shop
from benchmarks.seasonal_shops import seasonal_shop
from planner.common.units import day_date, day_number
from planner.scoring.forecast import Forecaster, fit_forecaster

SIX_WEEKS = 42
HISTORIES = {"under 1": (150, 330), "1 to 2": (365, 730), "2 to 3": (730, 1095)}
SHOPS_EACH = 40
Row = dict[str, object]


def fitted(ledger: pd.DataFrame, cutoff: int, busy: frozenset[int] = frozenset()) -> Forecaster:
    known = ledger.query("day <= @cutoff and amount >= 0")["customer"]
    return fit_forecaster(ledger, np.unique(known), day_date(cutoff), busy)


def judged(ledger: pd.DataFrame, forecaster: Forecaster, days: int, lead: int = 0) -> Row:
    """A window's forecast against what the customers known at its cut-off then did."""
    first = day_number(forecaster.as_of) + lead + 1
    forecast = forecaster.window(days, day_date(first))
    outlook, scores = forecast.outlook, forecast.customers
    window = ledger[ledger["day"].between(first, first + days - 1) & (ledger["amount"] >= 0)]
    orders = window.groupby("customer").size().reindex(scores.index, fill_value=0)
    buyers, top = (orders > 0).sum(), scores["p_buy"].nlargest(len(scores) // 10)
    return {
        "cut-off": forecaster.as_of,
        "buyers": buyers,
        "expected": outlook.buyers,
        "low": outlook.buyers_low,
        "high": outlook.buyers_high,
        "miss": abs(outlook.buyers / max(buyers, 1) - 1),
        "in range": outlook.buyers_low <= buyers <= outlook.buyers_high,
        "range ±": (outlook.buyers_high - outlook.buyers_low) / 2 / outlook.buyers,
        "top tenth": top.mean(),
        "top tenth, true": (orders[top.index] > 0).mean(),
        "orders ÷ true": scores["expected_orders"].sum() / max(orders.sum(), 1),
    }


def summary(rows: pd.DataFrame, *by: str) -> pd.DataFrame:
    groups = rows.assign(near=rows["miss"] <= 0.2).groupby(list(by), sort=False)
    means = groups[["miss", "near", "in range", "top tenth", "top tenth, true"]].mean()
    table = means.join(groups[["range ±", "orders ÷ true"]].median()).assign(windows=groups.size())
    return table.rename(columns={"near": "within 20%"})


def last_window(shop: Shop) -> dict[tuple[str, str], float]:
    table = summarise(shop.ledger, shop.cutoff, shop.days)
    ours = fitted(shop.ledger, shop.cutoff).window(shop.days).customers
    baseline = BgNbd(table, shop.cutoff, shop.days)
    chances = {"BG/NBD": baseline.p_buy(), "model": ours["p_buy"]}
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
        "model": ours["order_value"].to_numpy(),
    }
    actual = table["later_sales"]
    for name, value in values.items():
        error = np.abs(value[buyers] - order_value).mean() / order_value.mean()
        figures["Order value: mean absolute error ÷ mean", name] = error
        total = value @ table["later_orders"] / actual.sum()
        figures["Order value × the true orders ÷ actual sales", name] = total
    sales = {
        "BG/NBD × Gamma-Gamma": baseline.order_days() * gamma_gamma(table, "order_days"),
        "model": ours["expected_sales"].to_numpy(),
    }
    for name, expected in sales.items():
        miss = expected - actual
        figures["Sales: mean absolute error ÷ mean", name] = miss.abs().mean() / actual.mean()
        figures["Sales: root mean square error ÷ mean", name] = (
            miss.pow(2).mean() ** 0.5 / actual.mean()
        )
        figures["Sales: forecast total ÷ actual", name] = expected.sum() / actual.sum()
    return figures


def ranking(data: Path) -> Iterator[tuple[str, pd.DataFrame]]:
    with quietly():
        figures = pd.DataFrame({name: last_window(load_shop(data, name)) for name in NAMES})
    figures["mean"] = figures.mean(axis=1)
    for measure, table in figures.groupby(level=0, sort=False):
        yield str(measure), table.droplevel(0)


def rolling(data: Path) -> Iterator[tuple[str, pd.DataFrame]]:
    rows, baseline = [], []
    for shop in (load_shop(data, name) for name in NAMES):
        for days in shop.rolling_days:
            for cutoff in shop.rolling_cutoffs(days):
                forecaster = fitted(shop.ledger, cutoff)
                for lead in (0, SIX_WEEKS):
                    if cutoff + lead + days <= shop.ledger["day"].max():
                        row = judged(shop.ledger, forecaster, days, lead)
                        rows.append({"shop": shop.name, "lead": lead} | row)
                table = summarise(shop.ledger, cutoff, days)
                with quietly():
                    miss = BgNbd(table, cutoff, days).p_buy().sum() / table["bought"].sum() - 1
                baseline.append(
                    {"shop": shop.name, "miss": abs(miss), "within 20%": abs(miss) <= 0.2}
                )
    yield (
        "Rolling cut-offs",
        summary(_and_all(rows), "lead", "shop").sort_index(level=0, sort_remaining=False),
    )
    yield "The same with no lead, by BG/NBD", _and_all(baseline).groupby("shop", sort=False).mean()


def _and_all(rows: list[Row]) -> pd.DataFrame:
    return pd.concat([pd.DataFrame(rows), pd.DataFrame(rows).assign(shop="all")])


def month_by_month(ledger: pd.DataFrame, first: str, months: int, lead: int) -> pd.DataFrame:
    rows = []
    for end in pd.date_range(first, periods=months, freq="ME"):
        cutoff = day_number(end.date())
        row = judged(ledger, fitted(ledger, cutoff), 30, lead)
        rule = last_years_buyers(ledger, cutoff, lead, 30)
        rows.append(row | {"last year's rule": rule, "its miss": abs(rule / row["buyers"] - 1)})
    table = pd.DataFrame(rows).set_index("cut-off").astype(float)
    table.loc["mean"] = table.mean()
    return table.dropna(axis=1)


def seasons(data: Path) -> Iterator[tuple[str, pd.DataFrame]]:
    donations, retail = (load_ledger(data, name) for name in ("donations", "online_retail2"))
    yield "donations: the 30 days after each month", month_by_month(donations, "2005-07", 12, 0)
    yield "online_retail2: 30 days, six weeks on", month_by_month(retail, "2010-11", 10, SIX_WEEKS)
    peak = judged(retail, fitted(retail, day_number(date(2010, 12, 9))), 30)
    yield "online_retail2: the 30 days after its first peak", pd.DataFrame([peak])


def published(data: Path) -> Iterator[tuple[str, pd.DataFrame]]:
    rows = {}
    for name, (last_day, days, best) in PUBLISHED.items():
        visits = load_ledger(data, name).groupby(["customer", "day"], as_index=False).sum()
        cutoff = day_number(last_day)
        expected = fitted(visits, cutoff).window(days).customers["expected_orders"]
        actual = summarise(visits, cutoff, days)["later_orders"]
        error = (expected - actual).pow(2).mean() ** 0.5
        rows[name] = {"published": best, "model": error, "bias": expected.sum() / actual.sum() - 1}
    yield "RMSE of each customer's purchase days", pd.DataFrame(rows).T


def simulated(_: Path) -> Iterator[tuple[str, pd.DataFrame]]:
    rng, rows = np.random.default_rng(2), []
    for years, history in HISTORIES.items():
        for _shop in range(SHOPS_EACH):
            shop = seasonal_shop(int(rng.integers(*history)), rng)
            told = {"no": frozenset(), "yes": shop.busy_months}
            if years == "1 to 2":
                told["wrongly"] = frozenset((month + 5) % 12 + 1 for month in shop.busy_months)
            for named, busy in told.items():
                forecaster = fitted(shop.ledger, shop.cutoff, busy)
                for lead, days in ((0, 30), (SIX_WEEKS, 30), (180, 30), (330, 30), (0, 365)):
                    case = {"years": years, "named": named, "lead": lead, "days": days}
                    rows.append(case | judged(shop.ledger, forecaster, days, lead))
    table = pd.DataFrame(rows)
    yield "Made-up shops", summary(table.query("named == 'no'"), "years", "lead", "days")
    yield "With their busy months named", summary(table.query("days == 30"), "years", "named")


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """lifetimes prints its optimiser's state whenever a fit needs a second try."""
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        yield


def main() -> None:
    parts = {part.__name__: part for part in (ranking, rolling, seasons, published, simulated)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds orders/cdnow.csv.gz")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    options = parser.parse_args()
    for name in options.only:
        for title, table in parts[name](options.data):
            print(f"\n{title}\n{table.to_string(float_format='%.4f', na_rep='')}", flush=True)


if __name__ == "__main__":
    main()
