"""Made-up messages to a shop, each with its topic."""

import numpy as np
import pandas as pd

TOPICS = {
    "delivery": ["my parcel is late", "the courier left the parcel outside", "track my parcel"],
    "billing": ["the invoice is wrong", "I was charged twice", "send the invoice again"],
    "sizes": ["the jumper is too small", "is there a larger size", "which size would fit"],
}
OPENINGS = ["Hello,", "Hi there,", "Good morning,", "Dear shop,", "Quick one:", "Sorry, but"]


def messages(size, seed=0):
    random = np.random.default_rng(seed)
    topics = random.choice(list(TOPICS), size)
    return pd.DataFrame(
        {
            "customer_id": [f"c{n}" for n in range(size)],
            "Message": [
                f"{random.choice(OPENINGS)} {random.choice(TOPICS[topic])}, order {1000 + n}"
                for n, topic in enumerate(topics)
            ],
            "split": np.where(topics == "billing", "test", "train"),
            "Topic": topics,
        }
    )
