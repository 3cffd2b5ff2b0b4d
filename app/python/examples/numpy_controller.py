"""Drives 256 spiders at once with sine waves, and keeps the waves that go furthest."""

import numpy as np
import zoopraxis

env = zoopraxis.VectorEnv("agent-3", num_envs=256, seconds=5)
step, steps = env.experiment.settings["step"], env.experiment.settings["steps"]
random = np.random.default_rng(1)
phases = random.uniform(0, 2 * np.pi, env.action_space.shape)  # For each spider and motor.

for generation in range(8):
    env.reset(seed=generation)
    distances = np.zeros(env.num_envs)
    walking = np.ones(env.num_envs, dtype=bool)
    for tick in range(steps):
        actions = np.sin(2 * np.pi * tick * step + phases)
        observations, rewards, terminated, truncated, _ = env.step(actions)
        distances += rewards * walking
        walking &= ~(terminated | truncated)
    best = phases[np.argsort(distances)[-8:]]
    phases = random.choice(best, env.num_envs) + random.normal(0, 0.3, phases.shape)

print(f"The best walks {distances.max():.2f} m")
