// Compiles the stepper once for each instruction set, and picks among them at run time. Highway does so by
// including this file again for each, which is why the -inl.h headers have guards that toggle.

#include "core/physics/batch/batch_world.h"

// That leaves AVX-512, AVX2, SSE4, NEON and Highway's portable fallback.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/physics/batch/batch_world.cpp"
#include <hwy/foreach_target.h>

#include "core/physics/batch/stepper-inl.h"

#if HWY_ONCE
namespace zoo {
namespace {

struct Variant {
    int64_t target;
    std::string_view name;
    std::unique_ptr<BatchWorld> (*make)(const Body&, const WorldSettings&);
};

std::vector<Variant> runnableVariants()
{
    using namespace batch;
    std::vector<Variant> variants = {
        {HWY_AVX3, "AVX-512", HWY_CHOOSE_AVX3(makeStepper)},
        {HWY_AVX2, "AVX2", HWY_CHOOSE_AVX2(makeStepper)},
        {HWY_SSE4, "SSE4", HWY_CHOOSE_SSE4(makeStepper)},
        {HWY_NEON, "NEON", HWY_CHOOSE_NEON(makeStepper)},
        {HWY_STATIC_TARGET, "baseline", &HWY_STATIC_DISPATCH(makeStepper)},
    };
    static const int64_t runnable = (hwy::SupportedTargets() & HWY_TARGETS) | HWY_STATIC_TARGET;
    std::erase_if(variants, [](const Variant& variant) { return (variant.target & runnable) == 0; });
    return variants;
}

} // namespace

std::vector<std::string> instructionSets()
{
    std::vector<std::string> names;
    for (const Variant& variant : runnableVariants())
        names.emplace_back(variant.name);
    return names;
}

std::unique_ptr<BatchWorld> makeBatchWorld(const Body& body, const WorldSettings& settings,
                                           std::string_view instructionSet)
{
    for (const Variant& variant : runnableVariants())
        if (instructionSet.empty() || instructionSet == variant.name)
            return variant.make(body, settings);
    throw std::logic_error("This processor cannot run " + std::string(instructionSet));
}

} // namespace zoo
#endif
