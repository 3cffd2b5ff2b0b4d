"""Score genomes, read runs and step many robots at once. docs/python.md is the manual."""

from typing import TYPE_CHECKING

from ._core import Experiment, InputError, Run, __version__, bodies

__all__ = ["Experiment", "InputError", "Run", "VectorEnv", "__version__", "bodies"]

if TYPE_CHECKING:
    from .vector_env import VectorEnv
else:

    def __getattr__(name):
        # Gymnasium is slow to import, so it waits until it is wanted.
        if name != "VectorEnv":
            raise AttributeError(f"module 'zoopraxis' has no attribute {name!r}")
        from .vector_env import VectorEnv

        return VectorEnv
