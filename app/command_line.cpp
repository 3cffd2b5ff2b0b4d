#include "app/command_line.h"

#include "core/support/input_error.h"
#include "core/support/text.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

constexpr int kFailure = 1;
constexpr int kBadInput = 2;

void convert(const std::string& /*name*/, const std::string& text, std::string& value)
{
    value = text;
}

// CLI11's own conversions follow the locale, and read 010 as 8.
void convert(const std::string& name, const std::string& text, double& value)
{
    const std::optional<double> number = parseNumber(text);
    if (!number)
        throw InputError(name, fmt::format("\"{}\" is not a number", text), "Give one such as 2 or 0.5.");
    value = *number;
}

void convert(const std::string& name, const std::string& text, int& value)
{
    const std::optional<double> number = parseNumber(text);
    if (!number || *number < 0 || *number > std::numeric_limits<int>::max() || *number != std::floor(*number))
        throw InputError(name, fmt::format("is \"{}\"", text), "Give a whole number from 0 to 2147483647.");
    value = static_cast<int>(*number);
}

template <class Value>
void convert(const std::string& name, const std::string& text, std::optional<Value>& value)
{
    convert(name, text, value.emplace());
}

/// A first argument that is no file, and looks like no file's name, was meant as a command.
void refuseUnknownCommand(const CLI::App& app, const std::string& word)
{
    std::vector<std::string> commands;
    for (const CLI::App* command : app.get_subcommands({}))
        commands.push_back(command->get_name());
    const bool plainWord = word.find_first_of("-./:") == std::string::npos && !word.empty();
    if (plainWord && std::ranges::count(commands, lowerCase(word)) == 0 && !std::filesystem::exists(word))
        throw InputError(word, "is neither a command nor a file", suggestName(word, commands));
}

/// Not even --force lets a command replace a file that it reads.
void refuseToReplaceInput(const CLI::App& command)
{
    std::error_code missing;
    for (const CLI::Option* output :
         {command.get_option_no_throw("--out"), command.get_option_no_throw("--slurm")}) {
        if (!output || output->results().empty() ||
            !std::filesystem::is_regular_file(output->results().back(), missing))
            continue;
        for (const CLI::Option* input : command.get_options())
            for (const std::string& name : input->results())
                if (input != output && std::filesystem::equivalent(name, output->results().back(), missing))
                    throw InputError(name, "is this command's input, so it cannot be its output too",
                                     "Give " + output->get_name() + " another name.");
    }
}

} // namespace

Command Command::subcommand(const std::string& name, const std::string& summary, const std::string& example)
{
    return Command(
        *m_app.add_subcommand(name, summary)->footer("Example: zoopraxis " + name + " " + example));
}

void Command::required(const std::string& name, std::string& value, const std::string& help)
{
    m_app.add_option(name, value, help)->required()->type_name("");
}

template <class Value>
void Command::option(const std::string& name, Value& value, const std::string& placeholder,
                     const std::string& help)
{
    if constexpr (std::is_same_v<Value, std::vector<std::string>>) {
        m_app.add_option(name, value, help)
            ->allow_extra_args(!name.starts_with('-'))
            ->option_text(placeholder);
    } else {
        const auto take = [name, &value](const std::string& text) { convert(name, text, value); };
        m_app.add_option_function<std::string>(name, take, help)->type_name(placeholder);
    }
}

template void Command::option(const std::string&, int&, const std::string&, const std::string&);
template void Command::option(const std::string&, double&, const std::string&, const std::string&);
template void Command::option(const std::string&, std::string&, const std::string&, const std::string&);
template void Command::option(const std::string&, std::optional<int>&, const std::string&,
                              const std::string&);
template void Command::option(const std::string&, std::optional<double>&, const std::string&,
                              const std::string&);
template void Command::option(const std::string&, std::optional<std::string>&, const std::string&,
                              const std::string&);
template void Command::option(const std::string&, std::vector<std::string>&, const std::string&,
                              const std::string&);

void Command::choice(const std::string& name, std::string& value, const std::vector<std::string>& choices,
                     const std::string& help)
{
    const auto take = [name, &value, choices](const std::string& text) {
        value = lowerCase(text);
        if (std::ranges::count(choices, value) == 0)
            throw InputError(name, fmt::format("\"{}\" is unknown", text), suggestName(text, choices));
    };
    m_app
        .add_option_function<std::string>(name, take,
                                          value.empty() ? help : fmt::format("{} (default: {})", help, value))
        ->type_name(fmt::format("{}", fmt::join(choices, "|")))
        ->required(value.empty());
}

void Command::flag(const std::string& name, bool& value, const std::string& help)
{
    m_app.add_flag(name, value, help);
}

void Command::output(Output& output, const std::string& help)
{
    optionalOutput(output, help);
    m_app.get_option("--out")->required();
}

void Command::optionalOutput(Output& output, const std::string& help)
{
    m_app.add_option("--out", output.path, help)->type_name("FILE");
    flag("--force", output.force, "Replace the file if it exists");
}

void Command::action(std::function<void()> run)
{
    m_app.callback([&command = m_app, run = std::move(run)] {
        refuseToReplaceInput(command);
        run();
    });
}

int runCommandLine(int argc, char** argv, const std::function<void(Command&)>& declare,
                   const std::function<int(const std::string&)>& otherwise)
{
    CLI::App app("Zoopraxis: watch gaits evolve, replay them and take them apart.\n"
                 "With no command, it opens the window. The commands need no display.",
                 "zoopraxis");
    app.ignore_case()->require_subcommand(0, 1)->set_version_flag("--version",
                                                                  "Zoopraxis " ZOOPRAXIS_VERSION);
    app.allow_windows_style_options(false); // A word that begins with a slash is a path on every system.
    app.get_formatter()->column_width(34);
    Command program(app);
    declare(program);
    app.footer("See a command's options with: zoopraxis COMMAND --help\n"
               "The exit status is 0 for success, 2 for bad input and 1 for other failures.");
    std::string file;
    app.add_option("FILE", file, "A run, body, experiment, puzzle, study or lesson to open in the window")
        ->type_name("");
    try {
        if (argc == 2 && sameName(argv[1], "help"))
            throw CLI::CallForHelp();
        if (argc > 1)
            refuseUnknownCommand(app, argv[1]);
        app.parse(argc, argv);
        return app.get_subcommands().empty() ? otherwise(file) : 0;
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : kBadInput;
    } catch (const std::exception& error) {
        fmt::print(stderr, "zoopraxis: {}\n", error.what());
        return dynamic_cast<const InputError*>(&error) ? kBadInput : kFailure;
    }
}

void printResult(bool asJson, const Json& json, const std::string& text)
{
    fmt::print("{}\n", asJson ? json.dump(2, ' ', false, Json::error_handler_t::replace) : text);
    if (std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category(), "the result could not be written");
}

} // namespace zoo
