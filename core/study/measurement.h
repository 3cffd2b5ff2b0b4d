#pragma once

#include "core/evolve/run.h"
#include "core/study/study.h"
#include "core/support/progress.h"

namespace zoo {

/// Those that can be read straight off a run.
Measures measuresOf(const Run& run);

/// An audit, an evaluation or the gait of one of a study's finished runs. It is kept in a small file beside
/// the run.
class Measurement {
public:
    static std::vector<Measurement> allOf(const Study& study, const std::filesystem::path& folder, int run);

    const std::string& name() const { return m_name; }
    /// Nothing if its file is missing, damaged, or of other settings.
    std::optional<Measures> stored() const;
    /// Takes and stores it, on the caller's threads. Throws Cancelled.
    void take(const Run& run, const std::stop_token& stop) const;

private:
    std::string m_name;
    std::filesystem::path m_file;
    std::string m_recipe;
    std::optional<Evaluation> m_evaluation;
    int m_auditStarts = 0;
    std::vector<std::string> m_needed; ///< Measures that an older file may lack.
};

} // namespace zoo
