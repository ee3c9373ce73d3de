"""Matplotlib figures as inline SVG in the colours of the pages."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from cycler import cycler
from markupsafe import Markup
from matplotlib.figure import Figure

INK, MUTED, RULE = "#1f2a2e", "#66737a", "#e2e0d8"
BLUE, ORANGE, GREEN, RED, PURPLE, GREY = "#23689b", "#d9822b", "#2f8558", "#c0443c", "#7d5ba6", "#a9b0b3"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, "#2aa1a8", "#8c6d46", MUTED)

_STYLE: Any = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.labelcolor": MUTED,
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 10,
    "grid.color": RULE,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "svg.fonttype": "none",  # text stays text, drawn by the browser in any script
    "svg.hashsalt": "karsinta",
    "text.color": INK,
    "text.parse_math": False,  # a name may hold dollar signs
    "text.usetex": False,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}


@contextmanager
def figure(width: float = 9.0, height: float = 3.2) -> Iterator[Figure]:
    """A styled figure, sized in inches. Draw on it and call `inline_svg` inside the block."""
    with matplotlib.rc_context(_STYLE):
        yield Figure(figsize=(width, height), layout="constrained")


def inline_svg(drawing: Figure, description: str) -> Markup:
    """The figure as markup for a template. The description is for screen readers."""
    output = io.StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        drawing.savefig(output, format="svg", transparent=True, metadata=no_metadata)
    rest = output.getvalue().partition("<svg")[2]
    return Markup('<svg class="plot" role="img" aria-label="{}"').format(description) + Markup(rest)
