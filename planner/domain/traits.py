"""What insights can say of a customer, and the audiences that are ready-made from that."""

from planner.domain.audience import Filter

FAMILIES = {
    "segments": ("tier", "segment", "group", "year value", "flight risk", "slipping"),
    "trips": ("usual trip",),
    "feedback": ("satisfaction", "complaint days", "fresh complaint"),
}
"""The workflow that works each set of traits out, in its function `traits`."""

TRAITS = {name: family for family, names in FAMILIES.items() for name in names}

READY_AUDIENCES = {
    "Valuable and slipping": (Filter("insight", "slipping=yes"),),
    "Unhappy": (Filter("insight", "satisfaction=unhappy"),),
    "No fresh complaint": (Filter("insight", "fresh complaint!=yes"),),
}
