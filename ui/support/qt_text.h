#pragma once

#include <QStringList>

#include <string_view>

namespace zoo {

inline QString toQt(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), static_cast<qsizetype>(utf8.size()));
}

inline QStringList toQtList(const std::vector<std::string>& texts)
{
    QStringList list;
    std::ranges::transform(texts, std::back_inserter(list), toQt);
    return list;
}

/// For tooltips, which would otherwise take a user's text for HTML if it looked like any.
inline QString literalTip(const QString& text)
{
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// For menus and buttons, where & marks a shortcut.
inline QString literalLabel(QString text)
{
    return text.replace('&', "&&");
}

} // namespace zoo
