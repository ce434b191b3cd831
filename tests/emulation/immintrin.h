/* Stands in for the compiler's header under GRIDLAB_EMULATE_AVX512, so that a machine without
 * AVX-512 can still test those kernels. */
#pragma once

#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_NATIVE
#include <simde/x86/avx512.h>
#include <simde/x86/gfni.h>
#include <string.h>

/* SIMDe 0.7 lacks these two. */
#ifndef _mm512_mulhi_epu16
static inline __m512i _mm512_mulhi_epu16(__m512i a, __m512i b) {
    const __m256i low = _mm256_mulhi_epu16(_mm512_castsi512_si256(a), _mm512_castsi512_si256(b));
    const __m256i high =
        _mm256_mulhi_epu16(_mm512_extracti64x4_epi64(a, 1), _mm512_extracti64x4_epi64(b, 1));
    return _mm512_inserti64x4(_mm512_castsi256_si512(low), high, 1);
}
#endif

#ifndef _mm512_alignr_epi32
static inline __m512i _mm512_alignr_epi32(__m512i high, __m512i low, size_t lanes) {
    const __m512i both[2] = {low, high};
    __m512i shifted;
    memcpy(&shifted, (const char *)both + lanes * sizeof(int32_t), sizeof shifted);
    return shifted;
}
#endif
