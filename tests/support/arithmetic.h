#pragma once

#include <QtGlobal>

namespace zoo::testing {

/// Whether this is built with Debian 12's libraries for x86-64, which made the released and shipped runs.
/// There, any compiler must give their very bits. Elsewhere a test may ask for those only of a run that is
/// not foreign.
constexpr bool isReferenceSystem()
{
#if defined(__x86_64__) && defined(__GLIBC__)
    return __GLIBC__ == 2 && __GLIBC_MINOR__ == 36 && QT_VERSION == QT_VERSION_CHECK(6, 4, 2);
#else
    return false;
#endif
}

/// Whether a replay of a shipped run gave its stored score, as far as this system can be asked to.
constexpr bool matchesShipped(double replayed, double stored)
{
    return replayed == stored || !isReferenceSystem();
}

} // namespace zoo::testing

#define SKIP_UNLESS_REFERENCE_SYSTEM()                                                                       \
    if (!zoo::testing::isReferenceSystem())                                                                  \
    QSKIP("What follows needs the very arithmetic that made the stored runs")
