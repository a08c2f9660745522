"""`planner proof …`."""

from typing import TYPE_CHECKING, Annotated

import typer

from planner.cli.customers.book import Details, read_details
from planner.cli.kit import options, output
from planner.cli.kit.declared import Commands
from planner.cli.kit.options import Json
from planner.workflows.audiences import proofs

if TYPE_CHECKING:
    from planner.workflows.audiences.proofs import Proof

app = Commands(
    name="proof", help="Keep your own addresses, which go on every list.", no_args_is_help=True
)


@app.command()
def add(context: typer.Context, details: Details, as_json: Json = False) -> None:
    """Add an address of your own, which no statistic counts."""
    proof = proofs.add_proof(options.workspace(context), read_details(details))
    if as_json:
        output.print_json(_keys(proof))
    else:
        _table([proof])


@app.command()
def list_(context: typer.Context, as_json: Json = False) -> None:
    """List the proof addresses."""
    saved = proofs.list_proofs(options.workspace(context))
    if as_json:
        output.print_json({"proofs": [_keys(proof) for proof in saved]})
    elif saved:
        _table(saved)
    else:
        output.say("No proof addresses yet. Add one with `planner proof add`.")


@app.command()
def delete(
    context: typer.Context,
    label: Annotated[str, typer.Argument(metavar="LABEL", help="Such as proof-1.")],
) -> None:
    """Delete a proof address. Launched campaigns keep it."""
    proof = proofs.delete_proof(options.workspace(context), label)
    output.notify([f"Deleted {proof.label}."])


def _keys(proof: "Proof") -> dict[str, str]:
    return {"label": proof.label, **proof.details}


def _table(saved: "list[Proof]") -> None:
    output.table(map(proofs.proof_row, saved), "<<<", proofs.COLUMNS)
