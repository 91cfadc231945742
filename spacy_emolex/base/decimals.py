"""Format columns of floats in bulk, with no Python for each number."""

from collections.abc import Sequence
from functools import cache

import numpy as np


@cache
def _digits(delimiter: str) -> list[np.ndarray]:
    """Four bytes, padded with NULs, for each whole part, first three decimals, and last three.

    Wholes from 1,000 on are the negative ones, and 2,000 is empty. Firsts from 1,000 on end the number.
    """
    wholes = [*(f"{sign}{n}" for sign in ("", "-") for n in range(1000)), ""]
    firsts = [f".{n:03}" for n in range(1000)]
    firsts += [digits.rstrip("0").rstrip(".") for digits in firsts]
    lasts = [f"{n:03}".rstrip("0").ljust(3, "\0") + delimiter for n in range(1000)]
    return [np.array(part, dtype="S4").view(np.uint32) for part in (wholes, firsts, lasts)]


def _one(value: float) -> str:
    return "" if value != value else f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


def decimal_rows(columns: Sequence[np.ndarray], delimiter: str) -> list[str]:
    """Each row of these columns as one string: 6 decimals without trailing zeros, and nothing for NaN."""
    values = np.stack(columns, axis=1, dtype=np.float64)
    if (np.abs(values) > 999).any():
        return [delimiter.join(map(_one, row)) for row in values.tolist()]
    missing = np.isnan(values)
    values[missing] = 0
    signed = np.rint(values * 1e6).astype(np.int32)
    millionths = np.abs(signed)
    thousandths = millionths // 1000
    whole = thousandths // 1000
    first, last = thousandths - 1000 * whole, millionths - 1000 * thousandths
    whole += (signed < 0) * np.int32(1000) + missing * np.int32(2000)
    first += (last == 0) * np.int32(1000)
    parts = zip(_digits(delimiter), (whole, first, last), strict=True)
    text = np.stack([digits.take(at) for digits, at in parts], axis=2)
    text.view(np.uint8)[:, -1, -1] = ord("\n")
    return text.tobytes().translate(None, b"\0").decode().split("\n")[:-1]
