"""Made-up tables whose truth is known."""

import numpy as np
import pandas as pd
from scipy.special import expit

from planner.domain.dataset import Dataset
from planner.importing.dataset import dataset_of


def table(**columns) -> Dataset:
    return typed(pd.DataFrame(columns))


def typed(frame: pd.DataFrame, expected=None) -> Dataset:
    return dataset_of("past.csv", frame.map(str).astype(object), expected or {})


def contacts(rows: int, seed: int = 0) -> tuple[pd.DataFrame, np.ndarray]:
    """A past campaign, and each person's true chance of replying."""
    rng = np.random.default_rng(seed)
    warmth, distance, noise = rng.normal(size=(3, rows)).round(3)
    tier = rng.choice(["Gold Plus", "Silver", "Bronze"], rows)
    member = rng.integers(0, 2, rows)
    chance = expit(-1.5 + 1.2 * warmth - 0.8 * distance + 1.5 * (tier == "Gold Plus") + member / 2)
    reply = np.where(rng.random(rows) < chance, "Yes", "No")
    columns = {"warmth": warmth, "distance": distance, "noise": noise, "tier": tier}
    return pd.DataFrame({**columns, "member": member, "reply": reply}), chance
