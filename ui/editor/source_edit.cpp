#include "ui/editor/source_edit.h"

#include "ui/support/theme.h"

#include <QTextBlock>

namespace zoo {

SourceEdit::SourceEdit(BodyDocument& document, QWidget* parent) : QPlainTextEdit(parent), m_document(document)
{
    setObjectName("body text");
    setAccessibleName("The body's text");
    setToolTip("The body's file. It is checked and tried as you type");
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setLineWrapMode(QPlainTextEdit::NoWrap);
    setTabChangesFocus(true);
    connect(this, &QPlainTextEdit::textChanged, this,
            [this] { m_document.edit("typing", toPlainText(), true); });
    connect(&document, &BodyDocument::changed, this, &SourceEdit::showText);
}

void SourceEdit::showText()
{
    const QSignalBlocker notTyped(this);
    const bool typed = toPlainText() == m_document.text();
    if (!typed)
        setPlainText(m_document.text());
    QTextEdit::ExtraSelection faulty{
        QTextCursor(document()->findBlockByNumber(std::max(0, m_document.errorLine() - 1)))};
    faulty.format.setBackground(withAlpha(kCutColour, 0.25));
    faulty.format.setProperty(QTextFormat::FullWidthSelection, true);
    setExtraSelections(m_document.error().isEmpty() ? QList<QTextEdit::ExtraSelection>() : QList{faulty});
    if (!typed && !m_document.error().isEmpty())
        setTextCursor(faulty.cursor);
}

} // namespace zoo
