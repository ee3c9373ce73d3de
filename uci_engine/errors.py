"""The error that means bad input rather than a bug."""


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and is shown as it is."""
