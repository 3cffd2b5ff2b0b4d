#pragma once

#include "core/study/condition_draft.h"

namespace zoo {

/// One of a study file's `[[evaluation]]` tables, for runs that were evolved as `evolved`.
Evaluation readEvaluation(const TomlValue& table, const Experiment& evolved, DraftFiller& filler);

} // namespace zoo
