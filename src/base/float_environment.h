#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace rastrum {

// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever the application has set.
class StandardFloatEnvironment {
public:
    StandardFloatEnvironment(const StandardFloatEnvironment&) = delete;
    StandardFloatEnvironment& operator=(const StandardFloatEnvironment&) = delete;

#if defined(__x86_64__)
    StandardFloatEnvironment() {
        if (is_unusual()) _mm_setcsr(_MM_MASK_MASK);
    }
    ~StandardFloatEnvironment() {
        if (is_unusual()) _mm_setcsr(saved_);
    }

private:
    bool is_unusual() const { return (saved_ & ~_MM_EXCEPT_MASK) != _MM_MASK_MASK; }

    unsigned saved_ = _mm_getcsr();
#else
    StandardFloatEnvironment() {
        std::fegetenv(&saved_);
        std::fesetenv(FE_DFL_ENV);
    }
    ~StandardFloatEnvironment() { std::fesetenv(&saved_); }

private:
    std::fenv_t saved_;
#endif
};

}  // namespace rastrum
