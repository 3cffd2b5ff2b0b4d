#pragma once

#include "core/trial/settings.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace zoo {

/// A line to type a formula in, and under it whatever is wrong with what has been typed. It gives out only a
/// whole entry, since the first half of a mistyped formula is often a valid one.
class FormulaField : public QWidget {
    Q_OBJECT
public:
    explicit FormulaField(const Setting& setting, QWidget* parent = nullptr);

    /// The formula that is in force. What is being typed stays, unless this is another one.
    void showFormula(const QString& formula);
    bool isWrong() const;
    /// Gives out what has been typed, or drops it if it is wrong.
    void finish();

signals:
    void entered(const QString& formula);

private:
    void check();
    void enter();

    const Setting& m_setting;
    QString m_inForce;
    QLineEdit* m_line;
    QLabel* m_problem;
};

} // namespace zoo
