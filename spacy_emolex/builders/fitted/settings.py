"""The fitted builder's settings, and the ``[fitted]`` section of a config file that sets them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveInt
from thinc.api import Config

from ...base.errors import EmolexError
from ...base.files import PathLike
from ...base.settings import STRICT_KEYS, checked

Share = Annotated[float, Field(ge=0, lt=1)]


@dataclass(frozen=True)
class Settings:
    """configs/fitted.cfg explains each one."""

    __pydantic_config__ = STRICT_KEYS

    seed: NonNegativeInt = 0
    held_out: Annotated[Share, Field(gt=0)] = 0.15
    refit: bool = True
    min_count: PositiveInt = 1
    phrases: NonNegativeInt = 2000
    phrase_count: NonNegativeInt = 10
    phrase_association: NonNegativeFloat = 0.3
    vocabulary: NonNegativeInt = 50_000
    width: PositiveInt = 256
    steps: PositiveInt = 1000
    batch_size: PositiveInt = 512
    learn_rate: NonNegativeFloat = 0.002
    term_learn_rate: NonNegativeFloat = 0.03
    term_penalty: NonNegativeFloat = 1.0
    term_dropout: Share = 0.2
    dropout: Share = 0.1
    squared_error: bool = False
    balance: NonNegativeFloat = 0.0
    runs: PositiveInt = 1
    teacher_share: Share = 0.5
    lightest: Share = 0.003
    rated_weight: Share = 0.0
    plain_score: Annotated[float, Field(gt=0)] = 1.0
    negation_cap: NonNegativeFloat = 0.15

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
        return checked(cls, {**values, **overrides}, str(path or "fitted"))
