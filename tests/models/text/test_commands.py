import pandas as pd
from python_calamine import CalamineWorkbook

from tests.models.text.messages import messages
from tests.shops import query, rows, write

TRAIN = ("past.csv", "--outcome", "topic", "--text", "message")


def test_topics_are_learnt_from_the_text_alone(planner, workspace, tmp_path):
    messages(90).to_csv(tmp_path / "past.csv", index=False)
    card = planner("train", "topics", *TRAIN, "--json").json
    assert card["features"] == ["Message"]
    assert card["accuracy"]["value"] > 0.9
    assert "parcel" in str([t["words"] for t in card["telling"] if t["label"] == "delivery"])
    assert "train" not in str(query(workspace, "SELECT cells FROM training_row"))
    shown = planner("model", "show", "topics").stdout
    assert "Telling words" in shown
    assert "Right and wrong" in shown

    (tmp_path / "new.csv").write_text("Subject,Said\nHi,Where is my parcel\nHi,Wrong invoice\n")
    planner("predict", "topics", "new.csv", "--text", "said", "--out", "out.csv")
    assert [row["prediction"] for row in rows(tmp_path / "out.csv")] == ["delivery", "billing"]


def test_sentiment_keeps_every_row_and_leaves_the_unreadable_blank(planner, tmp_path):
    lines = ["Date,Review", "01/02/2025,Great!", "03/04/2025,Ужасно", ",Note that it was awful"]
    (tmp_path / "reviews.csv").write_text("\n".join(lines), encoding="utf-8")
    done = planner("predict", "Sentiment", "reviews.csv", "--out", "out.xlsx")
    assert "No score for 1 row" in done.stderr
    with CalamineWorkbook.from_path(tmp_path / "out.xlsx") as book:
        header, *cells = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    table = pd.DataFrame(cells, columns=header)
    assert table["prediction"].tolist() == ["positive", "unreadable", "negative"]
    assert table["score"].eq("").tolist() == [False, True, False]


def test_the_bundled_model_keeps_its_name(planner, tmp_path):
    messages(40).to_csv(tmp_path / "past.csv", index=False)
    refused = planner("train", "Sentiment", *TRAIN)
    assert refused.code
    assert "bundled model" in refused.stderr


def test_a_file_that_was_scored_twice_keeps_both_earlier_scores(planner, tmp_path):
    write(tmp_path, "review,score_before,score", "Lovely coffee,1,2", name="in.csv")
    assert planner("predict", "sentiment", "in.csv", "--out", "out.csv").code == 0
    (row,) = rows(tmp_path / "out.csv")
    assert (row["score_before_before"], row["score_before"]) == ("1", "2")
    assert row["prediction"] == "positive"
