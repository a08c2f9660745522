import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from planner.scoring.purchases import read_ledger
from planner.scoring.ranking import ranking_record, rfm_of
from tests.customers.scoring.ledgers import TODAY, ledger_of


@pytest.mark.parametrize("decimals", [0, 1, 8])
def test_auc_agrees_with_scikit_learn_with_and_without_ties(decimals):
    rng = np.random.default_rng(decimals)
    score = rng.normal(size=500).round(decimals)
    bought = score + rng.normal(size=500) > 1
    assert ranking_record(score, bought).auc == pytest.approx(roc_auc_score(bought, score))


def test_the_top_fifth_is_a_plain_count():
    bought = np.isin(np.arange(100), [99, 90, 80, 79, 3])
    assert ranking_record(np.arange(100), bought).found_in_top_fifth == pytest.approx(3 / 5)


def test_a_tie_of_everyone_finds_buyers_at_random():
    record = ranking_record(np.zeros(100), np.arange(100) < 10)
    np.testing.assert_allclose(record.found, np.linspace(0, 1, 21))


def test_rfm_sums_three_quintiles():
    rows = [(c, TODAY - 50 + 10 * c - n, 20) for c in range(5) for n in range(c + 1)]
    purchases = read_ledger(ledger_of(rows), TODAY)
    assert rfm_of(purchases).total[np.argsort(purchases.keys)].tolist() == [3, 6, 9, 12, 15]
