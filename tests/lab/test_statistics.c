/* The statistics, against values worked out apart from this code with exact fractions. */
#include <math.h>

#include "bench/lab/analyze/compare.h"
#include "bench/lab/measure/round.h"
#include "tests/support/test.h"

TEST(ranks_match_the_exact_binomial) {
    /* values, comparisons, rank */
    static const size_t known[][3] = {{1, 1, 0},       {5, 1, 0},  {6, 1, 1},    {8, 10, 0},
                                      {9, 10, 1},      {10, 1, 2}, {15, 1, 4},   {15, 11, 2},
                                      {30, 1, 10},     {30, 5, 8}, {100, 1, 40}, {1000, 3, 462},
                                      {20000, 1, 9861}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        assert_int_equal(sign_test_rank(known[i][0], FAMILY_ERROR / (double)known[i][1]),
                         known[i][2]);
    }
    assert_int_equal(fewest_for_interval(FAMILY_ERROR, FIXED_ROUNDS), 6);
}

static size_t usual_rank(size_t count, double error) {
    return sequential_rank(count, error, USUAL_PRIOR);
}

TEST(sequential_ranks_match_the_exact_mixture) {
    /* values, comparisons, rank */
    static const size_t known[][3] = {{1, 1, 0},    {6, 1, 0},    {7, 1, 1},      {7, 2, 0},
                                      {8, 2, 1},    {20, 1, 4},   {30, 1, 7},     {30, 8, 6},
                                      {100, 1, 34}, {101, 3, 33}, {1000, 1, 443}, {3000, 12, 1380}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        assert_int_equal(usual_rank(known[i][0], FAMILY_ERROR / (double)known[i][1]), known[i][2]);
    }
    assert_int_equal(sequential_rank(11, FAMILY_ERROR, UNSTATED_PRIOR), 0);
    assert_int_equal(sequential_rank(100, FAMILY_ERROR, UNSTATED_PRIOR), 35);
}

/* In how many of 2,000 series of 1,000 fair signs the interval ever leaves out the true median. */
static uint32_t false_verdicts(size_t (*rank)(size_t count, double error)) {
    size_t ranks[1001];
    for (size_t count = 1; count <= 1000; count++) {
        ranks[count] = rank(count, FAMILY_ERROR);
    }
    Random random = {1};
    uint32_t wrong = 0;
    for (uint32_t series = 0; series < 2000; series++) {
        bool missed = false;
        for (size_t count = 1, above = 0; count <= 1000 && !missed; count++) {
            above += random_percent(&random, 50);
            missed = MIN(above, count - above) < ranks[count];
        }
        wrong += missed;
    }
    return wrong;
}

TEST(only_the_sequential_interval_bears_repeated_looks) {
    assert_in_range(false_verdicts(usual_rank), 30, 100);
    assert_in_range(false_verdicts(sign_test_rank), 700, 950);
}

/* Races 300 times by the whole rule, with heavy-tailed noise of about 1%, and counts a verdict. */
static uint32_t races_that_end_as(Verdict verdict, double speedup) {
    Random random = {2};
    uint32_t found = 0;
    for (uint32_t race = 0; race < 300; race++) {
        double logs[400];
        Speedup result = {0};
        for (size_t count = 0; count < COUNT_OF(logs) && !result.decided;) {
            logs[count++] =
                log(speedup) + 0.005 * tan(M_PI * random_between(&random, 0, 1000000) / 1e6);
            result = speedup_from_logs(estimate_median(logs, count, FAMILY_ERROR, USUAL_PRIOR), 1);
        }
        found += result.verdict == verdict;
    }
    return found;
}

TEST(the_rule_tells_equal_code_from_one_percent) {
    assert_in_range(races_that_end_as(VERDICT_SAME, 1), 294, 300);
    assert_in_range(races_that_end_as(VERDICT_SAME, 1.001), 290, 300);
    assert_in_range(races_that_end_as(VERDICT_SLOWER, 1 / 1.01), 285, 300);
    assert_int_equal(races_that_end_as(VERDICT_FASTER, 2), 300);
}

TEST(a_verdict_needs_a_narrow_interval_and_a_real_difference) {
    assert_false(speedup_from_logs((Estimate){0.7, 0.5, 0.9}, 1).decided);
    assert_true(speedup_from_logs((Estimate){0.7, 0.67, 0.73}, 1).decided);
    assert_int_equal(speedup_from_logs((Estimate){0.002, 0.001, 0.02}, 1).verdict,
                     VERDICT_INCONCLUSIVE);
    assert_int_equal(speedup_from_logs((Estimate){0.002, 0.001, 0.003}, 1).verdict, VERDICT_SAME);
    assert_int_equal(speedup_from_logs((Estimate){0.002, 0.001, 0.003}, NAN).verdict,
                     VERDICT_FASTER);
    assert_int_equal(speedup_from_logs((Estimate){0, NAN, NAN}, 1).verdict, VERDICT_INCONCLUSIVE);
}

TEST(an_interval_is_two_order_statistics) {
    double values[] = {9, 2, 7, 4, 1000, 6, 3, 8, 1, 5};
    const Estimate ten = estimate_median(values, 10, FAMILY_ERROR, FIXED_ROUNDS);
    assert_true(ten.middle == 5.5 && ten.low == 2 && ten.high == 9);
    const Estimate five = estimate_median(values, 5, FAMILY_ERROR, FIXED_ROUNDS);
    assert_true(five.middle == 3 && isnan(five.low) && isnan(five.high));
}

TEST(a_slope_is_least_squares) {
    const Estimate values[] = {{1, 0, 1.5}, {3, 2.5, 3.5}, {4, 4, 4}};
    assert_true(fabs(fit_slope((const double[]){1, 2, 4}, values, 3).middle - 13.0 / 14) < 1e-12);
    assert_true(isnan(fit_slope((const double[]){2, 2}, values, 2).middle));
    const Estimate slope = fit_slope((const double[]){0, 2}, values, 2);
    assert_true(slope.low == 0.5 && slope.middle == 1 && slope.high == 1.75);
}

TEST(the_order_is_balanced) {
    for (uint32_t count = 1; count <= 7; count++) {
        uint32_t in_place[7][7] = {{0}};
        uint32_t before[7][7] = {{0}};
        for (uint32_t round = 0; round < 4 * count; round++) {
            uint32_t order[7];
            order_of_turn(9, round, count, order);
            for (uint32_t place = 0; place < count; place++) {
                in_place[order[place]][place]++;
                for (uint32_t later = place + 1; later < count; later++) {
                    before[order[place]][order[later]]++;
                }
            }
        }
        for (uint32_t i = 0; i < count * count; i++) {
            assert_int_equal(in_place[i / count][i % count], 4);
            assert_int_equal(before[i / count][i % count], i / count != i % count ? 2 * count : 0);
        }
    }
}

TEST(twins_share_their_pace_despite_a_noisy_calibration) {
    const Contestant contestants[] = {{.role = ROLE_VARIANT},
                                      {.role = ROLE_VARIANT},
                                      {.role = ROLE_VARIANT},
                                      {.role = ROLE_CONTROL, .original = &contestants[0]},
                                      {.role = ROLE_AGAINST, .original = &contestants[1]},
                                      {.role = ROLE_AGAINST, .original = &contestants[2]}};
    const uint64_t calibrated[] = {200, 800, 150, 3, 210, 1};
    const uint64_t shared[] = {200, 800, 200, 200, 800, 1};
    ContestantState states[COUNT_OF(contestants)];
    for (guint i = 0; i < COUNT_OF(contestants); i++) {
        states[i] = (ContestantState){.contestant = &contestants[i],
                                      .cost_ns = 1e6 / (double)calibrated[i],
                                      .pace.solves = calibrated[i]};
    }
    meter_share_paces(&(CaseState){.contestants = states, .count = COUNT_OF(states)});
    for (guint i = 0; i < COUNT_OF(contestants); i++) {
        assert_int_equal(states[i].pace.solves, shared[i]);
    }
}

/* The machine slows down tenfold within the round, and one slice is disturbed. */
TEST(a_rounds_figure_cancels_drift) {
    static const double times[5][2] = {
        {100, 110}, {200, 9000}, {400, 440}, {800, 880}, {1000, 1100}};
    const Contestant plain = {0};
    ContestantState states[2] = {{.contestant = &plain}, {.contestant = &plain}};
    Sample slices[10];
    for (size_t i = 0; i < COUNT_OF(slices); i++) {
        slices[i] = (Sample){{times[i / 2][i % 2], 100}};
    }
    const Round round = {&(CaseState){.layouts = 1},
                         0,
                         0,
                         (ContestantState *[]){states, states + 1},
                         2,
                         slices,
                         5,
                         0};
    assert_true(fabs(round_summarize(&round, 0).figures[FIGURE_WALL_NS] - 400) < 1e-9);
    assert_true(fabs(round_summarize(&round, 1).figures[FIGURE_WALL_NS] - 440) < 1e-9);
    assert_true(round_summarize(&round, 0).figures[FIGURE_CPU_SHARE] == 0.2);
    assert_true(round_summarize(&round, 0).figures[FIGURE_MEAN_NS] == 500);
}

/* In how many of 500 series of 2,000 pairs the interval ever leaves out 1. Each side takes 5.5 in
 * that share of its runs, and otherwise 0.5. */
static uint32_t means_called_different(uint32_t top_percent, uint32_t bottom_percent) {
    Random random = {3};
    uint32_t different = 0;
    for (uint32_t series = 0; series < 500; series++) {
        PairSums sums = {0};
        bool is_different = false;
        for (uint32_t pair = 0; pair < 2000 && !is_different; pair++) {
            const double top = random_percent(&random, top_percent) ? 5.5 : 0.5;
            pair_sums_add(&sums, top, random_percent(&random, bottom_percent) ? 5.5 : 0.5);
            const Estimate ratio = estimate_ratio_of_means(&sums, FAMILY_ERROR);
            is_different = ratio.low > 1 || ratio.high < 1;
        }
        different += is_different;
    }
    return different;
}

TEST(the_interval_of_the_means_bears_repeated_looks_at_rare_slow_runs) {
    assert_in_range(means_called_different(10, 10), 0, 25);
    assert_in_range(means_called_different(10, 20), 495, 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_match_the_exact_binomial),
        cmocka_unit_test(sequential_ranks_match_the_exact_mixture),
        cmocka_unit_test(only_the_sequential_interval_bears_repeated_looks),
        cmocka_unit_test(the_rule_tells_equal_code_from_one_percent),
        cmocka_unit_test(a_verdict_needs_a_narrow_interval_and_a_real_difference),
        cmocka_unit_test(an_interval_is_two_order_statistics),
        cmocka_unit_test(a_slope_is_least_squares),
        cmocka_unit_test(the_order_is_balanced),
        cmocka_unit_test(twins_share_their_pace_despite_a_noisy_calibration),
        cmocka_unit_test(a_rounds_figure_cancels_drift),
        cmocka_unit_test(the_interval_of_the_means_bears_repeated_looks_at_rare_slow_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
