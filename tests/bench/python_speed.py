"""Steps for each second of processor time: the module beside the command, and beside MuJoCo's Python.

    PYTHONPATH=build/python python3 tests/bench/python_speed.py build/zoopraxis [BODY [THREADS]]
"""

import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import mujoco
import numpy as np
import zoopraxis
from numpy.typing import NDArray

program = sys.argv[1]
body = sys.argv[2] if len(sys.argv) > 2 else "agent-3"
threads = int(sys.argv[3]) if len(sys.argv) > 3 else 1
random = np.random.default_rng(1)


def evolve(path: Path) -> float:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    options = "--generations 30 --set rough_generations=0 --set falls=allow"
    command = [program, "evolve", "--body", body, "--out", str(path), "--threads", str(threads), *options.split()]
    subprocess.run(command, check=True, capture_output=True)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    return float(zoopraxis.Run(path).generations["steps"].sum() / seconds)


def evaluate(run: zoopraxis.Run) -> float:
    """The run's own last population, in calls of that size."""
    began = time.process_time()
    steps = sum(run.experiment.evaluate(run.population, seed=i, threads=threads)["steps"].sum() for i in range(30))
    return float(steps / (time.process_time() - began))


def waves(count: int, motors: int, step: float) -> NDArray[np.float32]:
    phases = random.uniform(0, 2 * np.pi, (count, motors))
    return np.array([np.sin(2 * np.pi * tick * step + phases) for tick in range(500)], dtype=np.float32)


def step_vector_env(experiment: zoopraxis.Experiment) -> float:
    env = zoopraxis.VectorEnv(experiment, 1024, threads=threads)
    actions = waves(env.num_envs, len(experiment.motors), experiment.settings["step"])
    began = time.process_time()
    for row in actions:
        env.step(row)
    return len(actions) * env.num_envs / (time.process_time() - began)


def step_mujoco(experiment: zoopraxis.Experiment, mjcf: str, timestep: float) -> float:
    """With no sensors, rewards or resets, all of which would slow it."""
    model = mujoco.MjModel.from_xml_string(re.sub("<sensor>.*</sensor>", "", mjcf, flags=re.S))
    model.opt.timestep = timestep
    step = experiment.settings["step"]
    low, high = model.actuator_ctrlrange.T
    targets = (low + high) / 2 + waves(8, model.nu, step).swapaxes(0, 1) * (high - low) / 2
    began = time.process_time()
    for episode in targets:
        data = mujoco.MjData(model)
        for row in episode:
            data.ctrl[:] = row
            mujoco.mj_step(model, data, round(step / timestep))
    return float(targets.shape[0] * targets.shape[1] / (time.process_time() - began))


with tempfile.TemporaryDirectory() as folder:
    by_command = evolve(Path(folder, "run.zoorun"))
    by_module = evaluate(zoopraxis.Run(Path(folder, "run.zoorun")))
    subprocess.run([program, "convert", body, "--out", f"{folder}/body.xml"], check=True, capture_output=True)
    exported = Path(folder, "body.xml").read_text()
print(f"evaluate: {by_module:,.0f} steps/s, or {by_module / by_command:.0%} of the command's")

usual = zoopraxis.Experiment(body)
ours = step_vector_env(usual)
print(f"VectorEnv: {ours:,.0f} steps/s")
for interval in (usual.settings["step"] / usual.settings["substeps"], 0.0005):
    print(f"  {ours / step_mujoco(usual, exported, interval):.1f} times MuJoCo's, at its timestep of {interval} s")
