"""`planner train`, `planner predict` and `planner model …`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from planner.cli.kit import completion, exhibits, hints, options, output
from planner.cli.kit.declared import Commands, Flags, Given, flag
from planner.cli.kit.files import show_exported
from planner.cli.kit.options import Dates, Decimal, Encoding, Force, Json
from planner.common.figures import Money
from planner.common.progress import part
from planner.exporting.files import Target
from planner.importing.parsed import ReadOptions
from planner.learning.request import TEXT_TO_SCORE, Request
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
    given: Annotated[Given, Flags(Request)],
    dates: Dates = None,
    decimal: Decimal = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Learn who responds, or whom a contact moves, from a table."""
    request = Request(**given)
    workspace = options.workspace(context)
    reading = ReadOptions(dates=dates, decimal=decimal, encoding=encoding)
    with output.progress_bar() as progress:
        data = train.read_table(file, reading, part(progress, 0, 0.05), request.outcome)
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
    text: Annotated[str | None, flag(TEXT_TO_SCORE)] = None,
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
