#pragma once

#include "core/study/study.h"

#include <QString>

namespace zoo::testing {

constexpr const char* kStagedStudy = R"(format = 1
runs = 2
settings = { population = 8, generations = 2, steps = 30 }

[[stage]]
name = "first"
vary = { body = ["agent-3", "agent-6"] }
audit = 1

[[stage]]
name = "second"
from = "first"
settings = { friction = 0.5 }
evaluation = [{ name = "again", trials = 2, ode_sample = 1 }]

[[analysis]]
kind = "compare"
measure = ["first.best_fitness", "second.best_fitness"]
paired = true

[[analysis]]
kind = "correlate"
measure = "again"
against = "first.best_fitness"
)";

/// Two bodies in two stages, with `old` replaced in its text.
inline Study stagedStudy(const QString& old = {}, const QString& replacement = {})
{
    QString text = kStagedStudy;
    return parseStudy({(old.isEmpty() ? text : text.replace(old, replacement)).toStdString()}, "s.toml");
}

} // namespace zoo::testing
