#pragma once

#include "ui/editor/body_document.h"

#include <QPlainTextEdit>

namespace zoo {

/// The body's TOML, with any faulty line marked.
class SourceEdit : public QPlainTextEdit {
    Q_OBJECT
public:
    explicit SourceEdit(BodyDocument& document, QWidget* parent = nullptr);

private:
    void showText();

    BodyDocument& m_document;
};

} // namespace zoo
