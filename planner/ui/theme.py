"""The app's colours."""

from textual.theme import Theme

_SHARED = {
    "button-focus-text-style": "bold underline",
    # Textual's own are under the 4.5:1 contrast that WCAG asks of text.
    "text-muted": "auto 68%",
    "text-disabled": "auto 56%",
}

DARK = Theme(
    name="planner-dark",
    primary="#2fb8a6",
    secondary="#5b8fb9",
    accent="#f2b155",
    success="#5fcf8f",
    warning="#f2b155",
    error="#f07a72",
    foreground="#dfe7ea",
    background="#10171b",
    surface="#172127",
    panel="#22313a",
    variables={
        **_SHARED,
        "footer-key-foreground": "#2fb8a6",
        "scrollbar": "#2c7a72",
        "scrollbar-background": "#172127",
    },
)
LIGHT = Theme(
    name="planner-light",
    primary="#0b7a6e",
    secondary="#35668f",
    accent="#a8620a",
    success="#1d7a46",
    warning="#a8620a",
    error="#b8352c",
    foreground="#1c2a30",
    background="#fbfaf7",
    surface="#f0eee8",
    panel="#dfe3e1",
    dark=False,
    variables={
        **_SHARED,
        "footer-key-foreground": "#08665c",
        "block-cursor-foreground": "#ffffff",
        "scrollbar-background": "#f0eee8",
    },
)
