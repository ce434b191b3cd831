/* Which instruction set a processor gets, for processors that this machine is not. The library's
 * own isa.c is compiled here, on an x86 that has every feature but `missing`. */
#include "tests/support/test.h"

static const char *missing;

#undef GRIDLAB_ARM_KERNELS
#ifndef GRIDLAB_X86_KERNELS
#define GRIDLAB_X86_KERNELS
#endif
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define __builtin_cpu_supports(feature) (strcmp(feature, missing) != 0)
#include "variants/isa.c" /* NOLINT(bugprone-suspicious-include) */

TEST(a_processor_with_every_feature_gets_avx512) {
    missing = "";
    assert_int_equal(isa_best(), ISA_AVX512);
}

/* No kernel runs on a set that isa_find refuses. */
TEST(one_without_gfni_or_vbmi_gets_avx2) {
    const char *const features[] = {"gfni", "avx512vbmi", "avx512bw", "avx512dq", "avx512vl"};
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        missing = features[i];
        Isa isa = ISA_COUNT;
        assert_int_equal(isa_find(NULL, &isa, NULL), GRIDLAB_OK);
        assert_int_equal(isa, ISA_AVX2);
        gridlab_error error;
        assert_int_equal(isa_find("avx512", &isa, &error), GRIDLAB_BAD_ARGUMENT);
        assert_contains(error.message, "this machine has no avx512");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_processor_with_every_feature_gets_avx512),
        cmocka_unit_test(one_without_gfni_or_vbmi_gets_avx2),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
