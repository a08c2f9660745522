"""Actions that wait, for a thread or for the user. A failure in one ends in a dialog."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from textual.app import App
from textual.dom import DOMNode

from planner.common.errors import BusyError, PlannerError, unforeseen
from planner.common.progress import Cancelled
from planner.ui.kit.dialogs import Question

Node = TypeVar("Node", bound=DOMNode)
Arguments = ParamSpec("Arguments")


def flow(
    method: Callable[Concatenate[Node, Arguments], Awaitable[object]],
) -> Callable[Concatenate[Node, Arguments], None]:
    """Something that the user asked for. Asking again while it runs does nothing."""

    @wraps(method)
    def start(node: Node, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        group = method.__qualname__
        if not any(worker.group == group and not worker.is_finished for worker in node.workers):
            run_guarded(node.app, partial(method, node, *args, **kwargs), group)

    return start


def loader(
    method: Callable[Concatenate[Node, Arguments], Awaitable[object]],
) -> Callable[Concatenate[Node, Arguments], None]:
    """Fills a widget. Only the latest call counts, and it outwaits another program's work."""

    @wraps(method)
    def start(node: Node, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        load = partial(outwaiting, partial(method, node, *args, **kwargs))
        run_guarded(node, load, method.__qualname__)

    return start


async def outwaiting(work: Callable[[], Awaitable[object]]) -> object:
    """Try again for as long as the workspace is busy. Each try says that it waits."""
    while True:
        with suppress(BusyError):
            return await work()


def run_guarded(owner: DOMNode, work: Callable[[], Awaitable[object]], group: str) -> None:
    """In place of any earlier work of the owner's in that group."""
    guarded: Any = partial(_guarded, owner.app, work)
    owner.run_worker(guarded, group=group, exclusive=True)


async def _guarded(app: App[Any], work: Callable[[], Awaitable[object]]) -> None:
    try:
        await work()
    except Cancelled:
        app.notify("Stopped.")
    except PlannerError as error:
        _complain(app, error.title, [str(error)])
    except Exception as error:  # noqa: BLE001 (a fault of ours must not cost the user their work)
        _complain(app, "Something went wrong", unforeseen(error))


def _complain(app: App[Any], title: str, parts: list[str]) -> None:
    """Once, though a workspace that cannot be read fails every pane."""
    if not any(isinstance(shown, Question) and shown.parts == parts for shown in app.screen_stack):
        app.push_screen(Question(title, parts, classes="-error"))
