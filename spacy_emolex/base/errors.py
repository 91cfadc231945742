"""The one error type that users are meant to read, and the checks that many modules share."""

from collections.abc import Collection
from importlib import import_module
from typing import Any

from .terminal import escaped


class EmolexError(ValueError):
    """Bad input or settings. The command line prints the message with no traceback."""

    def __str__(self) -> str:
        return escaped(super().__str__())


def require(module: str, extra: str, purpose: str) -> Any:
    """Import an optional dependency, or say which extra installs it."""
    needs = f"{purpose} needs {module.split('.')[0]}"
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise EmolexError(f"{needs}. Install it with: pip install 'spacy_emolex[{extra}]'") from error
    except ImportError as error:
        raise EmolexError(f"{needs}, which is installed but does not load: {error}") from error


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if value not in choices:
        raise EmolexError(f"{name} must be one of {', '.join(choices)}; found {value!r}")


def check_positive(**values: float | None) -> None:
    """Refuse zero and negative settings. ``None`` means that a setting is not in use."""
    for name, value in values.items():
        if value is not None and not value > 0:
            raise EmolexError(f"{name} must be above 0; found {value}")
