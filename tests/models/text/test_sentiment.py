import joblib
import numpy as np
import pytest

from planner.common.bundled import bundled
from planner.learning.text.sentiment import FILE_NAME, read_sentiment

READINGS = {
    "positive": ["Great!", "Looove it", "👍", "No problems, and the staff were lovely"],
    "negative": ["awful", "Not good", "Rubbish", "😡", "The lid cracked and nobody answers."],
    "neutral": ["The parcel arrived on Tuesday.", "What time do you open on Sunday?"],
    "unreadable": [
        *("", "  ", "12345", "asdf qwer zxcv", "aaaaaa", "Ужасный товар", "とても良い"),
        *("Die Lieferung war sehr schnell", "No me gusta", "Service horrible, je suis déçu"),
    ],
}


@pytest.mark.parametrize("expected", READINGS)
def test_texts_are_read_or_left_alone(expected):
    read = read_sentiment(READINGS[expected])
    assert dict(zip(READINGS[expected], read["prediction"], strict=True)) == dict.fromkeys(
        READINGS[expected], expected
    )
    assert (read["score"].isna() == (expected == "unreadable")).all()


def test_a_score_does_not_depend_on_the_other_texts():
    among = read_sentiment(["", "awful", "A fine teapot", "Ottimo"])["score"][2]
    assert among == pytest.approx(read_sentiment(["A fine teapot"])["score"][0])


def test_no_texts_give_an_empty_table():
    assert read_sentiment([]).shape == (0, 2)


def test_the_model_is_a_small_file_of_plain_arrays():
    path = bundled("models") / FILE_NAME
    assert path.stat().st_size < 2_000_000
    assert all(type(a) is np.ndarray and a.dtype != object for a in joblib.load(path).values())
