#pragma once

#include "core/study/study.h"

namespace zoo {

/// A condition in the making.
struct ConditionDraft {
    ExperimentRequest request;
    std::vector<std::string> words; ///< Of its label.
    std::map<std::string, std::string> factors;
    std::optional<int> origin;

    void distinguish(const std::string& key, const std::string& value, const std::string& word)
    {
        factors[key] = value;
        words.push_back(word);
    }
};

/// Puts a study file's settings and bodies into drafts. Each body is loaded once, and kept in the study's
/// text.
class DraftFiller {
public:
    /// Bodies that the text does not hold yet are looked for from `folder`.
    DraftFiller(StudyText& text, std::filesystem::path folder) : m_text(text), m_folder(std::move(folder)) {}

    void assign(ConditionDraft& draft, const std::string& key, const TomlValue& value);
    void assignAll(ConditionDraft& draft, const TomlValue& table, std::string_view except = {});

    Defaults defaults() const { return m_text.defaults; }
    /// Whether idle and rival settings are refused. A folder from before such checks must open as it always
    /// did.
    bool isStrict() const { return m_text.defaults == Defaults::Present; }

private:
    std::shared_ptr<const Body> bodyNamed(const TomlValue& name);

    StudyText& m_text;
    std::filesystem::path m_folder;
    std::map<std::string, std::shared_ptr<const Body>> m_bodies;
};

} // namespace zoo
