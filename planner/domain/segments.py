"""The segments that plans, insights and audiences all sort customers into. `rfm` has the rule."""

CHAMPIONS, LAPSED, NO_ORDERS = "champions", "lapsed", "no orders"
SEGMENTS = {
    CHAMPIONS: "recent, and order and spend the most",
    "loyal": "good buyers, fairly recent",
    "new": "one order, lately",
    "promising": "back lately, but spend little",
    "occasional": "not recent, not long gone",
    "at risk": "good buyers, but long ago",
    LAPSED: "bought little, long ago",
    NO_ORDERS: "listed, with no order yet",
}
"""With who they are. A segment's number is its place here."""
