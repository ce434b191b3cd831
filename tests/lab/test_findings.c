/* The findings claim what the rows show, and no more. The rows here are made up. */
#include "tests/support/shell.h"

static GString *rows;

static int start(void **state) {
    rows = g_string_new(
        "format,run,round,timer,phase,problem,workload,variant,wall_ns,status,cells,steps,"
        "series,question,description,original,note,skipped_steps\n");
    return shell_enter(state);
}

static int finish(void **state) {
    g_string_free(rows, TRUE);
    return shell_leave(state);
}

/* `rest` is the columns from `question` on. A time of 0 is a declined input. Rounds wobble by 1%,
 * in a way that depends on the name. */
static void add(const char *series, uint32_t cells, const char *variant, double time,
                const char *rest) {
    for (uint32_t round = 1; round <= 12; round++) {
        const double wobble = (round + strlen(variant)) % 2 == 0 ? 1.01 : 0.99;
        g_string_append_printf(rows, "1,r,%u,kernel,total,firestorm,%s/%u,%s,%.2f,%s,%u,1,%s,%s\n",
                               round, series, cells, variant, time * wobble,
                               time > 0 ? "ok" : "declined", cells, series, rest);
    }
    write_file("a", rows->str);
}

static const char *summary(void) {
    return shell(0, "gridlab compare a --summary | tr -s ' \\n' ' '");
}

TEST(too_few_rounds_are_no_tie) {
    add("w", 100, "copy+dfs", 9000, "Which?,solid ice,,,");
    add("w", 100, "copy+bfs", 900, "Which?,solid ice,,,");
    shell(0, "awk -F, 'NR == 1 || $3 < 4' a > b; mv b a");
    assert_contains(summary(), "The rounds are too few for a verdict on solid ice (100 cells).");
    assert_null(strstr(summary(), " tie"));
    shell(0, "sed -i 's/Which?//' a");
    assert_contains(summary(), "the rounds are too few for a verdict: copy+bfs takes 891 ns");
}

TEST(the_fastest_comes_with_the_workload_that_it_loses) {
    add("large", 900, "copy+dfs", 1000, ",solid ice,,,");
    add("large", 900, "copy+bfs", 2000, ",solid ice,,,");
    add("agrees", 100, "copy+dfs", 100, ",a snake,,,");
    add("agrees", 100, "copy+bfs", 900, ",a snake,,,");
    assert_null(strstr(summary(), "But on"));
    add("differs", 100, "copy+dfs", 500, ",noise,,,");
    add("differs", 100, "copy+bfs", 100, ",noise,,,");
    assert_contains(summary(), "On solid ice (900 cells), copy+dfs wins");
    assert_contains(summary(), "But on noise (100 cells), copy+bfs wins");
}

TEST(code_that_is_wrong_on_one_workload_is_flagged_on_all) {
    add("w", 100, "copy+dfs", 9000, ",solid ice,,,");
    add("w", 100, "right", 900, ",solid ice,,,");
    add("w", 100, "hasty", 90, ",solid ice,,,");
    add("v", 100, "copy+dfs", 9000, ",ragged ice,,,");
    add("v", 100, "hasty", 0, ",ragged ice,,,");
    shell(0, "sed -i s/declined/wrong/ a");
    assert_contains(summary(), "right wins");
    assert_null(strstr(summary(), "hasty wins"));
    shell(0, "gridlab compare a | grep 'hasty .* ns .*wrong on v/100'");
    shell(0, "gridlab compare a --format csv | grep 'w/100.*hasty.*wrong on v/100'");
    shell(0, "gridlab plot a -o charts && grep -r 'hasty (wrong on v/100)' charts");
}

TEST(a_winner_must_beat_the_runner_up) {
    add("w", 100, "copy+dfs", 9000, ",solid ice,,,");
    add("w", 100, "odd", 100, ",solid ice,,,");
    add("w", 100, "even", 100.5, ",solid ice,,,");
    assert_contains(summary(), "On solid ice (100 cells), odd and even tie");
    const char *page = shell(0, "gridlab report a; cat report.html");
    assert_null(strstr(page, " wins"));
    assert_contains(page, "There is no clear winner among odd and even");
}

TEST(an_answer_says_where_each_side_wins_and_where_they_cross) {
    const double times[][2] = {{100, 200}, {1000, 1000}, {30000, 10000}};
    for (uint32_t i = 0, cells = 10; i < 3; i++, cells *= 10) {
        add("solid", cells, "copy+dfs", times[i][0], "Which?,solid ice,,,");
        add("solid", cells, "copy+bfs", times[i][1], "Which?,solid ice,,,");
    }
    add("thin", 10, "copy+dfs", 100, "Which?,thin ice,,,");
    add("thin", 10, "copy+bfs", 50, "Which?,thin ice,,,");
    assert_contains(
        summary(),
        "Which? copy+bfs wins on solid ice at 1,000 cells (3.00×) and on thin ice (2.00×). "
        "copy+dfs wins on solid ice at 10 cells (2.00×). The lines cross between 10 and 1,000 "
        "cells of solid ice. copy+bfs and copy+dfs tie on solid ice (100 cells).");
}

TEST(a_lead_at_one_size_is_no_rule) {
    for (uint32_t cells = 10; cells <= 1000; cells *= 10) {
        add("s", cells, "copy+dfs", cells, ",,,,");
        add("s", cells, "copy+bfs", cells == 100 ? 50 : cells, ",,,,");
    }
    assert_shell(
        0, "copy+bfs is clearly ahead at 1 of the 3 sizes, and the others have no clear winner",
        "gridlab report a; cat report.html");
}

TEST(a_side_that_declines_gets_its_reason_and_the_other_no_bar) {
    add("s", 10, "copy+dfs", 100, "Which?,,,,");
    add("s", 10, "copy+bfs", 50, "Which?,,,,");
    add("s", 99, "copy+dfs", 0, "Which?,,,too deep,");
    add("s", 99, "copy+bfs", 500, "Which?,,,,");
    assert_contains(summary(), "copy+dfs has no time (declined: too deep)");
    const char *chart = shell(0, "gridlab plot a --all > list; cat charts/speedup*");
    assert_contains(chart, "declined, too deep");
    assert_null(strstr(chart, "500 ns"));
}

TEST(no_exponent_comes_from_fixed_costs_or_skipped_steps) {
    for (uint32_t cells = 1; cells <= 100; cells *= 10) {
        add("s", cells, "edges", cells == 1 ? 1 : 50 * cells, ",,,,0");
        add("s", cells, "fixed", 10000 + cells, ",,,,0");
        add("s", cells, "skips", 50 * cells, ",,,,5");
    }
    assert_string_equal(
        shell(0, "gridlab compare a --format csv | tail -n +2 | cut -d, -f5,18 | sort -u | xargs"),
        "edges,1 fixed, skips,\n");
    assert_shell(0, "skips steps", "gridlab compare a");
}

TEST(a_floor_is_a_line_and_no_contestant) {
    add("w", 100, "copy+dfs", 900, ",,,,");
    add("w", 100, "floor", 100, ",,,,");
    assert_string_equal(
        shell(0, "gridlab compare a --format csv | tail -n +2 | cut -d, -f5,9 | xargs"),
        "copy+dfs,baseline floor,\n");
    assert_shell(0, "reference line", "gridlab compare a");
    assert_shell(0, "the dashed line", "gridlab plot a > list; cat charts/speedup*");
}

TEST(a_ladder_shows_what_each_rung_gains) {
    add("w", 100, "copy+dfs", 1200, "Habits?,,,,");
    add("w", 100, "second", 600, "Habits?,,copy+dfs,,");
    add("w", 100, "broken", 0, "Habits?,,second,,");
    add("w", 100, "fourth", 200, "Habits?,,broken,,");
    assert_contains(summary(),
                    "each step over the one before: second 2.00×, broken declined, fourth 3.00×.");
    assert_shell(0, "3.00×", "gridlab plot a > list; cat charts/ladder*");
}

#define findings_test(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        findings_test(too_few_rounds_are_no_tie),
        findings_test(the_fastest_comes_with_the_workload_that_it_loses),
        findings_test(a_winner_must_beat_the_runner_up),
        findings_test(code_that_is_wrong_on_one_workload_is_flagged_on_all),
        findings_test(an_answer_says_where_each_side_wins_and_where_they_cross),
        findings_test(a_lead_at_one_size_is_no_rule),
        findings_test(a_side_that_declines_gets_its_reason_and_the_other_no_bar),
        findings_test(no_exponent_comes_from_fixed_costs_or_skipped_steps),
        findings_test(a_floor_is_a_line_and_no_contestant),
        findings_test(a_ladder_shows_what_each_rung_gains),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
