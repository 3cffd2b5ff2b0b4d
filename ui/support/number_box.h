#pragma once

#include <QDoubleSpinBox>
#include <QKeyEvent>

namespace zoo {

/// Shows 0.02, not 0.020000, and takes a decimal comma as a point.
class NumberBox : public QDoubleSpinBox {
public:
    QString textFromValue(double value) const override
    {
        return QString::number(value, 'f', QLocale::FloatingPointShortest);
    }

    QValidator::State validate(QString& text, int& position) const override
    {
        if (decimals() > 0)
            text.replace(',', '.');
        return QDoubleSpinBox::validate(text, position);
    }

protected:
    /// Enter hands the keyboard back, so that digits cut sensors again.
    void keyPressEvent(QKeyEvent* event) override
    {
        QDoubleSpinBox::keyPressEvent(event);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            clearFocus();
    }
};

} // namespace zoo
