"""What the user prefers whatever the shop, so it is kept beside the workspaces, not in them."""

from contextlib import suppress

from planner.workflows.workspace.places import data_folder

_LIGHT = "light-theme"
"""A file whose being there is the setting, so it cannot be half written or unreadable."""


def prefers_light() -> bool:
    with suppress(OSError):
        return (data_folder() / _LIGHT).exists()
    return False


def prefer_light(light: bool) -> None:
    """Where the folder cannot be written, the choice lasts until the app is closed."""
    marker = data_folder() / _LIGHT
    with suppress(OSError):
        if light:
            marker.parent.mkdir(parents=True, exist_ok=True)
            marker.touch()
        else:
            marker.unlink()
