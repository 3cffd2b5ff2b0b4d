#pragma once

#include "core/support/input_error.h"
#include "tests/support/arithmetic.h"

#include <QTest>

#include <functional>
#include <random>

namespace zoo::testing {

using TestMain = std::function<int(int argc, char** argv)>;
bool registerTest(const char* sourceFile, TestMain run);

/// The message of the InputError that `action` throws, or a note that it threw none.
template <class Action>
QString inputErrorOf(const Action& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(no InputError was thrown)";
}

/// Qt's own check is missing where Qt's exceptions are off, as under libc++.
template <class Error, class Action>
bool throws(const Action& action)
{
    try {
        action();
    } catch (const Error&) {
        return true;
    }
    return false;
}

} // namespace zoo::testing

/// Makes the class in NAME_test.cpp run as `FOLDER_tests NAME [Qt Test's arguments]`, in this kind of
/// application.
#define ZOO_TEST_IN(Application, Class)                                                                      \
    static const bool registered##Class = zoo::testing::registerTest(__FILE__, [](int argc, char** argv) {   \
        const Application application(argc, argv);                                                           \
        Class test;                                                                                          \
        return QTest::qExec(&test, argc, argv);                                                              \
    });
#define ZOO_TEST(Class) ZOO_TEST_IN(QCoreApplication, Class)

#ifdef Q_OS_WIN
#define SKIP_ON_WINDOWS(reason) QSKIP(reason)
#else
#define SKIP_ON_WINDOWS(reason)
#endif

#define VERIFY_NEAR(actual, expected, tolerance)                                                             \
    QVERIFY2(                                                                                                \
        std::abs((actual) - (expected)) <= (tolerance),                                                      \
        qPrintable(                                                                                          \
            QString("%1 is not near %2").arg(double(actual), 0, 'g', 12).arg(double(expected), 0, 'g', 12)))

#define VERIFY_THROWS(Error, ...) QVERIFY(zoo::testing::throws<Error>([&] { __VA_ARGS__; }))

#define VERIFY_CONTAINS(text, part)                                                                          \
    QVERIFY2(QString(text).contains(part), qPrintable(QString(text) + " lacks " + (part)))
