import pytest

from planner.common.matching import household_key, phone_key, usable_email


def home(address, address2="", city="Avon", postcode="01970"):
    return household_key(address, address2, city, postcode)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (home("4 Fir Lane"), home("4 FIR LN.")),
        (home("4 North Oak Hill Road"), home("4 N Oakhill Rd")),
        (home("4 First Avenue"), home("4 1st Ave")),
        (home("4 Fir Ln Apt 2B"), home("4 Fir Ln", "#2-b")),
        (home("Flat 2, 4 Fir Ln"), home("4 Fir Ln", "2")),
        (home("Müllerstraße 4"), home("Mullerstr. 4")),
        (home("4 Fir Ln"), home("4 Fir Ln", postcode="01970-1234")),
        (home("4 Fir Ln"), home("4 Fir Ln", postcode="1970")),
        (home("4 Fir Ln", postcode="N1 9GU"), home("4 Fir Ln", postcode="n19gu")),
    ],
)
def test_two_spellings_of_one_home(one, other):
    assert one == other != ""


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (home("4 Fir Ln", "Apt 1"), home("4 Fir Ln", "Apt 2")),
        (home("4 Fir Ln", "Apt 1"), home("4 Fir Ln")),
        (home("4 Fir Ln", "Basement"), home("4 Fir Ln", "Top floor")),
        (home("4a Fir Ln"), home("4b Fir Ln")),
        (home("1 23rd St"), home("12 3rd St")),
        (home("4 Fir Ln"), home("4 Fir Ln", postcode="01971")),
        (home("4 Fir Ln", postcode=""), home("4 Fir Ln", city="Bath", postcode="")),
        (home("東町1-2"), home("西町1-2")),
    ],
)
def test_two_homes(one, other):
    assert len({one, other, ""}) == 3


@pytest.mark.parametrize(
    "key", [home(""), home("N/A"), home("", "Apt 2"), home("4 Fir Ln", city="", postcode="")]
)
def test_an_address_that_post_would_not_reach(key):
    assert key == ""


def test_a_phone_number_survives_its_prefixes():
    assert phone_key("+44 20 7946 0018") == phone_key("(020) 7946-0018 ext. 12") != ""
    assert phone_key("020 7946 0018") != phone_key("020 7946 0019")


@pytest.mark.parametrize("phone", ["", "n/a", "12345", "000-000-0000"])
def test_what_is_no_phone_number(phone):
    assert phone_key(phone) == ""


def test_an_email_is_one_whole_address():
    cells = ["a@x.org", "a@x", "a x@x.org", "a@x.org;b@x.org", ""]
    assert list(filter(usable_email, cells)) == ["a@x.org"]
