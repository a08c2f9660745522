"""Shop words that VADER lacks, on its scale of −4 to 4. The ratings are model-labelled."""

_RATED = {
    -2.5: """rubbish junk garbage trash faulty defective unusable unacceptable appalling atrocious
        abysmal shoddy mouldy moldy inedible ripoff counterfeit dodgy malfunctioning""",
    -1.5: """late overdue delayed refund refunded overpriced overcharged flimsy cracked dented torn
        ripped leaked leaking leaks stale soggy bland slow unhelpful unreliable unresponsive
        incorrect mediocre crashes crashed crashing undelivered scratched stained expired""",
    1.5: """speedy prompt promptly reliable sturdy durable affordable tasty bargain courteous
        comfy""",
    2.5: "flawless exceptional phenomenal impeccable stunning superbly",
}
SHOP_WORDS = {word: rating for rating, words in _RATED.items() for word in words.split()}
# Their official names, such as “pouting face”, hide what they mean.
EMOJI = {
    "👍": "good",
    "👌": "good",
    "👎": "bad",
    "😡": "angry",
    "🤬": "angry",
    "❤": "love",
    "😍": "love",
}
