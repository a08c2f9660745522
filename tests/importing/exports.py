"""Made-up sales, written as each system exports them."""

from dataclasses import dataclass
from datetime import date, timedelta

BUYERS = ["Ines Quill", "Jörg Rüb", "Kai Sloe", "Lou Tern", "Mae Umber"]


@dataclass(frozen=True)
class Sale:
    number: int
    buyer: int | None
    day: date
    prices: tuple[int, ...]
    discount: int = 0
    tax: int = 0
    shipping: int = 0
    fate: str = "paid"
    """Or "cancelled", "failed", "refunded" or "half refunded"."""

    @property
    def goods(self):
        return sum(self.prices) - self.discount

    @property
    def paid(self):
        return self.goods + self.tax + self.shipping

    @property
    def paid_back(self):
        return {"refunded": self.paid, "half refunded": self.paid // 2}.get(self.fate, 0)

    @property
    def net(self):
        return {"paid": self.goods, "half refunded": self.goods // 2}.get(self.fate, 0)

    @property
    def name(self):
        return "" if self.buyer is None else BUYERS[self.buyer]

    def of_buyer(self, pattern):
        return "" if self.buyer is None else pattern.format(self.buyer + 1)


def random_sales(rng, fates, count):
    """Every figure is even, so that half of it is whole."""
    return [
        Sale(
            100 + number,
            rng.choice([None, *range(len(BUYERS))]) if number else 1,
            date(2024, 1, 20) + timedelta(number and rng.randrange(300)),
            tuple(2 * rng.randrange(300, 90_000) for _ in range(rng.randint(1, 3))),
            *(rng.choice([0, 2 * rng.randrange(low, low + 100)]) for low in (1, 101, 201)),
            rng.choice(["paid", "paid", *fates]) if number else "paid",
        )
        for number in range(count)
    ]


def shopify(sales, money):
    statuses = {"failed": "voided", "refunded": "refunded", "half refunded": "partially_refunded"}
    for sale in sales:
        tax_inside = sale.tax * (sale.number % 2)
        order = {
            "Email": sale.of_buyer("b{}@shop.test"),
            "Financial Status": statuses.get(sale.fate, "paid"),
            "Accepts Marketing": "yes" if sale.buyer == 1 else "no",
            "Currency": "USD",
            "Subtotal": money(sale.goods + tax_inside),
            "Shipping": money(sale.shipping),
            "Taxes": money(sale.tax),
            "Total": money(sale.paid),
            "Discount Amount": money(sale.discount),
            "Billing Name": sale.name,
            "Billing Address1": sale.of_buyer("{} Fir Way"),
            "Billing Zip": sale.of_buyer("'0410{}"),
            "Billing Country": sale.of_buyer("US"),
            "Cancelled at": f"{sale.day} 23:59:00 -0800" if sale.fate == "cancelled" else "",
            "Refunded Amount": money(sale.paid_back),
        }
        for at, price in enumerate(sale.prices):
            yield {
                "Name": f"#{sale.number}",
                **(dict.fromkeys(order, "") if at else order),
                "Created at": f"{sale.day} 23:30:00 -0800",
                "Lineitem quantity": "1",
                "Lineitem name": f"Tea {at}",
                "Lineitem price": money(price),
            }


_WOO = {"cancelled": "cancelled", "failed": "pending", "refunded": "refunded"}


def woocommerce_advanced(sales, money):
    for sale in sales:
        for at, price in enumerate(sale.prices):
            yield {
                "Order Number": str(sale.number),
                "Order Status": _WOO.get(sale.fate, "completed").title(),
                "Order Date": f"{sale.day} 18:05",
                "First Name (Shipping)": "Gift",
                "First Name (Billing)": sale.name.partition(" ")[0],
                "Last Name (Billing)": sale.name.partition(" ")[2],
                "Address 1&2 (Shipping)": "9 Far Row",
                "Address 1&2 (Billing)": sale.of_buyer("{} Fir Way"),
                "Postcode (Billing)": sale.of_buyer("1410{}"),
                "Email (Billing)": sale.of_buyer("b{}@shop.test"),
                "Cart Discount Amount": money(sale.discount),
                "Order Subtotal Amount": money(sum(sale.prices)),
                "Order Shipping Amount": money(sale.shipping),
                "Order Refund Amount": money(sale.paid_back),
                "Order Total Amount": money(sale.paid),
                "Order Total Tax Amount": money(sale.tax),
                "Item Name": f"Tea {at}",
                "Quantity (- Refund)": "1",
                "Item Cost": money(price),
            }


def woocommerce_by_order(sales, money):
    for sale in sales:
        yield {
            "order_id": str(sale.number + 5000),
            "order_number": str(sale.number),
            "order_date": f"{sale.day} 18:05:00",
            "status": "wc-" + _WOO.get(sale.fate, "processing"),
            "shipping_total": money(sale.shipping),
            "tax_total": money(sale.tax),
            "discount_total": money(sale.discount),
            "order_total": money(sale.paid),
            "order_subtotal": money(sum(sale.prices)),
            "order_currency": "USD",
            "customer_id": "41" if sale.buyer == 1 else "0",
            "billing_first_name": sale.name.partition(" ")[0],
            "billing_last_name": sale.name.partition(" ")[2],
            "billing_email": sale.of_buyer("b{}@shop.test"),
        }


def square(sales, money):
    for sale in sales:
        back = {"refunded": [-1], "half refunded": [-0.5]}.get(sale.fate, [])
        for share in [*back, 1]:
            yield {
                "Date": str(sale.day + timedelta(3 * (share < 0))),
                "Time Zone": "Eastern Time (US & Canada)",
                "Gross Sales": money(share * sum(sale.prices)),
                "Discounts": money(-share * sale.discount),
                "Net Sales": money(share * sale.goods),
                "Tax": money(share * sale.tax),
                "Tip": money(share * sale.shipping),
                "Total Collected": money(share * sale.paid),
                "Transaction ID": f"{'R' if share < 0 else 'T'}x{sale.number}",
                "Payment ID": f"Px{sale.number}",
                "Event Type": "Refund" if share < 0 else "Payment",
                "Customer ID": sale.of_buyer("CQ{}"),
                "Customer Name": sale.name,
            }


def etsy(sales, money):
    for sale in sales:
        yield {
            "Sale Date": f"{sale.day:%m/%d/%y}",
            "Order ID": str(sale.number),
            "Buyer User ID": "ines_q" if sale.buyer == 0 else "",
            "Full Name": sale.name,
            "Number of Items": str(len(sale.prices)),
            "Street 1": sale.of_buyer("{} Fir Way"),
            "Ship Zipcode": sale.of_buyer("1410{}"),
            "Currency": "USD",
            "Order Value": money(sum(sale.prices)),
            "Discount Amount": money(sale.discount),
            "Shipping": money(sale.shipping),
            "Sales Tax": money(sale.tax),
            "Order Total": money(sale.paid),
            "Status": "Canceled" if sale.fate == "cancelled" else "",
        }


def stripe(sales, money):
    for sale in sales:
        yield {
            "id": f"ch_{sale.number}",
            "Created date (UTC)": f"{sale.day} 09:00:00",
            "Amount": money(sale.goods),
            "Amount Refunded": money(0 if sale.fate == "failed" else sale.goods - sale.net),
            "Currency": "usd",
            "Status": {"failed": "Failed", "refunded": "Refunded"}.get(sale.fate, "Paid"),
            "Customer ID": sale.of_buyer("cus_{}"),
            "Customer Email": sale.of_buyer("b{}@shop.test"),
            "Card Name": sale.name,
        }


_EVERY_FATE = ["cancelled", "failed", "refunded", "half refunded"]
SYSTEMS = [
    ("shopify", shopify, _EVERY_FATE),
    ("woocommerce", woocommerce_advanced, _EVERY_FATE),
    ("woocommerce", woocommerce_by_order, ["cancelled", "failed", "refunded"]),
    ("square", square, ["refunded", "half refunded"]),
    ("etsy", etsy, ["cancelled"]),
    ("stripe", stripe, ["failed", "refunded", "half refunded"]),
]
"""Each source, its writer, and the fates that its files can show."""
