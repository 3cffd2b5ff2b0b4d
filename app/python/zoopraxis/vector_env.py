"""The batch stepper, behind Gymnasium's vector interface."""

from dataclasses import dataclass
from importlib.util import find_spec
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import Episodes, Experiment

if not TYPE_CHECKING and find_spec("gymnasium"):
    from gymnasium import vector
    from gymnasium.spaces import Box
    from gymnasium.vector import VectorEnv as Base

    METADATA = {"autoreset_mode": vector.AutoresetMode.NEXT_STEP} if hasattr(vector, "AutoresetMode") else {}
else:
    METADATA: dict[str, Any] = {}

    class Base:
        """Without Gymnasium, there is nothing to inherit."""

        def close(self) -> None:
            """Nothing is held open."""

    @dataclass
    class Box:
        """The bounds and shape of an array, under the names that Gymnasium's Box has."""

        low: float
        high: float
        shape: tuple[int, ...]
        dtype: type[np.float32]

        def sample(self) -> NDArray[np.float32]:
            return np.random.default_rng().uniform(max(self.low, -1), min(self.high, 1), self.shape).astype(self.dtype)


class VectorEnv(Base):
    """Many copies of one body, each driven by a row of actions from -1 to 1.

    A copy whose episode has ended begins another in the next step, which ignores its action.
    """

    metadata = METADATA

    def __init__(
        self,
        body: str | PathLike[str] | Experiment,
        num_envs: int = 64,
        *,
        observe: Literal["sensors", "state"] = "sensors",
        threads: int | None = None,
        **settings: float | str,
    ) -> None:
        if observe not in ("sensors", "state"):
            raise ValueError(f'observe is {observe!r}. Give "sensors" or "state".')
        if isinstance(body, Experiment) and settings:
            raise TypeError("An Experiment has its settings already. Give a body's name or file with these.")
        self.experiment = body if isinstance(body, Experiment) else Experiment(body, **settings)
        self._episodes = Episodes(self.experiment, num_envs, observe == "state", threads)
        self.num_envs = num_envs
        self.observation_names = self._episodes.observation_names
        inputs, outputs = len(self.observation_names), len(self.experiment.motors)
        self.single_observation_space = Box(-np.inf, np.inf, (inputs,), np.float32)
        self.observation_space = Box(-np.inf, np.inf, (num_envs, inputs), np.float32)
        self.single_action_space = Box(-1.0, 1.0, (outputs,), np.float32)
        self.action_space = Box(-1.0, 1.0, (num_envs, outputs), np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Begins an episode in every copy, and returns the observations and an empty dict."""
        if options:
            raise ValueError(f"reset has no options, but was given {list(options)}.")
        return self._episodes.reset(None if seed is None else int(seed) % 2**31)[0], {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[NDArray[np.float32], NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]:
        """Returns the observations, rewards, terminations, truncations and an empty dict."""
        return (*self._episodes.step(actions), {})
