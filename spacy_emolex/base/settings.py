"""Check values from a file or a user against a dataclass's annotations, with pydantic as spaCy does."""

from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from .errors import EmolexError

T = TypeVar("T")

#: For a checked dataclass's ``__pydantic_config__``.
STRICT_KEYS = ConfigDict(extra="forbid", allow_inf_nan=False)
_adapter: Any = cache(TypeAdapter)


def checked(kind: type[T], values: Any, what: str) -> T:
    """what: opens the message, as in "the lexicon's card is damaged"."""
    try:
        return _adapter(kind).validate_python(values)
    except ValidationError as error:
        first = error.errors()[0]
        name, cause = ".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")
        if first["type"] == "unexpected_keyword_argument":
            cause = "there is no such setting"
        elif isinstance(first["input"], str | int | float):
            cause += f"; found {first['input']!r}"
        raise EmolexError(f"{what}: {name}: {cause}" if name else f"{what}: {cause}") from error
