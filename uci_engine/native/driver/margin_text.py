"""Reading the option `Search Margins`."""

from uci_engine.errors import InputError
from uci_engine.kernel.margins import Margins

MAX_MARGIN = 100_000
# Users have these stored in engine strings, so they load for good.
FORMER_NAMES = {
    "unguided_depth": "iir_depth",
    "quiet_exchange": "quiet_see",
    "noisy_exchange": "noisy_see",
    "reduction_expected_cut": "reduction_cut_node",
    "reduction_noisy_hint": "reduction_noisy_tt_move",
}
DEFAULT_MARGINS = {name: getattr(Margins, name) for name in Margins.__annotations__}


def read_margins(text: str) -> dict[str, int]:
    """The defaults, changed by words such as `razor_depth=2` or `razor_depth:2`."""
    margins = dict(DEFAULT_MARGINS)
    for word in text.replace(",", " ").split():
        name, _, value = word.replace(":", "=").partition("=")
        name = FORMER_NAMES.get(name, name)
        if name not in margins:
            raise InputError(f"no search margin is called {name!r}; there are {', '.join(margins)}")
        if not (value.isdecimal() and len(value) < 10 and int(value) <= MAX_MARGIN):
            raise InputError(f"the search margin {name} takes 0 to {MAX_MARGIN}, not {value!r}")
        margins[name] = int(value)
    return margins
