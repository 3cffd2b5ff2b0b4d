// Debian's Qt has these only for libstdc++'s types. tests/sanitize links this file into each program.

#include <QByteArray>
#include <QMetaType>

std::string QByteArray::toStdString() const
{
    return {constData(), static_cast<size_t>(size())};
}

QByteArray QByteArray::fromStdString(const std::string& text)
{
    return {text.data(), static_cast<qsizetype>(text.size())};
}

// Test data that holds a std::vector registers these conversions, and nothing uses them.

bool QMetaType::registerConverterFunction(const ConverterFunction&, QMetaType, QMetaType)
{
    return false;
}

bool QMetaType::registerMutableViewFunction(const MutableViewFunction&, QMetaType, QMetaType)
{
    return false;
}
