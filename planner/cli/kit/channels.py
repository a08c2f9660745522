"""`--channel`, which takes a channel's code or the name that screens give it."""

from typing import Any

import typer

from planner.domain.channel import Channel

_CODES = [channel.value for channel in Channel]
_NAMES = {name: channel for channel in Channel for name in (channel.value, channel.label)}


def channel_option(help: str) -> Any:
    return typer.Option(
        parser=_parse, metavar="|".join(_CODES), help=help, autocompletion=lambda: _CODES
    )


def _parse(text: str) -> Channel:
    if channel := _NAMES.get(text.strip().casefold()):
        return channel
    raise typer.BadParameter(f"“{text}” is not one of {', '.join(_CODES)}.")
