from itertools import combinations

import pytest

from planner.common.emails import usable_email
from planner.domain.matching.keys import household_key, phone_key, same_name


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


# By town and postcode, a home to a line. ";" parts its spellings, and "|" the lines of one.
HOMES = {
    ("Avon", "01970"): """
        14 Main St; 14 Main Street|N/A; #14 Main St.; 14 Main St|14 Main St; 14 Main St, Avon
        14 Main St Apt 2; 14 Main St|Unit #2; Apt. 2|14 Main St; 14 Main St 2; 14 Main St|No. 2
        14 Main St Apt 3; 14 Main St Apt 3|Apt 3; 14 Main St|Apt 03; 14 Main St, #3; 14 Main St|3
        14 Main St Apt 2B; 14 Main St|2-B; 14 Main St Apt 2 B; 14 Main St 2B
        14 Main St Apt B2; 14 Main St|B-2
        14 Main St Apt B; 14 Main St|B
        14 Main St Apt 1-12
        14 Main St Apt 11-2
        14 Main St Apt 112
        14 Main St Apt 1 Room 2; 14 Main St|Rm 2, Apt 1
        14 Main St Apt 2 Room 1
        14 Main St Bldg 1 Apt 2; 14 Main St Apt 2|Building 1
        14 Main St Bldg 2 Apt 1
        14 Main St 2nd Floor; 14 Main St|Fl 2; Second Floor|14 Main St; 14 Main St Floor 2
        14 Main St|Basement; Bsmt|14 Main St
        14 1/2 Main St; 14½ Main St
        2 Main St Apt 14; #2 Main St|Apt 14; #2 Main St Apt 14; #14|2 Main St
        2-14 Main St
        14 N Main St; 14 North Main Street; 14 N. Main St.
        14 S Main St
        14 Main St NW; 14 Main Street Northwest; 14 Main St N.W.
        14 Main Ave; 14|Main Avenue
        14 W 42nd St; 14 West 42 Street
        14 Highway 9; 14 Hwy 9
        9 Highway 14
        14 Flat Rock Rd; 14 Flat Rock Road
        PO Box 12; P.O. Box 12; P O Box #12; Post Office Box 12; POB 12; Box 12; |PO Box 12
        PO Box 21
        RR 2 Box 12
        RR 12 Box 2
    """,
    ("London", "N1 9GU"): """
        14 St John's Rd; 14 Saint Johns Road; 14, St. John’s Road; No. 14 St Johns Rd|London
        14a High St; 14 A High Street; 14-A High St
        14b High St
        14 High St
        14-16 High St; 14 - 16 High Street
        Flat 14, 16 High St; 14, 16 High St; 16 High St|Flat 14
        Flat 1, 14 High St; Flat One|14 High St; Flat 1 14 High St; 14 High St Flat 1
        Flat 2/1, 14 High St; 2/1 14 High St; 14 High St|2/1; 14 High St|Flat 2/1
        Flat 1/2, 14 High St
        Ground Floor Flat|14 High St; 14 High St|Ground Floor
        Top Floor Flat|14 High St; 14 High St|Top floor flat
        Flat 3, Oak House|14 High St; Flat 3|Oak House, 14 High St; 14 High St|Flat 3 Oak Hse
        Rose Cottage|Mill Lane; Rose Cottage, Mill Ln
        Ivy Cottage|Mill Lane
    """,
    ("Edinburgh", "EH6 8RG"): """
        14/2 High St; Flat 2, 14 High Street
        2/14 High St
    """,
    ("Toronto", "M5V 2T6"): """
        2-14 King St W; 14 King Street West|Unit 2; #2-14 King St W; Apt 2 - 14 King St. W.
        14-2 King St W
        14 King St W
        14 rue Sainte-Catherine Ouest app. 2; 2-14, rue Ste-Catherine O
    """,
    ("Kew", "3101"): """
        2/14 High St; Unit 2, 14 High Street; U2/14 High St; Unit 2/14 High St; 2 / 14 High St
        14/2 High St
        2/14a High St; 14A High St|Unit 2
        2a/14 High St
        Level 2, 14 High St; 14 High St|Lvl 2
        14 Marine Pde; 14 Marine Parade
        GPO Box 12
        PO Box 12
    """,
    ("Köln", "50667"): """
        Müllerstraße 4; Muellerstr. 4; Müller-Straße 4; Müller Str.4; Müllerstrasse|4
        Müllerstr. 4a; Müllerstraße 4 A; Müllerstr. Nr. 4a; Müllerstr. 4|a
        Müllerstr. 4|Whg. 2; Müllerstr. 4, Wohnung 2
        Müllerstr. 4|2. OG; Müllerstr. 4, 2. Etage
        Müllerstr. 42
        Müllerweg 4
        Marktplatz 1; Marktpl. 1
        Postfach 10 12 34; Postfach 101234
    """,
    ("Paris", "75011"): """
        14 rue de l'Église; 14, Rue de l’Eglise; 14 r. de l Eglise; n° 14 rue de l'Eglise
        14 bis rue de l'Église; 14bis, rue de l'Eglise
        14 ter rue de l'Église
        14 bd Saint-Michel; 14 Boulevard St Michel
        14 av. Foch|Bât. A, Appt 2; Appartement 2 Bâtiment A|14 avenue Foch
        14 av. Foch|Bât. B, Appt 2
        14 av. Foch|2ème étage; 14 avenue Foch, 2e étage; 14 av Foch|Étage 2
        BP 12; B.P. 12; Boîte postale 12
    """,
    ("Amsterdam", "1017 GC"): """
        Kerkstraat 14; Kerkstr. 14; Kerkstraat|14
        Kerkstraat 14-2; Kerkstraat 14 II; Kerkstraat 14|2; Kerkstr 14/2
        Kerkstraat 14-3; Kerkstraat 14-III
        Kerkstraat 142
        Kerkstraat 14A; Kerkstraat 14-a; Kerkstraat 14|A
        Kerkstraat 14 hs; Kerkstraat 14-huis
    """,
}


@pytest.mark.parametrize("place", HOMES, ids=" ".join)
def test_a_town_of_homes_written_in_many_ways(place):
    homes = {}
    for line in HOMES[place].strip().splitlines():
        keys = {
            spelling: household_key(*spelling.strip().partition("|")[::2], *place)
            for spelling in line.split(";")
        }
        assert len(set(keys.values())) == 1, keys
        assert homes.setdefault(keys.popitem()[1], line) == line
    assert "" not in homes


@pytest.mark.parametrize("postcode", ["019701234", "19701234", "1970-1234", "1970.0", "MA 01970"])
def test_a_zip_code_after_a_spreadsheet(postcode):
    assert home("4 Fir Ln", postcode=postcode) == home("4 Fir Ln")


def test_villages_that_share_a_postcode_stay_apart():
    assert home("1 rue Haute", "", "Ay", "51160") != home("1 rue Haute", "", "Mutigny", "51160")
    assert home("Hauptstr. 1", "", "Alf", "56859") != home("Hauptstr. 1", "", "Bullay", "56859")
    assert home("Domweg 1", "", "Cologne", "D-50667") == home("Domweg 1", "", "Koeln", "50667")
    assert home("4 Fir Ln", city="NYC") == home("4 Fir Ln", city="New York")


def test_phones_are_told_apart_however_they_are_written():
    phones = [
        ("212-555-0101", "+1 (212) 555-0101", "12125550101", "212.555.0101 x4", "001 2125550101"),
        ("312-555-0101",),
        ("20 12 34 56", "+45 20123456", "0045 20 12 34 56"),
        ("0113 496 0018", "+44 (0)113 496 0018", "441134960018", "011 44 113 496 0018"),
        ("06 39 98 12 34", "+33 6 39 98 12 34", "33639981234", "639981234"),
        ("0491 570 156", "+61 491 570 156", "61491570156", "'+61491570156"),
        ("0151 12345678", "+49 151 12345678", "4915112345678"),
        ("087 123 4567", "+353 87 123 4567", "353871234567"),
        ("09 123 4567", "+64 9 123 4567"),
        ("8 916 123 45 67", "+7 916 123-45-67"),
        ("06 20 123 4567", "+36 20 123 4567"),
    ]
    keys = [set(map(phone_key, spellings)) for spellings in phones]
    assert [spellings for spellings in keys if len(spellings) > 1 or "" in spellings] == []
    assert all(one != other for one, other in combinations(keys, 2))


def alike(pair):
    one, other = (name.split("|") for name in pair.split(" / "))
    return same_name(*one, *other), same_name(*other, *one)


@pytest.mark.parametrize(
    "pair",
    [
        "Zoë|O'Neil / ZOE|ONeil",
        "Dr. Ann|Lee / Ann|Lee",
        "Ann Marie|Lee / Ann|Lee",
        "Ann|M. Lee / Ann|Lee",
        "A.|Lee / Ann|Lee",
        "Lee|Ann / Ann|Lee",
        "Ann Lee| / Ann|Lee",
        "Katherine|Lee / Katharine|Lee",
        "Ann|Thompson / Ann|Thomson",
        "Jean-Luc|Le Roy / Jean Luc|Leroy",
    ],
)
def test_one_person_written_twice(pair):
    assert alike(pair) == (True, True)


@pytest.mark.parametrize(
    "pair",
    [
        "Ann|Lee / Dan|Lee",
        "Mario|Rossi / Maria|Rossi",
        "Daniel|Lee / Daniela|Lee",
        "Christian|Lee / Christina|Lee",
        "Jean-Luc|Roy / Jean-Paul|Roy",
        "Mr J|Lee / Mrs J|Lee",
        "John|Lee Jr. / John|Lee Sr.",
        "Ann|Lee / Ann|Lea",
        "B|Lee / Ann|Lee",
        "|Lee / |Lee",
        "| / |",
    ],
)
def test_two_people_at_one_address(pair):
    assert alike(pair) == (False, False)
