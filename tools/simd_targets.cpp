// Highway 1.0.3's shared library calibrates a timer whenever it is loaded, which takes longer than a whole run on a
// sprite sheet. Dispatch needs only these two functions of it, so with them here the programs don't load it.

#include <cpuid.h>
#include <hwy/targets.h>

namespace hwy {

ChosenTarget& GetChosenTarget() {
    static ChosenTarget chosen;
    return chosen;
}

int64_t SupportedTargets() {
    unsigned unused = 0;
    unsigned features = 0;
    __get_cpuid(1, &unused, &unused, &features, &unused);
    constexpr unsigned sse4_bits = bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_PCLMUL | bit_AES;
    constexpr unsigned avx2_bits = bit_FMA | bit_F16C;
    const bool sse4 = (features & sse4_bits) == sse4_bits;
    // The builtin also checks that the system saves the wide registers.
    const bool avx2 = sse4 && (features & avx2_bits) == avx2_bits && __builtin_cpu_supports("avx2") &&
                      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    return HWY_STATIC_TARGET | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx3 ? HWY_AVX3 : 0);
}

}  // namespace hwy
