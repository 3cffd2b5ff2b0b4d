#pragma once

#include "core/support/files.h"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace zoo {

using Json = nlohmann::ordered_json;

/// A file that a command writes.
struct Output {
    std::string path;
    bool force = false;

    Overwrite overwrite() const { return force ? Overwrite::Yes : Overwrite::No; }
};

/// Declares one command's arguments. It keeps CLI11, which is slow to compile, out of the commands' files.
/// A name without dashes is positional. A value that is not optional, or a list, must outlive the parsing.
class Command {
public:
    explicit Command(CLI::App& app) : m_app(app) {}

    Command subcommand(const std::string& name, const std::string& summary, const std::string& example);

    void required(const std::string& name, std::string& value, const std::string& help);
    /// Also for int, double, std::optional of those or of text, and lists of text.
    template <class Value>
    void option(const std::string& name, Value& value, const std::string& placeholder,
                const std::string& help);
    /// Any letter case is accepted. It is required if `value` is empty.
    void choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                const std::string& help);
    void flag(const std::string& name, bool& value, const std::string& help);
    /// `--out` and `--force`.
    void output(Output& output, const std::string& help);
    void optionalOutput(Output& output, const std::string& help);
    void json(bool& wanted) { flag("--json", wanted, "Print the result as JSON"); }

    void action(std::function<void()> run);

private:
    CLI::App& m_app;
};

/// Parses the arguments and runs the command that they name, or else `otherwise`. Returns the exit status.
int runCommandLine(int argc, char** argv, const std::function<void(Command&)>& declare,
                   const std::function<int(const std::string& file)>& otherwise);

/// Prints a command's result on stdout: the JSON if it was asked for, or else the text.
void printResult(bool asJson, const Json& json, const std::string& text);

} // namespace zoo
