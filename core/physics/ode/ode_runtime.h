#pragma once

#include <stdexcept>

namespace zoo {

/// One of ODE's assertions failed. Left alone, ODE would abort the process.
class OdeFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Readies ODE for this process and this thread. Cheap after the first call.
void prepareOde();

/// How many warnings ("LCP internal error") ODE has raised on this thread. They are counted, not printed.
long odeWarningCount();

} // namespace zoo
