#include "core/study/condition_draft.h"

#include "core/body/body_file.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

namespace zoo {

std::shared_ptr<const Body> DraftFiller::bodyNamed(const TomlValue& name)
{
    std::shared_ptr<const Body>& body = m_bodies[name.text()];
    std::string& source = m_text.bodies[name.text()];
    try {
        if (!body)
            body = source.empty() ? loadBody(name.text(), m_folder) : parseBody(source, name.text());
    } catch (const InputError& error) {
        name.fail("cannot be loaded", error.what());
    }
    source = body->source;
    return body;
}

void DraftFiller::assign(ConditionDraft& draft, const std::string& key, const TomlValue& value)
{
    if (sameName(key, "seed"))
        value.fail("is chosen by the study", "Set runs, and first_seed, at the top of the file.");
    if (sameName(key, "runs"))
        value.fail("is not a setting", "Move it to the top of the file, above any [table].");
    if (sameName(key, "body"))
        draft.request.body = bodyNamed(value);
    else
        draft.request.assignments.push_back({key, value.spelling(), value.where()});
}

void DraftFiller::assignAll(ConditionDraft& draft, const TomlValue& table, std::string_view except)
{
    std::vector<Assignment>& all = draft.request.assignments;
    const auto before = std::ssize(all);
    for (const std::string& key : table.keys())
        if (!sameName(key, except))
            assign(draft, key, table.require(key, ""));
    if (isStrict())
        refuseRivals({all.begin() + before, all.end()});
}

} // namespace zoo
