/* Makes variants/isa.c offer the emulated AVX-512 kernels. */
#pragma once

#define __builtin_cpu_supports(feature)                                                            \
    (__builtin_strncmp(feature, "avx512", 6) == 0 || __builtin_strcmp(feature, "gfni") == 0 ||     \
     __builtin_cpu_supports(feature))
