"""The error that means bad input rather than a bug."""


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and is shown as it is."""


def quoted(text: str) -> str:
    """A piece of input, short enough for a message."""
    return repr(text if len(text) <= 100 else text[:100] + "...")
