#pragma once

#include <QDoubleSpinBox>
#include <QKeyEvent>

namespace zoo {

/// Shows 0.02, not 0.020000, and takes a decimal comma as a point. A number beyond its range becomes the
/// nearer limit, where Qt would drop the last digit.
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
        return limitFor(text) ? QValidator::Intermediate : QDoubleSpinBox::validate(text, position);
    }

    void fixup(QString& text) const override
    {
        if (const std::optional<double> limit = limitFor(text))
            text = prefix() + textFromValue(*limit) + suffix();
    }

protected:
    /// Enter hands the keyboard back, so that digits cut sensors again.
    void keyPressEvent(QKeyEvent* event) override
    {
        QDoubleSpinBox::keyPressEvent(event);
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            clearFocus();
    }

private:
    /// The limit that this text is beyond, if it is.
    std::optional<double> limitFor(QString text) const
    {
        bool isNumber = false;
        const double typed = text.remove(prefix()).remove(suffix()).toDouble(&isNumber);
        return isNumber && (typed < minimum() || typed > maximum())
                   ? std::optional(std::clamp(typed, minimum(), maximum()))
                   : std::nullopt;
    }
};

} // namespace zoo
