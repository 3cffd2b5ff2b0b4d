#include "core/physics/ode/ode_runtime.h"

#include <ode/ode.h>

#include <array>
#include <cstdio>
#include <mutex>

namespace zoo {
namespace {

static_assert(sizeof(dReal) == sizeof(double), "Zoopraxis needs ODE built in double precision");

thread_local long warningsOnThisThread = 0;

void countWarning(int /*code*/, const char* /*format*/, va_list /*arguments*/)
{
    ++warningsOnThisThread;
}

// ODE aborts as soon as a handler returns, so this one never does.
[[noreturn]] void throwFailure(int /*code*/, const char* format, va_list arguments)
{
    std::array<char, 256> message{};
    std::vsnprintf(message.data(), message.size(), format, arguments);
    throw OdeFailure(message.data());
}

} // namespace

void prepareOde()
{
    static std::once_flag once;
    std::call_once(once, [] {
        dInitODE2(0);
        dSetMessageHandler(countWarning);
        dSetDebugHandler(throwFailure);
        dSetErrorHandler(throwFailure);
    });
    dAllocateODEDataForThread(dAllocateMaskAll);
}

long odeWarningCount()
{
    return warningsOnThisThread;
}

} // namespace zoo
