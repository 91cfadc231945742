"""The fitted builder's settings, and the ``[fitted]`` section of a config file that sets them."""

from dataclasses import dataclass, fields
from pathlib import Path

from thinc.api import Config

from ...base.errors import EmolexError, check_positive
from ...base.files import PathLike


@dataclass(frozen=True)
class Settings:
    """configs/fitted.cfg explains each one."""

    seed: int = 0
    held_out: float = 0.15
    refit: bool = True
    min_count: int = 1
    phrases: int = 2000
    phrase_count: int = 10
    phrase_association: float = 0.3
    vocabulary: int = 50_000
    width: int = 256
    steps: int = 1000
    batch_size: int = 512
    learn_rate: float = 0.002
    term_learn_rate: float = 0.03
    term_penalty: float = 1.0
    term_dropout: float = 0.2
    dropout: float = 0.1
    squared_error: bool = False
    balance: float = 0.0
    runs: int = 1
    teacher_share: float = 0.5
    negation_cap: float = 0.15

    def __post_init__(self) -> None:
        for field in fields(self):
            value, kind = getattr(self, field.name), type(field.default)
            if not isinstance(value, (int, float) if kind is float else kind) or not float(value) >= 0:  # type: ignore[arg-type]
                raise EmolexError(f"{field.name} must be 0 or more, as {kind.__name__}; found {value!r}")
        check_positive(
            **{n: getattr(self, n) for n in ("min_count", "width", "steps", "batch_size", "runs", "held_out")}
        )
        for name in ("held_out", "term_dropout", "dropout", "teacher_share"):
            if getattr(self, name) >= 1:
                raise EmolexError(f"{name} must be below 1; found {getattr(self, name)}")

    @classmethod
    def load(cls, path: PathLike | None = None, **overrides: float) -> "Settings":
        values = {}
        if path is not None:
            try:
                values = Config().from_str(Path(path).read_text("utf-8-sig"))["fitted"]
            except KeyError as error:
                raise EmolexError(f"{path}: the config has no [fitted] section") from error
            except Exception as error:  # the parser raises several unrelated types
                raise EmolexError(f"{path}: cannot be read as a config: {str(error).strip()}") from error
        names = [field.name for field in fields(cls)]
        if unknown := sorted({*values, *overrides} - set(names)):
            raise EmolexError(
                f"{path or 'fitted'}: no setting is called {unknown[0]}; there are {', '.join(names)}"
            )
        return cls(**{**values, **overrides})
