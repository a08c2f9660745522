import pytest

from tests.importing.outcomes import said, sales

HEADER = "Order,Email,Date,Amount,Status"
PAID = "1,a@x.org,2025-04-01,10.00,Completed"


@pytest.mark.parametrize(
    "status",
    [
        "reversed",
        "Revoked",
        "Dispute lost",
        "Unpaid",
        "Awaiting payment",
        "Zahlung ausstehend",
        "Storniert",
        "Abgelehnt",
        "Attente paiement",
        "Remboursée",
        "Échouée",
        "Pendiente de pago",
        "Rechazado",
        "Non pagato",
        "Annullato",
        "Wachtend op betaling",
        "Mislukt",
        "Pagamento pendente",
        "Anulowane",
        "Återbetald",
        "Quote",
    ],
)
def test_no_sale(read, status):
    parsed = read(HEADER, PAID, f"2,b@x.org,2025-04-02,5.00,{status}")
    assert (sales(parsed), said(parsed)) == ((1, 10), "")


@pytest.mark.parametrize(
    "status", ["pending", "On hold", "Partially refunded", "Unfulfilled", "En attente", "Versandt"]
)
def test_a_sale(read, status):
    parsed = read(HEADER, PAID, f"2,b@x.org,2025-04-02,5.00,{status}")
    assert (sales(parsed), said(parsed)) == ((2, 15), "")


def test_an_unknown_status_is_named_and_can_be_left_out(read):
    rows = [
        PAID,
        "2,b@x.org,2025-04-02,5.00,Lost in post",
        "3,b@x.org,2025-04-03,2.50,Lost in post",
    ]
    assert "“Lost in post” (2 orders, 7.50)" in said(read(HEADER, *rows))
    parsed = read(HEADER, *rows, no_sale=("lost in post",))
    assert (sales(parsed), said(parsed)) == ((1, 10), "")


def test_pending_with_no_day_of_payment_is_unpaid(read):
    parsed = read(
        "Email,Date created,Date paid,Amount,Status",
        "a@x.org,2025-04-01,2025-04-02,10.00,pending",
        "b@x.org,2025-04-01,,5.00,pending",
        "c@x.org,2025-04-01,,2.00,processing",
    )
    assert sales(parsed) == (2, 12)


def test_an_invoice_is_a_sale_before_it_is_paid(read):
    assert sales(read("Invoice,Customer,Date,Amount,Status", "1,c,2025-04-01,9.00,Unpaid")) == (
        1,
        9,
    )
