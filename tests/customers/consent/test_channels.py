import pytest

from planner.domain.channel import Channel, Standing
from planner.store.consent import standing as consent
from tests.shops import load, query

DETAILS, KIM = "id,email,phone,address,postcode", "1,kim@example.com,555 010 0001,4 Fir Way,00501"


def standings(workspace, channel):
    with workspace.reading() as db:
        return consent.of_customers(db)[channel].sort_index().tolist()


def allowed(workspace):
    return {c.value for c in Channel if standings(workspace, c) == [Standing.ALLOWED]}


@pytest.mark.parametrize(
    ("columns", "cells", "channels"),
    [
        ("city", "Avon", {"mail", "phone", "other"}),
        ("email_consent", "yes", {"mail", "phone", "other", "email"}),
        ("sms_consent", "yes", {"mail", "phone", "other", "sms"}),
        ("email_consent,sms_consent", "no,no", {"mail", "phone", "other"}),
        ("mail_opt_out", "yes", {"phone", "other"}),
        ("email_consent,sms_consent,do_not_contact", "yes,yes,yes", set()),
    ],
)
def test_what_each_channel_needs(workspace, columns, cells, channels):
    load(workspace, f"{DETAILS},{columns}", f"{KIM},{cells}")
    assert allowed(workspace) == channels


def test_consent_is_no_use_without_details(workspace):
    load(workspace, "id,email_consent,sms_consent", "1,yes,yes")
    assert allowed(workspace) == {"other"}


@pytest.mark.parametrize("channel", [Channel.EMAIL, Channel.SMS])
@pytest.mark.parametrize(
    ("answers", "standing"),
    [
        (["no"], Standing.NO_CONSENT),
        (["no", "yes"], Standing.ALLOWED),
        (["yes", "no"], Standing.OPTED_OUT),
        (["yes", "no", "yes"], Standing.OPTED_OUT),
        (["yes", ""], Standing.ALLOWED),
        (["unsubscribed", "yes"], Standing.OPTED_OUT),
        (["yes", "unsubscribed", "no", "yes"], Standing.OPTED_OUT),
    ],
)
def test_a_yes_replaces_only_a_no_that_never_followed_one(workspace, channel, answers, standing):
    for answer in answers:
        load(workspace, f"{DETAILS},{channel}_consent", f"{KIM},{answer}")
    assert standings(workspace, channel) == [standing]


def test_an_older_export_does_not_bring_consent_back(workspace):
    header = "customer,email,date,amount,email_consent"
    load(workspace, header, "1,kim@example.com,2025-03-01,5,no")
    load(workspace, header, "1,kim@example.com,2025-01-01,5,yes")
    assert standings(workspace, Channel.EMAIL) == [Standing.OPTED_OUT]


def test_consent_stays_with_the_address_and_an_opt_out_follows_the_person(workspace):
    load(workspace, "id,email,email_consent", "1,a@example.com,yes", "2,b@example.com,unsubscribed")
    load(workspace, "id,email,email_consent", "1,c@example.com,", "2,d@example.com,yes")
    assert standings(workspace, Channel.EMAIL) == [Standing.NO_CONSENT, Standing.OPTED_OUT]


def test_an_opt_out_awaits_a_newcomer_with_that_email(workspace):
    load(workspace, "email,do_not_contact", "kim@example.com,yes")
    load(workspace, f"{DETAILS},email_consent", f"{KIM},yes")
    assert standings(workspace, Channel.MAIL) == [Standing.OPTED_OUT]


def test_do_not_contact_silences_a_shared_phone_but_not_a_shared_home(workspace):
    load(
        workspace, f"{DETAILS},do_not_contact", f"{KIM},yes", "2,,+1 555 010 0001,4 Fir Way,00501,"
    )
    assert standings(workspace, Channel.PHONE) == [Standing.OPTED_OUT] * 2
    assert standings(workspace, Channel.MAIL) == [Standing.OPTED_OUT, Standing.ALLOWED]


def test_a_no_on_a_shared_email_stands_however_often_it_is_imported(workspace):
    for _ in range(2):
        load(workspace, "id,email,email_consent", "1,a@example.com,no", "2,a@example.com,yes")
        assert standings(workspace, Channel.EMAIL) == [Standing.OPTED_OUT] * 2
    assert query(workspace, "SELECT count(*) FROM consent") == [(4,)]


def test_consent_to_texts_does_not_pass_to_a_number_that_ends_alike(workspace):
    load(workspace, "id,phone,sms_consent", "1,212 555 0100,yes", "2,312 555 0100,")
    assert standings(workspace, Channel.SMS) == [Standing.ALLOWED, Standing.NO_CONSENT]


def test_an_opt_out_on_a_row_that_is_no_sale_counts(workspace):
    load(workspace, DETAILS, KIM)
    header = "email,date,type,amount,do_not_contact"
    rows = "lee@example.com,2025-03-01,Invoice,5,", "kim@example.com,2025-03-02,Estimate,9,yes"
    assert load(workspace, header, *rows).totals.sales == 5
    assert standings(workspace, Channel.MAIL)[0] is Standing.OPTED_OUT
