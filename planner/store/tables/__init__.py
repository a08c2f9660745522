"""The schema. Days are `units.day_number`s, money is in minor units, and unknown text is "".

Imported facts hang on an `Identity` and carry their import. `Customer` and `DailyTotal` are
derived from the facts, and scores are a cache: all three can be rebuilt at any time.
"""
