#include "core/store/documents.h"

#include "core/body/body_file.h"
#include "core/store/run_reader.h"
#include "core/support/files.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fstream>

namespace zoo {

DocumentKind documentKind(const std::string& name)
{
    if (isExample(name) || sameName(std::filesystem::path(name).extension().string(), ".zoorun"))
        return DocumentKind::Run;
    if (std::ranges::count(shippedBodyNames(), lowerCase(name)) > 0)
        return DocumentKind::Body;

    requireReadable(name);
    constexpr std::string_view kSqliteMark = "SQLite format 3";
    std::string head(kSqliteMark.size(), ' ');
    std::ifstream(name, std::ios::binary).read(head.data(), std::ssize(head));
    if (head == kSqliteMark)
        return DocumentKind::Run;
    const TomlValue document = TomlValue::parse(readTextFile(name), name);
    return document.find("part") || document.find("name") ? DocumentKind::Body : DocumentKind::Experiment;
}

Experiment ExperimentRequest::resolve() const
{
    const Settings settings = resolveSettings(assignments, body ? taskFor(*body) : "walk");
    return {!body && settings.isBlock() ? loadBody("quadruped") : body, settings};
}

ExperimentRequest loadExperiment(const std::filesystem::path& path)
{
    constexpr int kExperimentFormat = 1;
    if (const DocumentKind kind = documentKind(path.string()); kind != DocumentKind::Experiment)
        throw InputError(
            path.string(),
            kind == DocumentKind::Body ? "is a body, not an experiment" : "is a run, not an experiment",
            kind == DocumentKind::Body ? "Give it after --body." : "Continue it with: zoopraxis resume");
    const TomlValue document = TomlValue::parse(readTextFile(path), path.string());
    document.requireFormat(kExperimentFormat);
    std::vector<std::string> known = {"format", "body", "preset"};
    for (const Setting& setting : settingDeclarations())
        known.push_back(setting.key);
    document.allowOnly(known);

    ExperimentRequest experiment;
    for (const std::string& key : document.keys())
        if (const TomlValue value = *document.find(key); !sameName(key, "format") && !sameName(key, "body"))
            experiment.assignments.push_back({key, value.spelling(), value.where()});
    if (const auto body = document.find("body")) {
        try {
            experiment.body = loadBody(body->text(), path.parent_path());
        } catch (const InputError& error) {
            body->fail("cannot be loaded", error.what());
        }
    }
    return experiment;
}

} // namespace zoo
