"""The module, as a user calls it. ZOOPRAXIS names the program, and PYTHONPATH holds build/python."""

import _thread
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import unittest
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import zoopraxis
from numpy.testing import assert_allclose, assert_array_equal

SOURCE = Path(__file__).parents[2]


def run_program(*arguments: str | Path) -> Any:
    return json.loads(subprocess.check_output([os.environ["ZOOPRAXIS"], *arguments, "--json"]))


def random_genomes(experiment: zoopraxis.Experiment, count: int) -> Any:
    return np.random.default_rng(1).uniform(-1, 1, (count, experiment.genes))


class ExperimentTest(unittest.TestCase):
    def test_a_score_depends_on_the_genome_and_seed_alone(self) -> None:
        experiment = zoopraxis.Experiment("agent-3", seconds=1)
        genomes = random_genomes(experiment, 37)
        result = experiment.evaluate(genomes)
        self.assertEqual(len(set(result["fitness"])), 37)
        assert_array_equal(experiment.evaluate(genomes[::-1], threads=1)["fitness"][::-1], result["fitness"])
        assert_array_equal(experiment.evaluate(np.asfortranarray(genomes))["fitness"], result["fitness"])
        self.assertTrue((experiment.evaluate(genomes, seed=1)["fitness"] != result["fitness"]).all())
        self.assertEqual(experiment.evaluate(genomes[:0])["fitness"].shape, (0,))

    def test_measures_are_those_that_a_formula_has(self) -> None:
        experiment = zoopraxis.Experiment("agent-3", seconds=1, falls="allow")
        genomes = random_genomes(experiment, 4)
        result = experiment.evaluate(genomes, measures=["energy"])
        assert_array_equal(result["forward"], experiment.evaluate(genomes)["fitness"])
        by_energy = zoopraxis.Experiment("agent-3", seconds=1, falls="allow", fitness="energy")
        assert_array_equal(result["energy"], by_energy.evaluate(genomes)["fitness"])
        self.assertTrue((result["energy"] > 0).all())

    def test_bad_input_raises_an_error_that_names_it(self) -> None:
        experiment = zoopraxis.Experiment("agent-3")
        good = random_genomes(experiment, 2)
        for bad in (good[0], good[:, 1:], good[None], 3):
            self.assertRaisesRegex(ValueError, r"shape \(n, 68\)", experiment.evaluate, bad)
        self.assertRaisesRegex(ValueError, "NaN", experiment.evaluate, good * np.nan)
        self.assertRaises(TypeError, experiment.evaluate, None)
        self.assertRaisesRegex(ValueError, "energy", experiment.evaluate, good, measures=["enrgy"])
        self.assertRaisesRegex(ValueError, "threads", experiment.evaluate, good, threads=0)
        self.assertRaisesRegex(zoopraxis.InputError, "hidden", zoopraxis.Experiment, "agent-3", hiden=3)
        self.assertRaisesRegex(zoopraxis.InputError, "brain", zoopraxis.Experiment, "agent-3", evolve_body="size")
        self.assertRaises(zoopraxis.InputError, zoopraxis.Run, "nowhere.zoorun")
        self.assertTrue(np.isfinite(experiment.evaluate(good * 3e38)["fitness"]).all())

    def test_other_threads_run_and_ctrl_c_stops_it(self) -> None:
        experiment = zoopraxis.Experiment("agent-3", seconds=3600, falls="allow")
        signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job ignores Ctrl+C.
        with self.assertRaises(KeyboardInterrupt):  # Otherwise this takes hours.
            threading.Timer(0.2, _thread.interrupt_main).start()
            experiment.evaluate(random_genomes(experiment, 10_000))

    def test_a_saved_genome_is_a_run_like_any_other(self) -> None:
        example = zoopraxis.Run("example:agent-3")
        self.assertEqual(example.generations["best_fitness"][-1], example.fitness)
        self.assertEqual(example.champions.shape, (len(example.generations["mean"]), example.experiment.genes))
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "mine.zoorun")
            typical = example.experiment.save(example.champion, path)
            assert_allclose(typical, example.fitness, rtol=0.05)
            self.assertRaisesRegex(ValueError, "exists", example.experiment.save, example.champion, path)
            saved = zoopraxis.Run(path)
            assert_array_equal(saved.champion, example.champion)
            trace = saved.experiment.trace(saved.champion)
            assert_allclose(trace["score"][-1], run_program("replay", path)["fitness"], rtol=1e-6)


class VectorEnvTest(unittest.TestCase):
    def test_a_brain_in_numpy_scores_as_evaluate_does(self) -> None:
        experiment = zoopraxis.Experiment("agent-3", preset="paper", seconds=0.6)
        genomes = random_genomes(experiment, 20).astype(np.float32)
        into_hidden, into_motors = genomes[:, :36].reshape(20, 3, 12), genomes[:, 36:].reshape(20, 8, 4)
        env = zoopraxis.VectorEnv(experiment, 20)
        observations, _ = env.reset()
        bias, hidden, total = np.ones((20, 1)), np.zeros((20, 3)), np.zeros(20)
        for _step in range(30):
            hidden = np.tanh(np.einsum("nij,nj->ni", into_hidden, np.hstack([bias, observations, hidden])) / 2)
            actions = np.tanh(np.einsum("nij,nj->ni", into_motors, np.hstack([bias, hidden])) / 2)
            observations, rewards, _, truncated, _ = env.step(actions)
            total += rewards
        self.assertTrue(truncated.all() and total.std() > 0.01)
        assert_allclose(total, experiment.evaluate(genomes)["fitness"], atol=1e-3)

    def test_an_episode_that_has_ended_begins_again_in_the_next_step(self) -> None:
        env = zoopraxis.VectorEnv("biped", 5, observe="state", preset="paper", falls="end")
        first, _ = env.reset()
        self.assertEqual(first.shape, (5, len(env.observation_names)))
        actions = np.ones(env.action_space.shape)
        while not env.step(actions)[2].all():
            pass
        observations, rewards, terminated, truncated, _ = env.step(actions)
        assert_array_equal(observations, first)
        self.assertFalse(rewards.any() or terminated.any() or truncated.any())

    def test_a_seed_gives_the_same_steps_on_any_number_of_threads(self) -> None:
        def after_steps(count: int, threads: int, seed: int) -> Any:
            env = zoopraxis.VectorEnv("agent-3", count, threads=threads, seconds=0.2)
            env.reset(seed=seed)
            return [env.step(np.full((count, 8), 0.5))[0][:3] for _ in range(25)]

        assert_array_equal(after_steps(40, 2, 7), after_steps(3, 1, 7))
        self.assertFalse(np.array_equal(after_steps(3, 1, 7), after_steps(3, 1, 8)))

    def test_bad_actions_raise_errors(self) -> None:
        env = zoopraxis.VectorEnv("agent-3", 4)
        self.assertRaisesRegex(ValueError, r"\(4, 8\), not \(8, 4\)", env.step, np.zeros((8, 4)))
        self.assertRaisesRegex(ValueError, "NaN", env.step, np.full((4, 8), np.nan))
        self.assertRaisesRegex(ValueError, "num_envs", zoopraxis.VectorEnv, "agent-3", 0)

    @unittest.skipUnless(find_spec("gymnasium"), "Gymnasium is not installed")
    def test_gymnasiums_wrappers_take_it(self) -> None:
        from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

        env = RecordEpisodeStatistics(NormalizeObservation(zoopraxis.VectorEnv("agent-3", 4, seconds=0.2)))
        env.reset(seed=1)
        infos = [env.step(env.action_space.sample())[4] for _ in range(21)]
        assert_array_equal(infos[-1]["episode"]["l"], 10)
        env.close()


class ExamplesTest(unittest.TestCase):
    def metres_walked(self, script: str, *arguments: Path) -> float:
        output = subprocess.check_output([sys.executable, SOURCE / "app/python/examples" / script, *arguments])
        return float(output.split()[-2])

    def test_sine_waves_learn_to_walk(self) -> None:
        self.assertGreater(self.metres_walked("numpy_controller.py"), 2)

    @unittest.skipUnless(find_spec("cma"), "pycma is not installed")
    def test_pycma_learns_to_walk(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            self.assertGreater(self.metres_walked("evolve_with_pycma.py", Path(folder, "cma.zoorun")), 2)


if __name__ == "__main__":
    unittest.main()
