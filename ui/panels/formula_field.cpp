#include "ui/panels/formula_field.h"

#include "core/support/input_error.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QLineEdit>

namespace zoo {

FormulaField::FormulaField(const Setting& setting, QWidget* parent)
    : QWidget(parent), m_setting(setting), m_line(new QLineEdit), m_problem(plainLabel())
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    layout->addWidget(m_line);
    layout->addWidget(m_problem);
    m_line->setMinimumWidth(18 * fontMetrics().height());
    m_line->setToolTip(literalTip(toQt(setting.help)));
    m_problem->setWordWrap(true);
    m_problem->setStyleSheet("color: #d5432f");
    m_problem->hide();
    setFocusProxy(m_line);
    connect(m_line, &QLineEdit::textChanged, this, &FormulaField::check);
    connect(m_line, &QLineEdit::editingFinished, this, &FormulaField::enter);
}

void FormulaField::showFormula(const QString& formula)
{
    if (std::exchange(m_inForce, formula) != formula)
        m_line->setText(formula);
}

bool FormulaField::isWrong() const
{
    return !m_problem->isHidden();
}

void FormulaField::finish()
{
    enter();
    m_line->setText(m_inForce);
}

void FormulaField::check()
{
    try {
        Settings tried;
        m_setting.assign(tried, m_line->text().toStdString(), m_setting.key);
        m_problem->hide();
    } catch (const InputError& error) {
        m_problem->setText("Not applied" + QString(error.what()).mid(std::ssize(m_setting.key)));
        m_problem->show();
    }
}

void FormulaField::enter()
{
    if (!isWrong() && m_line->text() != m_inForce)
        emit entered(m_line->text());
}

} // namespace zoo
