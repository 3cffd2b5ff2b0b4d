#pragma once

#include "ui/state/lab.h"

#include <QWidget>

class QDialog;

namespace zoo {

/// The settings of the next run, with a field made from each declaration. The advanced ones are in a dialog.
class SettingsForm : public QWidget {
    Q_OBJECT
public:
    explicit SettingsForm(Lab& lab, QWidget* parent = nullptr);

private:
    bool applies(const Setting& setting) const
    {
        return setting.defaults.contains(m_lab.draft().settings.task);
    }
    QWidget* makeField(const Setting& setting);
    QDialog* makeAdvancedDialog();
    void change(const Setting& setting, const QString& text);

    Lab& m_lab;
};

} // namespace zoo
