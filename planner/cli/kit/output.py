"""Results go to standard output; progress and notices go to standard error."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import typer
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from planner.common.figures import printable
from planner.common.progress import Progress


def print_json(result: Mapping[str, object]) -> None:
    typer.echo(json.dumps(result, default=str, allow_nan=False))


def say(*paragraphs: str, style: str = "") -> None:
    console = Console()
    for paragraph in paragraphs:
        console.print(Text(printable(paragraph), style), soft_wrap=not console.is_terminal)


def section(title: str, points: Sequence[str]) -> None:
    if points:
        say("", title, style="bold")
        table([("•", point) for point in points], "<<", gap=1)


def notify(notices: Iterable[str]) -> None:
    for notice in notices:
        _aside(notice, "yellow")


def complain(message: str) -> None:
    _aside(f"Error: {message}", "red")


def _aside(text: str, colour: str) -> None:
    """Through Rich, which obeys NO_COLOR where `typer.secho` does not."""
    Console(stderr=True).print(Text(printable(text), colour), soft_wrap=True)


def table(
    rows: Iterable[Sequence[str]], alignment: str, header: Sequence[str] = (), gap: int = 2
) -> None:
    """`alignment` has a < or > for each column."""
    grid = Table(box=None, show_header=bool(header), padding=(0, gap, 0, 0), pad_edge=False)
    for place, side in enumerate(alignment):
        title = header[place] if header else ""
        grid.add_column(title, justify="left" if side == "<" else "right", overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    console = Console()
    for line in console.render_lines(Padding(grid, (0, 0, 0, 2), expand=False), pad=False):
        text = Text.assemble(*((piece.text, piece.style or "") for piece in line))
        text.rstrip()
        console.print(text, soft_wrap=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    from rich import progress as bars  # The app has no use for it.

    console = Console(stderr=True)
    columns = (bars.TextColumn("{task.description}", markup=False), bars.BarColumn())
    with bars.Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1)
        yield lambda step, done: bar.update(task, description=printable(step), completed=done)
