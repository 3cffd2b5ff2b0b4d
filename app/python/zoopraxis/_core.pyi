from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

__version__: str

_Path = str | PathLike[str]
_Singles = NDArray[np.float32]
_Doubles = NDArray[np.float64]
_Moment = tuple[_Singles, _Doubles, NDArray[np.bool_], NDArray[np.bool_]]

class InputError(ValueError):
    """A fault in a file or a setting. The message says where it is, and what to do."""

def bodies() -> list[str]:
    """The names of the shipped bodies."""

class Experiment:
    """A body and its settings, which scores genomes."""

    def __init__(self, body: _Path, **settings: float | str) -> None:
        """`body` is a shipped name, or a TOML, URDF or MJCF file. The settings are those of `--set`."""
    @property
    def genes(self) -> int: ...
    @property
    def sensors(self) -> list[str]: ...
    @property
    def motors(self) -> list[str]:
        """The names of their joints."""
    @property
    def settings(self) -> dict[str, Any]: ...
    @property
    def notes(self) -> list[str]:
        """What importing the body dropped or assumed."""
    def evaluate(
        self, genomes: ArrayLike, *, seed: int = 0, measures: Sequence[str] = (), threads: int | None = None
    ) -> dict[str, _Doubles]:
        """Scores an n × genes array. All share the starts that `seed` draws."""
    def first_guesses(self) -> list[tuple[_Singles, _Singles]]:
        """The (mean, deviations) pairs that the program's CMA-ES begins from."""
    def trace(self, genome: ArrayLike) -> dict[str, _Doubles]:
        """One trial in ODE, as an array for each column of its trace."""
    def save(self, genome: ArrayLike, path: _Path, *, overwrite: bool = False) -> float:
        """Writes a run whose champion is this genome, and returns its typical score."""

class Run:
    """A run file or a shipped example, as arrays."""

    def __init__(self, path: _Path) -> None: ...
    @property
    def experiment(self) -> Experiment: ...
    @property
    def champion(self) -> _Singles: ...
    @property
    def fitness(self) -> float:
        """The champion's typical score."""
    @property
    def champions(self) -> _Singles:
        """A row for each generation."""
    @property
    def generations(self) -> dict[str, NDArray[Any]]:
        """An array for each column of the generations table."""
    @property
    def map(self) -> dict[str, NDArray[Any]] | None:
        """The same for its map of gaits, if it has one."""
    @property
    def population(self) -> _Singles: ...
    @property
    def population_fitness(self) -> _Doubles: ...

class Episodes:
    """What VectorEnv steps."""

    def __init__(self, experiment: Experiment, count: int, full_state: bool, threads: int | None) -> None: ...
    @property
    def observation_names(self) -> list[str]: ...
    def reset(self, seed: int | None) -> _Moment: ...
    def step(self, actions: ArrayLike) -> _Moment: ...
