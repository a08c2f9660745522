"""`planner train`, `planner predict` and `planner model …`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from planner.cli.kit import completion, exhibits, hints, options, output
from planner.cli.kit.declared import Commands
from planner.cli.kit.files import show_exported
from planner.cli.kit.options import Dates, Decimal, Encoding, Force, Json
from planner.common.figures import Money
from planner.common.progress import part
from planner.exporting.files import Target
from planner.importing.parsed import ReadOptions
from planner.learning.request import Request, Task
from planner.workflows.models import models, predict, train

if TYPE_CHECKING:
    from planner.workflows.models.models import Model

app = Commands()
group = Commands(name="model", help="List, show and delete trained models.", no_args_is_help=True)
app.add_typer(group)

Name = Annotated[
    str, typer.Argument(metavar="NAME", help="The model.", autocompletion=completion.models)
]
File = Annotated[Path, typer.Argument(metavar="FILE", help="A table, as `import` takes.")]


@app.command()
def train_(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="NAME", help="The model.")],
    file: File,
    outcome: Annotated[str, options.column("What to learn: a yes or no, an amount or a class.")],
    arm: Annotated[
        str | None, options.column("What each person got, in a randomised test.")
    ] = None,
    control: Annotated[
        str | None, typer.Option(metavar="VALUE", help="The arm that got nothing.")
    ] = None,
    text: Annotated[
        str | None, options.column("Learn from this column of free text alone.")
    ] = None,
    ignore: Annotated[list[str] | None, options.column("Leave it out. May be repeated.")] = None,
    keep: Annotated[list[str] | None, options.column("Use it although it was left out.")] = None,
    task: Annotated[Task | None, typer.Option("--as", help="The kind of outcome.")] = None,
    yes: Annotated[str | None, typer.Option(metavar="VALUE", help="What counts as yes.")] = None,
    by_time: Annotated[
        str | None, options.column("Test on the latest rows by this column.")
    ] = None,
    by_group: Annotated[str | None, options.column("Test on unseen values of this column.")] = None,
    dates: Dates = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Learn who responds, or whom a contact moves, from a table."""
    request = Request(
        outcome=outcome,
        task=task,
        yes=yes,
        arm=arm,
        control=control,
        text=text,
        ignore=tuple(ignore or ()),
        keep=tuple(keep or ()),
        by_time=by_time,
        by_group=by_group,
    )
    workspace = options.workspace(context)
    reading = ReadOptions(dates=dates, decimal=decimal, encoding=encoding)
    with output.progress_bar() as progress:
        data = train.read_table(file, reading, part(progress, 0, 0.05), outcome)
        model = train.train(workspace, name, data, request, part(progress, 0.05, 1))
    output.notify(data.notices)
    _show(model, as_json)
    if not as_json:
        hints.after_training(model)


@app.command()
def predict_(
    context: typer.Context,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The model.", autocompletion=completion.predictors)
    ],
    file: File,
    out: options.TableOut,
    text: Annotated[
        str | None, options.column("The text to read, where that is not obvious.")
    ] = None,
    dates: Dates = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Add a model's score and prediction to each row of a table.

    The model `sentiment` needs no training: it reads English reviews and messages.
    """
    reading = ReadOptions(dates=dates, decimal=decimal, encoding=encoding)
    with output.progress_bar() as progress:
        exported = predict.predict_file(
            options.workspace(context), name, file, Target(out, force), reading, progress, text
        )
    show_exported(exported, as_json)


@group.command()
def list_(context: typer.Context, as_json: Json = False) -> None:
    """List the trained models."""
    trained = models.list_models(options.workspace(context))
    if as_json:
        output.print_json({"models": [_as_object(model) for model in trained]})
    elif trained:
        output.table(map(models.model_row, trained), "<<<<", models.COLUMNS)
    else:
        output.say("No models yet. Make one with `planner train`.")


@group.command()
def show(context: typer.Context, name: Name, as_json: Json = False) -> None:
    """Show a model's card."""
    _show(models.get_model(options.workspace(context), name), as_json)


@group.command()
def delete(context: typer.Context, name: Name) -> None:
    """Delete a model and the rows that it learnt from."""
    models.delete_model(options.workspace(context), name)
    output.notify([f"Deleted “{name}”."])


def _show(model: "Model", as_json: bool) -> None:
    if as_json:
        output.print_json(_as_object(model))
    else:
        exhibits.show(models.exhibits(model), Money())


def _as_object(model: "Model") -> dict[str, object]:
    about = {
        "name": model.name,
        "file": model.file,
        "features": [feature.name for feature in model.recipe.features],
    }
    return about | asdict(model.card) | exhibits.answer(models.exhibits(model))
