"""The tuner's losses as a picture."""

import io
from collections.abc import Sequence
from pathlib import Path

from matplotlib.ticker import MaxNLocator

from uci_engine.formats.files import write_atomically
from uci_engine.lab.training.tuner import Losses
from uci_engine.pages.plots import figure


def save_loss_plot(losses: Sequence[Losses], path: Path) -> None:
    with figure(7, 3.6) as drawing:
        axes = drawing.subplots()
        axes.plot([epoch.training for epoch in losses], label="training games")
        axes.plot([epoch.held_out for epoch in losses], label="held-out games")
        axes.set(xlabel="epoch", ylabel="mean squared error in points")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.legend()
        picture = io.BytesIO()
        drawing.savefig(picture, format="png", dpi=130)
    write_atomically(path, picture.getvalue())
