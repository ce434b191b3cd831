/* What tables, findings and charts make of a sweep. The rows are made up, and have no cells and no
 * steps. */
#include "tests/support/shell.h"

static GString *rows;

static int start(void **state) {
    rows = g_string_new("format,run,round,timer,phase,problem,workload,variant,wall_ns,status,"
                        "series,question,size,unit,parameter_gap\n");
    return shell_enter(state);
}

static int finish(void **state) {
    g_string_free(rows, TRUE);
    return shell_leave(state);
}

/* The rounds wobble by 5%, so that the intervals have a width. */
static void add(uint32_t size, const char *gap, double naive, double skip) {
    for (uint32_t row = 0; row < 24; row++) {
        const double time = (row % 2 == 0 ? naive : skip) * (row % 4 < 2 ? 1.05 : 0.95);
        g_string_append_printf(
            rows, "1,r,%u,kernel,total,search,text/%u/%s,%s,%.2f,ok,text,,%u,bytes,%s\n",
            row / 2 + 1, size, gap, row % 2 == 0 ? "naive" : "skip", time, size, gap);
    }
    write_file("a", rows->str);
}

/* More sizes than gaps, and the gaps out of order, also as texts. */
static void add_crossed(void) {
    for (uint32_t size = 100; size <= 100000; size *= 10) {
        add(size, "16", size, size / 4.0);
        add(size, "0.5", size, size * 4);
        add(size, "2", size, size * 2);
    }
}

static const char *summary(const char *file) {
    return shell(0, "gridlab compare %s --summary | tr -s ' \\n' ' '", file);
}

TEST(the_finding_runs_along_the_list_in_which_the_winner_changes) {
    add_crossed();
    assert_contains(summary("a"),
                    "text (1,000 bytes), kernel timer. At gap 16, skip wins: it takes 250 ns");
    assert_contains(summary("a"), "The winner changes from naive to skip between gap 2 and 16.");
    assert_null(strstr(summary("a"), "The fastest at"));
    assert_shell(
        0,
        "gap winner median lead 95% interval over 0.5 naive 100 ns 4.00× 4.00 to 4.00 skip 2 naive",
        "gridlab compare a | tr -s ' \\n' ' '");
    shell(0, "sed -i 's/,text,,/,text,Which?,/' a");
    assert_contains(summary("a"),
                    "naive wins on text (100 bytes) from gap 0.5 to 2 (2.00× to 4.00×)");
    assert_contains(summary("a"), "The lines cross between gap 2 and 16 on text (100 bytes)");
}

TEST(a_size_needs_no_cells) {
    add(100, "1", 100, 200);
    add(100, "2", 100, 200);
    add(1000, "1", 10000, 2000);
    add(1000, "2", 10000, 2000);
    assert_contains(summary("a"), "changes from naive to skip between 100 and 1,000 bytes.");
    shell(0, "sed -i s/,bytes,/,,/ a");
    assert_contains(summary("a"), "changes from naive to skip between size 100 and 1,000.");
}

TEST(nothing_speaks_of_cells_steps_or_a_judge) {
    add_crossed();
    shell(0, "sed 's/,text,,/,text,Which?,/' a > asked; grep -v ',0.5$\\|,2$' a > sizes;"
             "for f in a asked sizes; do gridlab compare $f && gridlab compare $f --summary &&"
             "gridlab report $f -o $f.html && sed -n '/<main>/,/<.main>/p' $f.html || exit; done > "
             "said &&"
             "gridlab plot asked --question Which && gridlab plot sizes && cat charts/* " TEXTS
             " >> said");
    assert_string_equal(
        shell(0, "grep -ciE 'cell|step|judge' said; grep -c 'up to bytes' said > some"), "0\n");
}

TEST(a_sweep_is_drawn_as_curves_with_intervals) {
    add(100, "0", 100, 400);
    add(100, "10", 100, 200);
    add(100, "40", 100, 25);
    assert_shell(0, "charts/sweep-text-kernel.svg", "gridlab plot a");
    const char *texts = shell(0, "cat charts/sweep* " TEXTS);
    assert_contains(texts, "The winner changes from naive to skip between gap 10 and 40|");
    assert_contains(texts, "|0|10|40|gap|");
    const char *page =
        shell(0, "gridlab report a && sed -n '/id=\"answers\"/,/id=\"tables\"/p' report.html");
    assert_contains(page, "<rect x=25.0% width=75.0%");
    /* 380 and 420 ns, on a logarithmic axis from 20 to 500. */
    assert_contains(page, "<line class=interval x1=0.0% x2=0.0% y1=8.5% y2=5.4% />");
}

TEST(crossed_lists_get_one_figure_and_their_growth_on_request) {
    add_crossed();
    assert_string_equal(shell(0, "gridlab plot a 2> said"),
                        "charts/sweep-text-100000-bytes-kernel.svg\n");
    assert_shell(0, "charts/scaling-text-gap-16-kernel.svg", "gridlab plot a --workload text");
}

TEST(the_scale_suits_the_values) {
    static const char *const cases[][5] = {
        {"1", "10", "100", "1000", "|gap (log scale)|"},
        {"-2", "0", "2", "4", "|-2|0|2|4|gap|"},
        {"0", "1", "10", "100", "|0|1|10|100|gap (evenly spaced)|"},
        {"-1e308", "0", "1", "1e308", "|gap (evenly spaced)|"}};
    const gsize header = rows->len;
    for (size_t c = 0; c < G_N_ELEMENTS(cases); c++) {
        g_string_truncate(rows, header);
        for (size_t i = 0; i < 4; i++) {
            add(100, cases[c][i], 100, 200);
        }
        assert_shell(0, cases[c][4], "gridlab plot a > list && cat charts/sweep* " TEXTS);
    }
}

TEST(words_keep_their_order_and_have_nothing_between_them) {
    add(100, "wide", 100, 25);
    add(100, "<none>", 100, 400);
    add(100, "7", 100, 25);
    assert_contains(summary("a"), "skip wins at gap wide and 7. naive wins at gap <none>.");
    assert_null(strstr(summary("a"), "between"));
    assert_shell(0, "|wide|&lt;none>|7|gap|",
                 "gridlab plot a --all > list && cat charts/sweep* " TEXTS);
    assert_shell(0, "|gap &lt;none>|naive|100 ns|1.00 GB/s|4.00×|", "cat charts/speedup* " TEXTS);
    shell(0,
          "gridlab report a && grep -q '&lt;none&gt;' report.html && ! grep '<none>' report.html");
}

TEST(the_comparison_has_the_columns_and_keeps_its_exponents) {
    add_crossed();
    assert_string_equal(shell(0,
                              "gridlab compare a --format csv | sed -n '1p; /1000.0.5.*skip,1,/p' |"
                              "awk -F, '{ print $18, $(NF - 5), $NF }'"),
                        "exponent size parameter_gap\n1 1000 0.5\n");
}

TEST(a_spreadsheets_copy_and_joined_files_keep_their_values) {
    add_crossed();
    g_autofree char *expected = g_strdup(summary("a"));
    shell(0, "sed 's/,/;/g; s/\\([0-9]\\)\\.\\([0-9]\\)/\\1,\\2/g; 1s/parameter/PARAMETER/' a > b");
    assert_string_equal(summary("b"), expected);
    assert_shell(0, "between gap 0.5 and 16", "grep -v ';2$' b > c; gridlab compare c");
    shell(0, "sed '1s/gap/skew/' a | cat a - > joined");
    assert_contains(summary("joined"), "between gap 2 and 16");
    assert_contains(summary("joined"), "between skew 2 and 16");
    assert_shell(2, "two columns 'parameter_gap'",
                 "sed -i 1s/unit/parameter_gap/ a; gridlab compare a");
}

#define sweep_test(name) cmocka_unit_test_setup_teardown(name, start, finish)

int main(void) {
    const struct CMUnitTest tests[] = {
        sweep_test(the_finding_runs_along_the_list_in_which_the_winner_changes),
        sweep_test(a_size_needs_no_cells),
        sweep_test(nothing_speaks_of_cells_steps_or_a_judge),
        sweep_test(a_sweep_is_drawn_as_curves_with_intervals),
        sweep_test(crossed_lists_get_one_figure_and_their_growth_on_request),
        sweep_test(the_scale_suits_the_values),
        sweep_test(words_keep_their_order_and_have_nothing_between_them),
        sweep_test(the_comparison_has_the_columns_and_keeps_its_exponents),
        sweep_test(a_spreadsheets_copy_and_joined_files_keep_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
