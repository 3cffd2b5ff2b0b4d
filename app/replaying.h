#pragma once

#include "app/command_line.h"
#include "core/evolve/run.h"
#include "core/trial/recording.h"

namespace zoo {

/// A champion of a run, and the trial to put it through.
struct Replay {
    Run run;
    int generation = 0;
    Champion champion;
    Scenario scenario;
    std::string changes;  ///< To its world, for captions: " with friction=0.5". Usually empty.
    std::string standIn;  ///< Names the elite or the ancestor that takes the champion's place, if one does.
    Settings ownSettings; ///< Before any changes. Its stored scores are under these.
    /// A foreign run need not, nor a shipped one, which another system may have made.
    bool mustMatchItsScore = true;

    /// "champion at generation 40", or "elite of cell 12".
    std::string describeSubject() const;
    /// Says on stderr if an undisturbed trial does not give its stored score.
    std::shared_ptr<const Recording> record() const;
};

/// The options of every command that replays a champion.
struct ReplayOptions {
    std::string run;
    std::optional<int> generation;
    std::optional<int> cell;
    std::optional<int> ancestor;
    std::optional<std::string> cuts;
    std::optional<std::string> damage;
    std::vector<std::string> shoves;
    std::optional<std::string> start;
    std::map<std::string, std::optional<std::string>> startOptions; ///< The tasks' own.
    std::optional<std::string> stage;
    std::optional<std::string> puzzle;
    std::optional<double> seconds;
    std::optional<int> seed;
    std::vector<std::string> assignments;

    /// The run, and `--generation`, `--cell` or `--ancestor`.
    void declareChampion(Command& command);
    /// Those, and `--set`.
    void declareWorld(Command& command);
    /// Those, and `--start`, `--seconds` and `--seed`.
    void declareUncut(Command& command);
    /// Those, `--cut`, `--damage` and `--shove`.
    void declare(Command& command);
    Replay load() const;
    bool chooseATrial() const;
};

/// The "KEY=VALUE" of a `--set`.
Assignment parseAssignment(const std::string& text);

void addValues(Json& json, const Report& report);
/// Lists on stderr whatever importing a body dropped or assumed.
void printImportNotes(const Body& body);
/// Loads a run, and says on stderr if other arithmetic made it.
Run loadRunWithNote(const std::string& name);

} // namespace zoo
