/* The stop rule, the gate, times and ranks, on made-up rounds whose true speeds are known. */
#include <math.h>

#include "bench/lab/analyze/compare.h"
#include "bench/lab/analyze/gate.h"
#include "bench/lab/analyze/ranks.h"
#include "bench/lab/measure/stop_rule.h"
#include "tests/support/test.h"

enum { MOST_CONTESTANTS = 4 };

/* The seconds of one solve, by contestant and round from 0. */
typedef double Timing(guint contestant, uint32_t round, const double *true_seconds);

static Row row_for(const char *name, uint32_t round, double seconds, const char *stopping) {
    Row row = row_empty();
    row.run = "run";
    row.timer = "kernel";
    row.phase = "total";
    row.problem = "tanks";
    row.workload = "w";
    row.baseline = "old";
    row.status = "ok";
    row.stopping = stopping;
    row.margin = strcmp(stopping, STOPPING_DECIDE) == 0 ? 1 : NAN;
    row.variant = name;
    row.round = round + 1;
    row.sample.figures[FIGURE_WALL_NS] = seconds * 1e9;
    return row;
}

/* Plays the first `count` of these contestants for as long as the stop rule wants, with no clock.
 */
static Results *race(Stopping stopping, guint count, Timing *timing, const double *true_seconds) {
    static const char *const names[MOST_CONTESTANTS] = {"old", "new", "old@control", "rival"};
    g_autoptr(GPtrArray) contestants = g_ptr_array_new();
    g_ptr_array_set_size(contestants, (gint)count);
    stopping.decide = true;
    stopping.rounds = 1;
    const Case bench_case = {.contestants = contestants, .stopping = stopping};
    Results *results = results_new(gridlab_variant_name);
    CaseResult *case_result = NULL;
    ContestantResult *recorded[MOST_CONTESTANTS] = {0};
    bool wanted[MOST_CONTESTANTS];
    double elapsed = 0;
    for (uint32_t round = 0; stop_rule_next(&bench_case, case_result, recorded, wanted, &round);) {
        for (guint i = 0; i < count; i++) {
            if (wanted[i]) {
                Row row = row_for(names[i], round, timing(i, round, true_seconds), STOPPING_DECIDE);
                elapsed += fmax(row.sample.figures[FIGURE_WALL_NS] / 1e9, 0.01);
                row.seconds = elapsed;
                row.prior = USUAL_PRIOR;
                results_add_row(results, &row);
                recorded[i] = results_find_contestant(results, &row);
                case_result = results_find_case(results, &row);
            }
        }
    }
    assert_true(results_compare(results, NULL, NULL));
    return results;
}

/* New is off by up to 3%, in a fixed pattern whose median is 0. */
static double jittery(guint contestant, uint32_t round, const double *true_seconds) {
    const double jitter = contestant == 1 ? 0.03 * sin(2.4 * round) : 0;
    return true_seconds[contestant] * (1 + jitter);
}

static guint rounds_of(const Results *results) {
    return results_case(results, 0)->baseline->times->len;
}

static Stopping gate_at(double percent, double max_seconds) {
    return (Stopping){.max_seconds = max_seconds,
                      .gated = true,
                      .gate_percent = percent,
                      .gate_seconds = max_seconds};
}

TEST(the_gate_fails_any_slowdown_of_any_solve) {
    for (int32_t power = 0; power <= 6; power++) {
        const double old = 3e-6 * pow(10, power);
        g_autoptr(Results) twice = race(gate_at(5, 10), 2, jittery, (double[]){old, 1.9 * old});
        assert_int_equal(gate_judge(twice, GATE_BASELINE, 5), EXIT_SLOWER);
        assert_int_equal(rounds_of(twice), 7);
        g_autoptr(Results) far = race(gate_at(5, 10), 2, jittery, (double[]){old / 200, old});
        assert_int_equal(gate_judge(far, GATE_BASELINE, 5), EXIT_SLOWER);
        assert_int_equal(rounds_of(far), 3);
    }
}

TEST(the_gate_narrows_until_the_interval_leaves_its_limit) {
    const double *seconds = (double[]){1e-3, 1.3e-3};
    g_autoptr(Results) plain = race((Stopping){.max_seconds = 10}, 2, jittery, seconds);
    assert_int_equal(rounds_of(plain), 7);
    assert_int_equal(gate_judge(plain, GATE_BASELINE, 28), EXIT_UNJUDGED);
    g_autoptr(Results) gated = race(gate_at(28, 10), 2, jittery, seconds);
    assert_int_equal(gate_judge(gated, GATE_BASELINE, 28), EXIT_SLOWER);
    g_autoptr(Results) hurried = race(gate_at(28, 0.001), 2, jittery, seconds);
    assert_int_equal(rounds_of(hurried), 7);
    /* The early interval of this slowdown reaches from about 50% to 500%. */
    g_autoptr(Results) large = race(gate_at(150, 0.001), 2, jittery, (double[]){1, 3});
    assert_int_equal(gate_judge(large, GATE_BASELINE, 150), EXIT_SLOWER);
}

TEST(a_gate_in_doubt_races_on_for_its_own_time) {
    const double *equal = (double[]){1e-3, 1e-3};
    Stopping stopping = gate_at(1.5, 0.001);
    g_autoptr(Results) hurried = race(stopping, 2, jittery, equal);
    assert_int_equal(gate_judge(hurried, GATE_BASELINE, 1.5), EXIT_UNJUDGED);
    stopping.gate_seconds = 60;
    g_autoptr(Results) patient = race(stopping, 2, jittery, equal);
    assert_int_equal(gate_judge(patient, GATE_BASELINE, 1.5), EXIT_OK);
    assert_in_range(rounds_of(patient), 13, 200);
}

TEST(the_leader_races_on_against_a_close_rival) {
    const Stopping stopping = {.max_seconds = 10};
    g_autoptr(Results) results = race(stopping, 4, jittery, (double[]){0.1, 1e-3, 0.1, 1.02e-3});
    const Lead *lead = &results_case(results, 0)->lead;
    assert_int_equal(lead->kind, LEAD_CLEAR);
    assert_string_equal(lead->ahead[0]->name, "new");
}

TEST(a_control_does_not_prolong_a_large_difference) {
    const Stopping stopping = {.max_seconds = 10};
    g_autoptr(Results) far = race(stopping, 3, jittery, (double[]){3, 0.015, 3});
    assert_int_equal(rounds_of(far), 3);
    g_autoptr(Results) near = race(stopping, 3, jittery, (double[]){3, 2, 3});
    /* The rival gets its interval however long that takes, and the control stops at the limit. */
    for (guint i = 0; i < 3; i++) {
        const ContestantResult *one = case_contestant(results_case(near, 0), i);
        assert_int_equal(speedup_has_interval(&one->speedup), one->role != ROLE_CONTROL);
        assert_int_equal(one->times->len, one->role != ROLE_CONTROL ? 8 : 2);
    }
}

TEST(only_a_difference_that_every_round_shows_is_large) {
    const Estimate large = estimate_large_difference((double[]){log(8), log(4), log(6)}, 3);
    assert_true(fabs(exp(large.low) - 2) < 1e-9 && fabs(exp(large.high) - 16) < 1e-9);
    assert_true(isnan(estimate_large_difference((double[]){9, 9}, 2).low));
    assert_true(isnan(estimate_large_difference((double[]){9, 9, log(1.9)}, 3).low));
    assert_true(isnan(estimate_large_difference((double[]){-9, 9, 9}, 3).low));
}

/* All are equal. The control leaves early, and then the machine slows down by a quarter. */
static double drifting(guint contestant, uint32_t round, const double *true_seconds) {
    return jittery(contestant, round, true_seconds) * (round < 14 ? 1 : 1.25);
}

TEST(times_agree_with_speed_ups_whenever_each_left) {
    g_autoptr(Results) results =
        race((Stopping){.max_seconds = 10}, 3, drifting, (double[]){36e-6, 36e-6, 36e-6});
    const CaseResult *table = results_case(results, 0);
    guint fewest = G_MAXUINT;
    for (guint i = 0; i < 3; i++) {
        const ContestantResult *one = case_contestant(table, i);
        const double by_times = table->baseline->time.middle / one->time.middle;
        assert_true(fabs(by_times / one->speedup.ratio.middle - 1) < 0.0051);
        fewest = MIN(fewest, one->times->len);
    }
    assert_true(rounds_of(results) > 2 * fewest);
}

/* Each program takes `step` times as long as the one before. In one round of its own, each takes
 * `noise` times as long. Returns the ranks, as in "1=1=3~3~", where = marks a tie and ~ a rank that
 * is shared for want of a narrower interval. */
static char *rank_class(guint programs, double step, uint32_t rounds, double noise) {
    g_autoptr(Results) results = results_new(gridlab_variant_name);
    for (guint i = 0; i < programs; i++) {
        g_autofree char *name = g_strdup_printf("%02u.c", i);
        for (uint32_t round = 0; round < rounds; round++) {
            const double off = round == i % rounds ? noise : 1;
            const Row row = row_for(name, round, 0.01 * pow(step, i) * off, STOPPING_FIXED);
            results_add_row(results, &row);
        }
    }
    assert_true(results_compare(results, NULL, NULL));
    g_autofree Rank *ranks = ranks_give(results_case(results, 0));
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < programs; i++) {
        g_string_append_printf(text, "%u%s", ranks[i].number,
                               (const char *[]){" ", "=", "~"}[ranks[i].sharing]);
    }
    return g_string_free(text, FALSE);
}

TEST(small_steps_do_not_chain_into_one_tie) {
    g_autofree char *quiet = rank_class(36, 1.04, 11, 1);
    assert_true(g_str_has_prefix(quiet, "1=1=3=3=5=5=") && g_str_has_suffix(quiet, "=35=35="));
    g_autofree char *noisy = rank_class(9, 1.04, 9, 10);
    assert_string_equal(noisy, "1~1~1~1~5~5~5~5~9 ");
    g_autofree char *equal = rank_class(3, 1, 11, 1.5);
    assert_string_equal(equal, "1=1=1=");
}

TEST(nobody_ties_for_want_of_rounds) {
    g_autofree char *far = rank_class(2, 17, 2, 1);
    assert_string_equal(far, "1 2 ");
    g_autofree char *near = rank_class(2, 1.01, 2, 1);
    assert_string_equal(near, "1 2 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gate_fails_any_slowdown_of_any_solve),
        cmocka_unit_test(the_gate_narrows_until_the_interval_leaves_its_limit),
        cmocka_unit_test(a_gate_in_doubt_races_on_for_its_own_time),
        cmocka_unit_test(the_leader_races_on_against_a_close_rival),
        cmocka_unit_test(a_control_does_not_prolong_a_large_difference),
        cmocka_unit_test(only_a_difference_that_every_round_shows_is_large),
        cmocka_unit_test(times_agree_with_speed_ups_whenever_each_left),
        cmocka_unit_test(small_steps_do_not_chain_into_one_tie),
        cmocka_unit_test(nobody_ties_for_want_of_rounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
