#include "ui/export/report.h"
#include "app/commands/commands.h"
#include "app/terminal.h"
#include "core/study/result_tables.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "ui/support/application.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct ReportOptions {
    std::string study;
    std::optional<std::string> folder;
    std::optional<std::string> width;
    bool untitled = false;
    bool png = false;
    bool json = false;
};

void reportStudy(const ReportOptions& options)
{
    constexpr size_t kMostListed = 10;
    const bool stored =
        !hasPlan(options.study) && std::ranges::count(storedStudyNames(), lowerCase(options.study)) > 0;
    if (stored && !options.folder)
        throw InputError(options.study, "its results are stored in the program, so its report needs a folder",
                         "Add --out DIR.");
    if (!stored && !std::filesystem::is_directory(options.study))
        throw InputError(options.study, "is not a folder",
                         fmt::format("Name the folder of a study's runs, or one of: {}",
                                     fmt::join(storedStudyNames(), ", ")));
    Paper paper;
    if (options.width)
        paper.setMillimetres(*options.width, "--width");
    if (options.untitled)
        paper.title = "";
    std::vector<std::string> formats = {".pdf"};
    if (options.png)
        formats.emplace_back(".png");
    const StudyResults results =
        stored ? loadStoredResults(lowerCase(options.study)) : collectResults(options.study);
    const std::filesystem::path folder = options.folder.value_or(options.study);
    {
        const auto qt = Application::headless();
        ProgressBar bar;
        writeReport(results, folder, paper, formats, bar.following("drawing"));
    }

    const std::vector<std::string> problems = results.problems();
    const std::string page = (folder / "report.html").string();
    std::string text = fmt::format("Wrote {}, its tables and its figures, from {} of {} runs.", page,
                                   results.finishedCount(), results.study.runCount());
    if (results.finishedCount() > 0)
        text += "\n" + describeSoundness(results);
    for (const std::string& problem : std::span(problems).first(std::min(problems.size(), kMostListed)))
        text += "\n  " + problem;
    if (problems.size() > kMostListed)
        text += fmt::format("\n  The report names {} more.", problems.size() - kMostListed);
    printResult(options.json,
                {{"out", page},
                 {"runs", results.study.runCount()},
                 {"finished", results.finishedCount()},
                 {"problems", problems}},
                text);
}

} // namespace

void addReportCommand(Command& program)
{
    auto options = std::make_shared<ReportOptions>();
    Command command =
        program.subcommand("report", "Write a study's tables, figures and HTML report", "morphology-runs");
    command.required(
        "DIR", options->study,
        "A study's folder, or a stored study: morphology, morphology-default, ground or block-desk");
    command.option("--out", options->folder, "DIR",
                   "Where to write them, in place of any earlier ones (default: the study's folder)");
    command.option("--width", options->width, "85mm", "Of the figures in print (default: 180mm)");
    command.flag("--no-title", options->untitled, "Leave the headings out of the figures");
    command.flag("--png", options->png, "Write each figure as PNG too");
    command.json(options->json);
    command.action([options] { reportStudy(*options); });
}

} // namespace zoo
