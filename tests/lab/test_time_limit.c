/* Which of several readings of a program's time stands against the limit. */
#include "bench/judge/check/time_limit.h"
#include "tests/support/test.h"

TEST(several_readings_decide_near_the_line) {
    static const struct {
        double seconds[MOST_RUNS];
        size_t count;
        double stands;
    } cases[] = {
        {{0.7}, 1, 0.7},
        {{3}, 1, 3},
        {{2.9, 2.5}, 2, 2.9},
        {{0.9, 0.95}, 2, 0.95},
        {{1, 3}, 2, 3},
        {{1, 0.5, 0.6, 0.7}, 4, 0.7},
        {{0.9, 1.2, 1.1, 1.3}, 4, 1.2},
        {{0.9, 1.2, 1.1, 0.95, 0.99}, 5, 0.99},
        {{0.9, 1.2, 1.1, 0.95, 1.01}, 5, 1.01},
    };
    const TimeLimit limit = time_limit_at(1);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Trial runs[MOST_RUNS] = {0};
        for (size_t count = 1; count <= cases[i].count; count++) {
            assert_int_equal(time_limit_is_decided(limit, cases[i].seconds, count),
                             count == cases[i].count);
            runs[count - 1].time.seconds = cases[i].seconds[count - 1];
        }
        g_auto(Trial) median = {0};
        trial_of_median(runs, cases[i].count, &median);
        assert_true(median.time.seconds == cases[i].stands);
    }
}

TEST(a_fault_in_any_run_outlasts_the_median) {
    Trial runs[] = {{.time.seconds = 0.9},
                    {.time.seconds = 0.1, .outcome.kind = OUTCOME_WRONG},
                    {.time.seconds = 0.95}};
    g_auto(Trial) median = {0};
    trial_of_median(runs, G_N_ELEMENTS(runs), &median);
    assert_int_equal(median.outcome.kind, OUTCOME_WRONG);
    assert_true(median.time.seconds == 0.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(several_readings_decide_near_the_line),
        cmocka_unit_test(a_fault_in_any_run_outlasts_the_median),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
