import zipfile

import pytest

from planner.common.errors import FileError
from planner.importing.formats import limits
from planner.importing.parsed import FileKind, ReadOptions
from planner.importing.read import read_files

MAILCHIMP = "Email Address,First Name,Last Name,MEMBER_RATING,OPTIN_TIME"
MEMBER = "Ada@x.org,Ada,Yew,2,2024-01-01 10:00:00"
KLAVIYO = (
    "Email,Email Marketing Consent,Email Marketing Consent Timestamp,Email Suppressions,"
    "Email Marketing Consent Method"
)
MAY_DAY = 19844


def answers(parsed):
    return sorted(map(tuple, parsed.consents.drop(columns="order_day").values.tolist()))


@pytest.mark.parametrize(
    ("start", "prefix", "cell", "ref"),
    [
        ("Customer ID,Accepts Email Marketing", "Default Address ", "'88,no", "88"),
        ("Customer ID,Accepts Email Marketing", "", "88,no", "88"),
        ("Note,Accepts Marketing", "", ",no", ""),
    ],
)
def test_every_generation_of_shopify_customers(read, start, prefix, cell, ref):
    address = ",".join(prefix + name for name in ("Address1", "Province Code", "Zip", "Phone"))
    parsed = read(
        f"{start},Email,{address},Total Spent,Total Orders",
        f"{cell},ada@x.org,1 Fir Way,ME,'04101,'+12075550111,9.00,1",
    )
    assert (parsed.source, parsed.kind) == ("shopify", FileKind.CUSTOMERS)
    assert parsed.people[["ref", "address", "postcode", "phone"]].values.tolist() == [
        [ref, "1 Fir Way", "04101", "+12075550111"]
    ]
    assert answers(parsed) == [(0, "email", "none", 0)]


def test_squares_directory(read):
    parsed = read(
        "Reference ID,Email Address,Square Customer ID,Email Subscription Status",
        "1,a@x.org,CA,subscribed",
        "2,b@x.org,CB,unsubscribed",
        "3,c@x.org,CC,unknown",
    )
    assert (parsed.source, parsed.people.ref.tolist()) == ("square", ["CA", "CB", "CC"])
    assert answers(parsed) == [(0, "email", "in", 0), (1, "email", "out", 0)]


@pytest.mark.parametrize(
    ("name", "more", "expected"),
    [
        ("subscribed_members_export_1f.csv", "", [("in", 0)]),
        ("nonsubscribed_members_export_1f.csv", "", [("never", 0)]),
        ("not subscribed.csv", "", []),
        ("list.csv", "CONFIRM_TIME", []),
        ("unsubscribed_members_export_1f.csv", "", [("out", 0)]),
        ("cleaned_members_export_1f.csv", "", [("bounced", 0)]),
        ("subscribed.csv", "UNSUB_TIME", [("out", MAY_DAY)]),
        ("list.csv", "CLEAN_TIME", [("bounced", MAY_DAY)]),
    ],
)
def test_mailchimp_says_only_what_its_file_proves(read, name, more, expected):
    parsed = read(f"{MAILCHIMP},{more}", f"{MEMBER},2024-05-01 08:00:00", name=name)
    assert (parsed.source, parsed.people.email.tolist()) == ("mailchimp", ["ada@x.org"])
    assert answers(parsed) == [(0, "email", *answer) for answer in expected]


@pytest.mark.parametrize(("column", "answer"), [("CLEAN_TIME", "bounced"), ("UNSUB_TIME", "out")])
def test_mailchimps_leavers_stay_blocked_when_read_as_customers(read, column, answer):
    parsed = read(f"{MAILCHIMP},{column}", f"{MEMBER},2024-05-01", kind=FileKind.CUSTOMERS)
    assert answers(parsed) == [(0, "email", answer, 0)]


@pytest.fixture
def audience(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("cleaned_1f.csv", f"{MAILCHIMP},CLEAN_TIME\n")
        archive.writestr("subscribed_1f.csv", f"{MAILCHIMP}\n{MEMBER}\n")
        archive.writestr("unsubscribed_1f.csv", f"{MAILCHIMP},UNSUB_TIME\nb@x.org,,,,,2024-05-01\n")
        archive.writestr("__MACOSX/._subscribed_1f.csv", b"\0\5")
    return tmp_path / "export.zip"


@pytest.mark.parametrize("kind", [None, FileKind.CUSTOMERS, FileKind.OPT_OUTS])
def test_each_table_of_an_archive_is_read_as_what_it_is(audience, kind):
    assert [(parsed.name, parsed.kind) for parsed in read_files(audience, ReadOptions(kind))] == [
        ("export.zip/subscribed_1f.csv", FileKind.CUSTOMERS),
        ("export.zip/unsubscribed_1f.csv", FileKind.OPT_OUTS),
    ]


def test_an_archive_is_held_to_the_unpacked_limit(audience, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 200)
    with pytest.raises(FileError, match="when unpacked"):
        read_files(audience)


def test_klaviyo_suppression_beats_consent_and_an_upload_proves_no_date(read):
    parsed = read(
        KLAVIYO,
        "a@x.org,Subscribed,2024-05-01 10:00:00,[],FORM",
        'b@x.org,SUBSCRIBED,2024-05-01 10:00:00,"[{""reason"": ""HARD_BOUNCE""}]",FORM',
        "c@x.org,UNSUBSCRIBED,2024-05-01 10:00:00,[],",
        "d@x.org,never_subscribed,,[],",
        "e@x.org,SUBSCRIBED,2024-05-01 10:00:00,[],LIST_IMPORT",
        "f@x.org,SUBSCRIBED,2094-05-01 10:00:00,[],FORM",
    )
    assert parsed.source == "klaviyo"
    assert [answer[2:] for answer in answers(parsed)] == [
        ("in", MAY_DAY),
        ("bounced", 0),
        ("former", MAY_DAY),
        ("out", MAY_DAY),
        ("never", 0),
        ("in", 0),
        ("in", 0),
    ]


def test_our_own_export_keeps_people_who_need_consent_out_of_the_post(read):
    parsed = read(
        "customer_id,address,postcode,may_mail,may_email,opted_out",
        "1,1 Fir Way,04101,no,,",
        "2,,,no,,",
        "3,3 Fir Way,04101,yes,,",
    )
    assert answers(parsed) == [(0, "all", "none", 0)]


def test_our_own_export_gains_no_opt_outs_from_its_tags_and_attributes(read):
    parsed = read(
        "customer_id,may_mail,may_email,opted_out,tags,MEMBER_RATING,OPTIN_TIME",
        "1,no,yes,,once unsubscribed,2,2024-05-01",
    )
    assert (parsed.source, answers(parsed)) == ("plain", [(0, "email", "in", 0)])
