"""Matplotlib figures as inline SVG in the colours of the pages."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from cycler import cycler
from markupsafe import Markup
from matplotlib.figure import Figure

INK, MUTED, RULE = "#1f2a2e", "#5b686f", "#e2e0d8"
# This orange is for lines only: the pages' darker one, which suits text, is hard to tell from red.
BLUE, ORANGE, GREEN, RED, PURPLE, GREY = "#23689b", "#d47a1e", "#23744a", "#b8352f", "#7d5ba6", "#a9b0b3"
PALETTE = (BLUE, ORANGE, GREEN, RED, PURPLE, "#2aa1a8", "#8c6d46", MUTED)

_WIDE, _NARROW = 9.0, 4.0  # inches, at which text keeps about its size on a desk's screen and on a phone's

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
    "text.color": INK,
    "text.parse_math": False,  # a name may hold dollar signs
    "text.usetex": False,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
}


@contextmanager
def figure(width: float = _WIDE, height: float = 3.2) -> Iterator[Figure]:
    """A styled figure, sized in inches. Draw on it and save it inside the block."""
    with matplotlib.rc_context(_STYLE):
        yield Figure(figsize=(width, height), layout="constrained")


def plot(description: str, draw: Callable[[Figure], None], height: float = 3.2) -> Markup:
    """A plot as markup for a template. The description is for screen readers.

    It is drawn twice, and the page shows the one that suits its width: scaled down, text would be too small.
    """
    markup = Markup()
    for shape, width in (("wide", _WIDE), ("narrow", _NARROW)):
        # The salt keeps the two drawings' ids apart, as nothing can refer to a part of the hidden one.
        with figure(width, height) as drawing, matplotlib.rc_context({"svg.hashsalt": shape}):
            draw(drawing)
            markup += Markup('<svg class="plot {}" role="img" aria-label="{}"').format(shape, description)
            markup += Markup(_svg(drawing).partition("<svg")[2])
    return markup


def is_narrow(drawing: Figure) -> bool:
    """Whether this is the drawing for a phone."""
    return drawing.get_figwidth() < _WIDE


def shortened(label: str, most: int = 36) -> str:
    """Cut in the middle, since long names often differ only at the end."""
    return label if len(label) <= most else f"{label[: most // 2 - 1]}…{label[-(most // 2) :]}"


def _svg(drawing: Figure) -> str:
    output = io.StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|constrained_layout not applied")
        drawing.savefig(output, format="svg", transparent=True, metadata=no_metadata)
    return output.getvalue()
