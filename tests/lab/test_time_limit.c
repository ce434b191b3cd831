/* Which of several readings of a program's time stands against the limit. */
#include "bench/judge/check/time_limit.h"
#include "tests/support/test.h"

TEST(several_readings_decide_near_the_line) {
    static const struct {
        double seconds[MOST_READINGS];
        int count;
        double stands;
    } cases[] = {
        {{0.7}, 1, 0.7},
        {{0.9, 0.95}, 2, 0.95},
        {{1, 3}, 2, 3},
        {{1, 0.5, 0.6, 0.7}, 4, 0.7},
        {{0.9, 1.2, 1.1, 1.3}, 4, 1.2},
        {{0.9, 1.2, 1.1, 0.95, 0.99}, 5, 0.99},
        {{0.9, 1.2, 1.1, 0.95, 1.01}, 5, 1.01},
    };
    const TimeLimit limit = {.cpu_seconds = 1};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int count = 1; count < cases[i].count; count++) {
            assert_int_equal(time_limit_choose(limit, cases[i].seconds, count), -1);
        }
        const int chosen = time_limit_choose(limit, cases[i].seconds, cases[i].count);
        assert_in_range(chosen, 0, MOST_READINGS - 1);
        assert_true(cases[i].seconds[chosen] == cases[i].stands);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_readings_decide_near_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
