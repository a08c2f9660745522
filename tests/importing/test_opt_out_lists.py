import pytest

from planner.common.errors import FileError
from planner.domain.channel import Channel
from planner.domain.matching.keys import household_key
from planner.importing.parsed import FileKind


@pytest.fixture
def listed(read):
    return lambda *lines, **options: read(*lines, kind=FileKind.OPT_OUTS, **options)


def filled(parsed, field):
    return [cell for cell in parsed.people[field] if cell]


@pytest.mark.parametrize("top", [[], ["Email"], ["Left us", "", "E-mail address"], ["Leavers"]])
def test_a_header_is_optional_and_no_entry_is_taken_for_one(listed, top):
    parsed = listed(*top, "Ada@X.org", "Ben Oat <ben@x.org>", "cal@x.org; dee@x.org")
    assert filled(parsed, "email") == ["ada@x.org", "ben@x.org", "cal@x.org", "dee@x.org"]
    assert parsed.consents.values.tolist() == [[at, "all", "out", 0, 0] for at in range(4)]


@pytest.mark.parametrize("top", [[], ["Email"], ["Customer"], ["Address"], ["Phone"]])
def test_one_column_may_hold_a_mix(listed, top):
    parsed = listed(
        *top, "a@x.org", "+1 (207) 555-0111", "C-17", "1 Fir Way, Bath, ME 04530", "Just Words"
    )
    assert filled(parsed, "email") == ["a@x.org"]
    assert filled(parsed, "phone") == ["+1 (207) 555-0111"]
    assert "C-17" in filled(parsed, "ref")
    assert filled(parsed, "postcode") == ["04530"]
    assert [row.cells[0] for row in parsed.rejected] == ["Just Words"]


@pytest.mark.parametrize(
    ("line", "home"),
    [
        ("Ada Yew, 1 Fir Way, Apt 2, Bath, ME 04530", ("1 Fir Way", "#2", "Bath", "04530")),
        ('"Flat 2, 1 Fir Way, Leeds LS1 4AB"', ("1 Fir Way", "Flat 2", "Leeds", "ls14ab")),
        ("1 Fir Way Bath ME 04530-1234", ("1 Fir Way", "", "Bath", "04530")),
        ("Tannenweg 4;10115 Berlin", ("Tannenweg 4", "", "Berlin", "10115")),
        ("17,Ada,Yew,1 Fir Way,Bath,ME,04530", ("1 Fir Way", "", "Bath", "04530")),
    ],
)
def test_an_address_on_one_line_is_the_same_home(listed, line, home):
    (found,) = listed(line).people[["address", "address2", "city", "postcode"]].values.tolist()
    assert household_key(*found) == household_key(*home)


def test_bare_digits_block_both_the_id_and_the_number(listed):
    people = listed("007", "2075550111").people
    assert people[["ref", "phone"]].values.tolist() == [["007", ""], ["2075550111", "2075550111"]]


def test_named_columns_one_channel_and_the_day_of_leaving(listed):
    parsed = listed(
        "Name,Phone,Mobile,Address,Postcode,Date,Unsubscribed on",
        "Ada Yew,207 555 0111,207 555 0112,,,2020-01-01,2024-05-01",
        "Ben Oat,,,1 Fir Way,04530,2020-01-01,",
        "Cal Rye,,,,,2020-01-01,",
        channel=Channel.SMS,
    )
    assert filled(parsed, "phone") == ["207 555 0111", "207 555 0112"]
    assert parsed.consents.day.tolist() == [19844, 19844, 0]
    assert set(parsed.consents.channel) == {"sms"}
    assert [row.line for row in parsed.rejected] == [4]


def test_a_systems_ids_keep_their_source(listed):
    parsed = listed("Square Customer ID,Reference ID", "CQ1,9")
    assert (parsed.source, filled(parsed, "ref")) == ("square", ["CQ1"])


def test_a_list_that_names_nobody_is_refused(listed):
    with pytest.raises(FileError, match="names nobody"):
        listed("Ada Yew", "Ben Oat")


@pytest.mark.parametrize(
    ("name", "top"), [("unsubscribes.csv", "Email"), ("bounces.csv", "Email"), ("a.csv", "b@x.org")]
)
def test_a_likely_list_of_opt_outs_is_not_taken_for_customers(read, name, top):
    with pytest.raises(FileError, match="--as opt-outs"):
        read(top, "a@x.org", name=name)


def test_figures_in_a_title_are_not_ids(listed):
    assert filled(listed("Rows,2", "customer_id", "17", "18"), "ref") == ["17", "18"]


def test_an_entry_with_familiar_words_is_not_a_header(listed):
    parsed = listed("Ada,207 555 0111,phone,mobile", "Ben,207 555 0112,phone,mobile")
    assert len(filled(parsed, "phone")) == 2
