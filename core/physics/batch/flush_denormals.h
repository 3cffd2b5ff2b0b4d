#pragma once

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace zoo::batch {

/// While it lives, this thread rounds results below 1e-38 to zero. A symmetric robot's sideways motion decays
/// into that range, where Intel's processors are a hundred times slower.
class FlushDenormals {
#ifdef __SSE2__
public:
    FlushDenormals()
    {
        _mm_setcsr(m_before | _MM_FLUSH_ZERO_ON);
    }
    ~FlushDenormals()
    {
        _mm_setcsr(m_before);
    }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

private:
    unsigned m_before = _mm_getcsr();
#endif
};

} // namespace zoo::batch
