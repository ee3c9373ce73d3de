"""Bytes to text. charset_normalizer chooses the encoding, and plain ASCII does not even import it."""

from collections.abc import Sequence

MARKED_ENCODINGS = ("utf_16", "utf_32")  # these are only ever chosen by their byte-order mark
FILE_ENCODINGS = (*MARKED_ENCODINGS, "utf_16_le", "utf_16_be", "utf_8", "latin_1")


def decode(data: bytes, code_page: str = "cp1252") -> str:
    """A line, or a part of one, in UTF-8 or else in a legacy code page."""
    if data.isascii():
        return data.decode("ascii")
    # So little text has no statistics to go by: with no sample, the first encoding that fits is taken.
    return str(data, _best_encoding(data, ("utf_8", code_page, "latin_1"), sample=0))


def wide_encoding(start: bytes, candidates: Sequence[str] = FILE_ENCODINGS) -> str | None:
    """The kind of UTF-16 or UTF-32 in which a stream starts. None if `decode` can read its lines."""
    if b"\0" not in start:
        return None
    encoding = _best_encoding(start[: len(start) // 4 * 4], candidates, sample=512)
    return encoding if encoding.startswith(MARKED_ENCODINGS) else None


def _best_encoding(data: bytes, candidates: Sequence[str], sample: int) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(
        data,
        steps=1,
        chunk_size=sample,
        threshold=1,  # chess notation is full of signs, which the default takes for a wrong encoding
        cp_isolation=list(candidates),
        preemptive_behaviour=False,
    ).best()
    return best.encoding if best else "latin_1"
