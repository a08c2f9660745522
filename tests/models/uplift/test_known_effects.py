from dataclasses import replace

import numpy as np
import pytest
from pydantic import TypeAdapter

from planner.common.progress import Cancelled
from planner.learning.uplift.results import Reaction, UpliftLearner
from planner.learning.uplift.training import train
from planner.reports.exhibits import Verdict
from planner.reports.models.uplift import exhibits, headline
from tests.models.uplift.trials import REQUEST, people, refitted, typed, with_sales

BASELINE = {"lapsed": 0.1, "loyal": 0.8, "touchy": 0.6, "cold": 0.05}
EFFECT = {"lapsed": 0.4, "loyal": 0.0, "touchy": -0.3, "cold": 0.0}


@pytest.fixture(scope="module")
def mixed():
    table = with_sales(
        people(3000), lambda t: t.kind.map(BASELINE) + (t.sent == "card") * t.kind.map(EFFECT)
    )
    data = typed(table)
    trained = train(data, REQUEST)
    return data, trained, refitted(data, trained)


def test_each_kind_gets_its_true_baseline_effect_and_name(mixed):
    data, _, predictor = mixed
    baseline, effects = predictor.effects(data.values)
    table = data.values.assign(baseline=baseline).join(predictor.predict(data.values))
    kinds = table.groupby("kind")
    assert kinds.baseline.mean().to_dict() == pytest.approx(BASELINE, abs=0.07)
    assert kinds.score.mean().to_dict() == pytest.approx(EFFECT, abs=0.07)
    assert kinds.prediction.agg(lambda names: names.mode()[0]).to_dict() == {
        "lapsed": "persuadable",
        "loyal": "buys anyway",
        "touchy": "put off",
        "cold": "unlikely either way",
    }
    chances = np.append(baseline, baseline + effects["card"])
    assert chances.min() >= 0 and chances.max() <= 1


def test_the_card_says_who_is_persuadable_and_survives_json(mixed):
    _, trained, _ = mixed
    group = next(g for g in trained.card.arms[0].groups if g.reaction is Reaction.PERSUADABLE)
    assert group.traits[0].value == "lapsed"
    assert trained.card.choice.beaten
    assert isinstance(exhibits(trained.card)[0], Verdict)
    assert len(headline(trained.card)) <= 28
    for result in (trained.card, trained.recipe):
        adapter = TypeAdapter(type(result))
        assert adapter.validate_json(adapter.dump_json(result)) == result


def test_refitting_is_repeatable_and_outlives_erasures(mixed):
    data, trained, predictor = mixed
    scores = predictor.predict(data.values)
    assert refitted(data, trained).predict(data.values).equals(scores)
    fewer = refitted(data, trained, erased=100).predict(data.values)
    assert np.corrcoef(fewer.score, scores.score)[0, 1] > 0.95
    assert predictor.predict(data.values[:0]).empty
    assert np.isfinite(predictor.predict(data.values[:1].assign(kind="new", age=np.nan)).score[0])


def test_amounts_at_an_uneven_split_give_the_best_arm_to_all():
    rng, table = np.random.default_rng(2), people(1200)
    table["sent"] = rng.choice(["nothing", "card", "call"], len(table), p=[0.1, 0.6, 0.3])
    effect = table.sent.map({"nothing": 0, "card": 3, "call": 9})
    data = typed(table.assign(bought=(table.age + effect + rng.normal(0, 4, 1200)).round(2)))
    trained = train(data, REQUEST)
    assert {arm.name: arm.effect for arm in trained.card.arms} == pytest.approx(
        {"card": 3, "call": 9}, abs=1
    )
    assert {arm.learner for arm in trained.card.arms} == {UpliftLearner.SAME}
    assert "did not beat “call” for all" in exhibits(trained.card)[0].text
    scores = refitted(data, trained).predict(data.values)
    assert list(scores) == ["score_call", "score_card", "prediction"]
    assert set(scores.prediction) == {"call"}


def test_no_effect_is_not_sold_as_one():
    data = typed(with_sales(people(600), lambda t: t.age / 100))
    trained = train(data, REQUEST)
    assert headline(trained.card) == "No effect shown"
    assert "persuadable" not in set(refitted(data, trained).predict(data.values).prediction)


def test_a_table_without_features_still_gives_the_average():
    table = with_sales(people(400), lambda t: 0.2 + 0.3 * (t.sent == "card"))
    data = typed(table[["sent", "bought"]])
    trained = train(data, replace(REQUEST, random=True))
    means = table.groupby("sent").bought.mean()
    scores = refitted(data, trained).predict(data.values).score
    assert scores.to_numpy() == pytest.approx(means["card"] - means["nothing"], abs=0.005)
    assert len(trained.card.arms[0].bands) == 1


def test_progress_rises_and_cancels(mixed):
    shares = []

    def progress(step, done):
        shares.append(done)
        if done > 0.4:
            raise Cancelled

    with pytest.raises(Cancelled):
        train(mixed[0], REQUEST, progress)
    assert shares == sorted(shares) and max(np.diff(shares)) < 0.1
