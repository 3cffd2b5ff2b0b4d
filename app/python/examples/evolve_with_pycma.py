"""Evolves a gait for the spider with pycma, and saves it as a run for the window.

    python3 evolve_with_pycma.py spider.zoorun && zoopraxis spider.zoorun
"""

import sys

import cma
import zoopraxis

experiment = zoopraxis.Experiment("agent-3", seconds=5)
mean, deviations = experiment.first_guesses()[0]
search = cma.CMAEvolutionStrategy(mean, 1, {"CMA_stds": deviations, "popsize": 64, "seed": 1, "verbose": -9})

for generation in range(60):
    genomes = search.ask()
    result = experiment.evaluate(genomes, seed=generation)  # A new start in each generation.
    search.tell(genomes, list(-result["training_fitness"]))  # pycma minimises.
    if generation % 10 == 0:
        print(f"Generation {generation}: {result['forward'].max():.2f} m at best, and {result['fell'].mean():.0%} fell")

typical = experiment.save(search.result.xfavorite, sys.argv[1])
print(f"It typically walks {typical:.2f} m")
