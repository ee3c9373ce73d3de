"""Each margin of the compiled search as a numeric option of its own, which is what outside tuners set."""

from uci_engine.native.driver.margin_text import DEFAULT_MARGINS, MAX_MARGIN
from uci_engine.options import Spin

MARGIN_OPTIONS = tuple(
    Spin(name, default, "A margin of the compiled search.", 0, MAX_MARGIN)
    for name, default in DEFAULT_MARGINS.items()
)
