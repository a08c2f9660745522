"""Models that learn from a table.

`response`, `text` and `uplift` each have a `training`, which gives a recipe and a card, and a
`prediction`, which refits the recipe. The modules beside them are what they share.
"""
