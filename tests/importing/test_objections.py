import csv
import io

import numpy as np
import pytest

from planner.importing.permissions.sieve import worth_reading

MAY_DAY = 19844
ALL = "all out"
POST_AND_EMAIL = "email out, mail out"
PERSON = {"id": "1", "email": "ada@x.org", "address": "1 Fir Way", "zip": "04530"}
ORDER = {"customer id": "1", "email": "ada@x.org", "date": "2024-05-01", "amount": "5"}


def said(parsed, person=0):
    own = parsed.consents[parsed.consents.person == person]
    return ", ".join(sorted(own.channel + " " + own.answer))


@pytest.fixture
def row(read):
    def row(cells, base=PERSON, **options):
        text = io.StringIO()
        cells = base | cells
        csv.writer(text).writerows([cells.keys(), cells.values()])
        return read(text.getvalue().encode(), **options)

    return row


OBJECTIONS = {
    ALL: [
        "DECEASED 03/2021",
        "Passed away last spring, per her son",
        "daughter called to say she died",
        "Deceased - wife informed us",
        "R.I.P.",
        "dec'd",
        "verstorben",
        "Décédée en 2022",
        "Asked not to be contacted",
        "Don’t contact again!",
        "do not contact after complaint",
        "do not contact until further notice",
        "do_not_contact",
        "DNC",
        "do not contact after 2024",
        "remove from list",
        "please remove from mailing list",
        "Do not solicit",
        "Bitte keine Werbung",
        "ne plus contacter",
        "no contactar",
        "non contattare",
        "opted out 2023",
    ],
    POST_AND_EMAIL: [
        "Do not mail",
        "DoNotMail",
        "no mailings please",
        "VIP; no junk mail",
        "no longer wishes to receive mail",
    ],
    "email out": ["Do not e-mail", "unsubscribed from newsletter", "keine E-Mails", "pas d'email"],
    "mail out": [
        "does not want catalogues",
        "Do not send post",
        "pas de courrier",
        "geen post",
        "Please stop sending catalogues",
        "MPS registered",
    ],
    "phone out": ["do not contact by phone", "Do not call, email only", "nicht anrufen"],
    "phone out, sms out": ["do not call/text", "no calls or texts"],
    "email out, phone out, sms out": ["Do not call, text, or email"],
    "email bounced": ["email bounced twice", "Hard bounce", "invalid email", "marked as spam"],
    "mail bounced": [
        "Gone away",
        "mail returned 4/5/24",
        "Return to sender",
        "moved, no forwarding address",
        "bad address",
        "undeliverable",
        "unbekannt verzogen",
        "NPAI",
    ],
    "phone bounced": ["wrong number"],
}
HARMLESS = [
    "do not contact before noon",
    "do not call after 6pm",
    "don't call at work",
    "vor 12 Uhr nicht anrufen",
    "wife of deceased member",
    "husband John passed away in May",
    "gift in memory of deceased aunt",
    "her dog died",
    "Widow of Tom (deceased)",
    "not deceased",
    "Deceased: no",
    "unsubscribed: no",
    '{"unsubscribed": false, "do_not_contact": 0}',
    "do not mail invoices",
    "do not post on Facebook",
    "opted out of WhatsApp",
    "opted out of paper statements",
    "no email address on file",
    "has no phone",
    "no contact since 2019",
    "no-contact delivery",
    "not contacted",
    "could not contact",
    "cheque bounced",
    "Spam",
    "loves Dead Sea salt",
    "complained about the price",
    "returned call",
    "parcel sent to wrong address",
    "https://x.org/unsubscribe?u=1",
    "do not bend",
]


@pytest.mark.parametrize(
    ("note", "expected"),
    [(note, expected) for expected, notes in OBJECTIONS.items() for note in notes],
)
def test_an_objection_in_any_column(row, note, expected):
    parsed = row({"Extra 3": note})
    assert said(parsed) == expected
    assert "“Extra 3”" in parsed.notices[0]


@pytest.mark.parametrize("note", HARMLESS)
def test_a_look_alike_blocks_nobody(row, note):
    parsed = row({"Notes": note})
    assert (said(parsed), parsed.notices) == ("", ())


def test_a_long_column_is_sifted_without_loss():
    notes = [note for notes in OBJECTIONS.values() for note in notes]
    values = np.array([*(f"{n} Fir Way" for n in range(60_000)), *notes], dtype=object)
    assert values[worth_reading(values)].tolist() == notes


@pytest.mark.parametrize(
    ("column", "cell", "expected"),
    [
        ("Status", "active", ""),
        ("Status", "Subscribed", "email in"),
        ("Status", "junk", "email bounced"),
        ("Status", "blocklisted", ALL),
        ("Statut", "désabonné", ALL),
        ("Tags", "vip, sms-opt-out", "sms out"),
        ("Solicit codes", "Do Not Call; Do Not Email", "email out, phone out"),
        ("Email status", "Cleaned", "email bounced"),
        ("Email status", "deceased", ALL),
        ("Email permission status", "Express", "email in"),
        ("SMS subscriber status", "Unsubscribed", "sms out"),
        ("SMS status", "nonSubscribed", "sms never"),
        ("Address status", "Invalid", "mail bounced"),
        ("Marketing contact status", "Non-marketing contact", ""),
        ("Marketing permissions", "Email, SMS", "email in, sms in"),
        ("Nieuwsbrief", "ja", "email in"),
        ("SMS newsletter", "yes", "sms in"),
        ("Contact by post", "N", "mail out"),
        ("Newsletter opens", "1", ""),
        ("# Emails", "4", ""),
        ("Consent withdrawn", "yes", ALL),
        ("Do not allow Bulk Emails", "Allow", ""),
        ("Do not allow Bulk Emails", "Do Not Allow", "email out"),
        ("Confirmed Opt-Out Date", "2024-05-01", "email out"),
        ("Blocklisted", "email_marketing", "email out"),
        ("Suppression reason", "Hard bounce", "email bounced"),
        ("Opt-out", "by phone", ALL),
        ("Delivery instructions", "do not call, leave at door", ""),
        ("Date of death", "2024-05-01", ALL),
        ("Deceased", "Not deceased", ""),
        ("Spouse deceased", "yes", ""),
        ("Email hard bounce reason", "UNKNOWN_USER", "email bounced"),
        ("IsEmailBounced", "false", ""),
        ("Bounce rate", "0.4", ""),
        ("Gone away", "Y", "mail bounced"),
        ("Valid address", "no", "mail bounced"),
        ("Payment status", "bounced", ""),
        ("Favourite product", "Spam", ""),
        ("company", "Bounce", ""),
        ("address", "4 Spam Lane", ""),
        ("name", "Ada Yew (deceased)", ALL),
        ("address 2", "DO NOT MAIL", POST_AND_EMAIL),
        ("email", "ada@x.org (bounced)", "email bounced"),
        ("email", "no email", ""),
        ("Email and WhatsApp opt-out", "yes", "email out"),
        ("Marketing & profiling opt-out", "yes", ALL),
    ],
)
def test_a_column_is_read_by_its_name_and_its_cells(row, column, cell, expected):
    assert said(row({column: cell})) == expected


@pytest.mark.parametrize("cell", ["yes", "no", "unsubscribed"])
@pytest.mark.parametrize(
    "column",
    [
        "Accepts WhatsApp Marketing",
        "WhatsApp phone opt-in",
        "Mobile push consent",
        "HasOptedOutOfFax",
        "Ads opt-out",
        "Profiling consent",
        "Email tracking opt out",
    ],
)
def test_another_channel_says_nothing_of_ours(row, column, cell):
    assert said(row({"Newsletter": "yes", column: cell})) == "email in"


@pytest.mark.parametrize(
    ("column", "cell", "expected"),
    [
        ("Notes", "do not call, leave at door", ""),
        ("Notes", "Do not mail, I will collect", ""),
        ("Notes", "So sorry that Tom passed away", ""),
        ("Delivery notes", "no contact", ""),
        ("Notes", "no contact", ""),
        ("Payment status", "bounced", ""),
        ("Status", "bounced", ""),
        ("Product", "Do Not Contact", ""),
        ("Notes", "Deceased", ALL),
        ("Notes", "Leave at door. No marketing please", ALL),
        ("Tags", "unsubscribed", ALL),
    ],
)
def test_an_order_mostly_speaks_of_itself(row, column, cell, expected):
    assert said(row({column: cell}, ORDER)) == expected


def test_statuses_are_known_under_any_name(read):
    parsed = read("id,Field 7", "1,Subscribed", "2,Never subscribed", "3,cleaned")
    assert [said(parsed, at) for at in range(3)] == ["email in", "email never", "email bounced"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"Newsletter": "no"}, "email in"),
        ({"Newsletter": "unsubscribed"}, "email out"),
        ({"Newsletter": "yes", "Email Marketing Consent": "NEVER_SUBSCRIBED"}, "email never"),
        ({"Email Suppressions": '["USER_SUPPRESSED"]'}, "email bounced, email former"),
        ({"Email Suppressions": '["HARD_BOUNCE", "UNSUBSCRIBE"]'}, "email out"),
        (
            {"Email Suppressions": '["NEW"]', "Email Suppressions Timestamp": '["2024-05-01"]'},
            "email bounced, email former",
        ),
    ],
)
def test_a_systems_own_column_outranks_a_stray_yes_or_no(row, cells, expected):
    profile = {"Klaviyo ID": "K", "Email": "ada@x.org", "Email Marketing Consent": "SUBSCRIBED"}
    assert said(row(cells, profile)) == expected


def test_a_no_is_dated_as_a_yes_is(read):
    parsed = read("id,consent,consent date", "1,no,2024-05-01", "1,yes,2024-04-30")
    assert sorted(parsed.consents.values.tolist()) == [
        [0, "email", "in", MAY_DAY - 1, 0],
        [0, "email", "none", MAY_DAY, 0],
    ]


def test_a_yes_or_a_bounce_stays_with_its_address(read):
    parsed = read(
        "id,email,phone,email status,sms consent",
        "1,old@x.org,020 7946 0001,subscribed,yes",
        "1,new@x.org,+44 20 7946 0001,,",
        "2,gone@x.org,020 7946 0002,bounced,yes",
        "2,here@x.org,020 7946 0003,subscribed,",
    )
    assert [said(parsed, 0), said(parsed, 1)] == ["email former, sms in", "email in, sms former"]


def test_notices_count_objections_and_name_what_was_not_understood(read):
    parsed = read("id,Newsletter,Memo", "1,maybe,Do not mail", "2,maybe,died", "3,x,", "4,n/a,")
    assert parsed.notices == (
        "Not understood in “Newsletter”: “x” (1 row). Such values give no consent to e-mail.",
        "“Memo” was read as an objection or a bounce for 2 people: “Do not mail” on line 2 blocks "
        "post and e-mail.",
    )


def test_an_unknown_email_status_withholds_consent(read):
    parsed = read("id,Newsletter,Email status", "1,yes,on hold", "2,yes,active")
    assert [said(parsed, 0), said(parsed, 1)] == ["", "email in"]
    assert "“on hold” (1 row)" in parsed.notices[0]


def test_an_ordinary_list_has_no_notices(read):
    parsed = read("id,Newsletter,Status,Opt-out", "1,yes,VIP,", "2,unsubscribed,lapsed,yes")
    assert parsed.notices == ()
