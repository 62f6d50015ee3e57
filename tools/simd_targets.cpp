// Highway 1.0.3's shared library calibrates a timer whenever it is loaded, which takes longer than a whole run on a
// sprite sheet. Dispatch needs only these two functions of it, so with them here the programs don't load it.

#include <cpuid.h>
#include <hwy/targets.h>

#include <array>

namespace hwy {

ChosenTarget& GetChosenTarget() {
    static ChosenTarget chosen;
    return chosen;
}

/// Each CPUID is slow in a virtual machine, so this asks two where __builtin_cpu_supports would ask a dozen.
int64_t SupportedTargets() {
    const auto has = [](unsigned found, unsigned wanted) { return (found & wanted) == wanted; };
    std::array<unsigned, 3> unused{};
    unsigned features = 0;
    __cpuid(1, unused[0], unused[1], features, unused[2]);
    unsigned extended = 0;
    unsigned saved_registers = 0;
    if (has(features, bit_OSXSAVE | bit_AVX | bit_FMA | bit_F16C)) {
        __cpuid_count(7, 0, unused[0], extended, unused[1], unused[2]);
        __asm__("xgetbv" : "=a"(saved_registers), "=d"(unused[0]) : "c"(0));
    }
    constexpr unsigned ymm_registers = 0x06;
    constexpr unsigned zmm_registers = 0xe0;
    const bool sse4 = has(features, bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_PCLMUL | bit_AES);
    const bool avx2 = sse4 && has(extended, bit_AVX2 | bit_BMI | bit_BMI2) && has(saved_registers, ymm_registers);
    const bool avx3 = avx2 && has(extended, bit_AVX512F | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW) &&
                      has(saved_registers, zmm_registers);
    return HWY_STATIC_TARGET | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx3 ? HWY_AVX3 : 0);
}

}  // namespace hwy
