#pragma once

#include <cstdint>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace zoo {

/// While it lives, this thread rounds results below 1e-38 to zero. A symmetric robot's sideways motion decays
/// into that range, where Intel's processors are a hundred times slower. Arm's flush too, so as to round
/// alike.
class FlushDenormals {
public:
    FlushDenormals() { setControl(m_before | kFlushToZero); }
    ~FlushDenormals() { setControl(m_before); }
    FlushDenormals(const FlushDenormals&) = delete;
    FlushDenormals& operator=(const FlushDenormals&) = delete;

private:
    // clang-format off
#if defined(__SSE2__)
    static constexpr uint64_t kFlushToZero = _MM_FLUSH_ZERO_ON;
    static uint64_t control() { return _mm_getcsr(); }
    static void setControl(uint64_t bits) { _mm_setcsr(bits); }
#elif defined(__aarch64__)
    static constexpr uint64_t kFlushToZero = 1 << 24;
    static uint64_t control() { uint64_t bits; asm volatile("mrs %0, fpcr" : "=r"(bits)); return bits; }
    static void setControl(uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits) : "memory"); }
#else
    static constexpr uint64_t kFlushToZero = 0;
    static uint64_t control() { return 0; }
    static void setControl(uint64_t /*bits*/) {}
#endif
    // clang-format on

    uint64_t m_before = control();
};

} // namespace zoo
