#pragma once

#include "ui/state/draft.h"
#include "ui/state/messages.h"

#include <QWidget>

class QDialog;

namespace zoo {

/// The settings of the next run, with a field made from each declaration. All but the goal and the search are
/// in a dialog.
class SettingsForm : public QWidget {
    Q_OBJECT
public:
    SettingsForm(Draft& draft, Messages& messages, QWidget* parent = nullptr);

private:
    bool applies(const Setting& setting) const
    {
        return setting.appliesTo(m_draft.settings().task) && !m_draft.experiment().whyIdle(setting.key);
    }
    QWidget* makeField(const Setting& setting);
    QWidget* makeChoice(const Setting& setting);
    QDialog* makeAdvancedDialog();
    void change(const Setting& setting, const QString& text);

    Draft& m_draft;
    Messages& m_messages;
    std::string m_engineNote; ///< As it was last given.
};

} // namespace zoo
