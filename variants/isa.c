#include "variants/isa.h"

#include <string.h>

#include "engine/error.h"

const char *isa_name(Isa isa) {
    static const char *const names[ISA_COUNT] = {"portable", "neon", "avx2", "avx512"};
    return names[isa];
}

bool isa_parse(const char *name, Isa *isa) {
    for (Isa known = ISA_SCALAR; known < ISA_COUNT; known++) {
        if (strcmp(name, isa_name(known)) == 0 ||
            (known == ISA_SCALAR && strcmp(name, "scalar") == 0)) {
            *isa = known;
            return true;
        }
    }
    return false;
}

/* These features are the ones that cmake/Library.cmake turns on for each set. A processor that
 * lacks any one of them gets the set below. */
bool isa_supported(Isa isa) {
#if defined(GRIDLAB_X86_KERNELS)
    const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (isa == ISA_AVX512) {
        return avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
               __builtin_cpu_supports("gfni");
    }
    return isa == ISA_SCALAR || (isa == ISA_AVX2 && avx2);
#elif defined(GRIDLAB_ARM_KERNELS)
    return isa == ISA_SCALAR || isa == ISA_NEON;
#else
    return isa == ISA_SCALAR;
#endif
}

Isa isa_best(void) {
    Isa isa = ISA_AVX512;
    while (!isa_supported(isa)) {
        isa--;
    }
    return isa;
}

gridlab_status isa_find(const char *name, Isa *isa, gridlab_error *error) {
    if (name == NULL) {
        *isa = isa_best();
        return GRIDLAB_OK;
    }
    if (!isa_parse(name, isa)) {
        error_unknown(error, "instruction set", name);
    } else if (!isa_supported(*isa)) {
        error_set(error, GRIDLAB_BAD_ARGUMENT, "this machine has no %s; choose from:", name);
    } else {
        return GRIDLAB_OK;
    }
    for (Isa other = ISA_SCALAR; other < ISA_COUNT; other++) {
        if (isa_supported(other)) {
            error_add_choice(error, isa_name(other));
        }
    }
    return GRIDLAB_BAD_ARGUMENT;
}
