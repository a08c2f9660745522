"""Putting a rendered PDF in its file."""

from planner.exporting.files import Target
from planner.exporting.pdf.document import RenderedPdf


def write_rendered(pdf: RenderedPdf, target: Target) -> tuple[str, ...]:
    """Returns notices for the user."""
    with target.writing() as path:
        path.write_bytes(pdf.content)
    if pdf.unprintable:
        return (f"The report's font cannot print these characters: {pdf.unprintable}",)
    return ()
