/* What plot draws, and which charts. The rows are made up. tests/browser/charts.test.js checks
 * where the labels lie. */
#include "bench/explain/callgrind_file.h"
#include "bench/explain/profile_text.h"
#include "tests/support/shell.h"

/* `rest` is the columns from `question` on. */
static void add(GString *rows, const char *series, uint32_t cells, const char *variant, double time,
                const char *rest) {
    for (uint32_t round = 1; round <= 8; round++) {
        g_string_append_printf(rows, "1,r,%u,kernel,answer,firestorm,%s/%u,%s,%g,ok,%u,0,%s,%s\n",
                               round, series, cells, variant, time, cells, series, rest);
    }
}

static int start(void **state) {
    g_autoptr(GString) rows = g_string_new(
        "format,run,round,timer,phase,problem,workload,variant,wall_ns,status,cells,steps,"
        "series,question,description,original,instructions,peak_stack_bytes\n");
    add(rows, "solid", 1, "copy+dfs", 100, "Deep or wide?,solid ice,,,");
    add(rows, "solid", 1, "copy+bfs", 200, "Deep or wide?,solid ice,,,");
    add(rows, "solid", 4096, "copy+dfs", 30000, "Deep or wide?,solid ice,,6000,2097152");
    add(rows, "solid", 4096, "copy+bfs", 10000, "Deep or wide?,solid ice,,5000,512");
    add(rows, "thin", 64, "copy+dfs", 750, "Deep or wide?,thin ice,,,");
    add(rows, "thin", 64, "copy+bfs", 500, "Deep or wide?,thin ice,,,");
    add(rows, "habits", 64, "copy+dfs", 1200, "Habits?,,,900,");
    add(rows, "habits", 64, "in-place+dfs", 600, "Habits?,,copy+dfs,800,");
    add(rows, "habits", 64, "copy+bfs", 200, "Habits?,,in-place+dfs,700,");
    const int status = shell_enter(state);
    write_file("a", rows->str);
    return status;
}

TEST(a_question_is_one_figure_with_its_answer) {
    assert_string_equal(shell(0, "gridlab plot a --question deep --size paper"),
                        "charts/question-deep-or-wide.svg\n");
    const char *texts = shell(0, "cat charts/* " TEXTS);
    assert_contains(texts,
                    "copy+bfs wins on 2 of 3 inputs, by up to 3.00×;|copy+dfs on 1, by 2.00×|");
    assert_contains(texts, "Deep or wide? The times are for finding the answer alone.|");
    assert_contains(texts,
                    "solid ice|1|100 ns|200 ns|2.00×|the winner changes|between 1 and 4,096 cells|"
                    "4,096|30.0 µs|10.0 µs|3.00×|thin ice|64|750 ns|500 ns|1.50×|");
    assert_contains(texts, "|2×|1×|2×|5×|"); /* the other side's bar points to the left */
    assert_contains(texts, "|The counts do not show why.");
}

TEST(each_question_gets_one_figure_and_the_rest_come_on_request) {
    assert_string_equal(
        shell(0, "gridlab plot a 2> said | xargs"),
        "charts/question-deep-or-wide.svg charts/ladder-habits-kernel-answer.svg\n");
    assert_shell(0, "--all draws 6 more", "cat said");
    assert_string_equal(shell(0, "gridlab plot a --all -o all | wc -l"), "8\n");
    assert_shell(2, "--all does not go with", "gridlab plot a --all --workload thin");
}

TEST(each_sweep_or_problem_gets_one_figure) {
    shell(0, "grep -v habits a | sed 's/Deep or wide?//; s/,answer,/,total,/' > kernel;"
             "sed s/,kernel,/,process,/ kernel | cat kernel - > both");
    assert_string_equal(shell(0, "gridlab plot both 2> said"), "charts/scaling-solid-kernel.svg\n");
    shell(0, "sed -E 's/,0,(solid|thin),/,0,,/' both > unswept");
    assert_string_equal(shell(0, "gridlab plot unswept 2> said"),
                        "charts/speedup-solid-4096-kernel.svg\n");
}

TEST(a_ladder_has_counts_beside_its_times) {
    assert_string_equal(shell(0, "gridlab plot a --question Habits"),
                        "charts/ladder-habits-kernel-answer.svg\n");
    const char *texts = shell(0, "cat charts/* " TEXTS);
    assert_contains(texts, "The largest step: copy+bfs is 3.00× as fast as in-place+dfs|");
    assert_contains(
        texts, "copy+dfs|1.20 µs|900|in-place+dfs|600 ns|800|2.00×|copy+bfs|200 ns|700|3.00×|");
}

TEST(a_workload_keeps_its_file_names_and_gets_plain_labels) {
    assert_string_equal(
        shell(0, "gridlab plot a --workload solid | xargs"),
        "charts/speedup-solid-kernel-answer.svg charts/scaling-solid-kernel-answer.svg "
        "charts/counts-solid-kernel-answer.svg\n");
    const char *texts = shell(0, "cat charts/* " TEXTS);
    assert_contains(texts, "|1 cell|");
    assert_contains(
        texts, "time|copy+dfs|30.0 µs|copy+bfs|10.0 µs|instructions|copy+dfs|6,000|copy+bfs|5,000|"
               "peak stack|copy+dfs|2.00 MiB|copy+bfs|512 B|");
    assert_null(strstr(texts, "phase"));
    assert_null(strstr(texts, "0 steps"));
}

TEST(a_variant_keeps_its_colour) {
    const char *last_bar =
        "gridlab plot a %s | head -1 | xargs grep -o \"polygon fill = '[^']*'\" | tail -1";
    g_autofree char *in_question = g_strdup(shell(0, last_bar, "--question deep"));
    assert_contains(in_question, "31, 127, 196");
    assert_string_equal(shell(0, last_bar, "--question habits"), in_question);
}

TEST(no_two_of_many_variants_share_a_colour) {
    shell(0, "for i in $(seq 20); do grep thin/.*bfs a | sed s/copy+bfs/own$i/; done > more; cat "
             "more >> a");
    assert_string_equal(shell(0, "gridlab plot a --workload thin | xargs grep -o \"polygon fill = "
                                 "'[^']*'\" | sort -u | wc -l"),
                        "22\n");
}

TEST(each_format_has_the_size_asked_for) {
    const char *plot = "gridlab plot a --question deep --size %s --format %s | xargs %s";
    assert_shell(0, "viewBox=\"0 0 1280 720\"", plot, "16:9", "svg", "cat");
    assert_shell(0, "viewBox=\"0 0 960 720\"", plot, "4:3", "svg", "cat");
    assert_shell(0, "viewBox=\"0 0 624 ", plot, "paper", "svg", "cat");
    assert_shell(0, "00 00 07 80 00 00 04 38", plot, "16:9", "png", "od -An -tx1 -j16 -N8");
    assert_shell(0, "00 00 03 e9 00 00 01 f4", plot, "1001x500", "png", "od -An -tx1 -j16 -N8");
    assert_shell(0, "%PDF-", plot, "16:9", "pdf", "head -c 5");
    assert_nothing_left();
}

TEST(type_grows_with_the_picture) {
    const char *largest = "rm -rf charts; gridlab plot a --question deep --size %s | xargs grep -o "
                          "'font-size=\"[0-9]*' |"
                          "cut -c12- | sort -n | tail -1";
    const double small = g_ascii_strtod(shell(0, largest, "1000x600"), NULL);
    const double large = g_ascii_strtod(shell(0, largest, "3000x1800"), NULL);
    assert_true(small >= 20 && large >= 3 * small && large < 3 * (small + 1));
}

TEST(what_does_not_fit_is_said_to_be_left_out) {
    shell(
        0,
        "for i in $(seq 70); do grep thin/ a | sed s/,thin/,thin$i/g; done > more; cat more >> a");
    assert_shell(0, "These are the first 60 of 74 rows.",
                 "gridlab plot a --question deep | xargs cat");
    assert_shell(0, "wins on 72 of 73 inputs", "cat charts/*");
}

TEST(a_bad_choice_is_refused_before_anything_is_drawn) {
    static const char *const sizes[] = {"16:10", "299x400",  "400x8001", "400x",
                                        "4x4x4", "-400x400", "''"};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        assert_shell(2, "--size must be 16:9, 4:3, paper, or WIDTHxHEIGHT",
                     "gridlab plot a --size=%s", sizes[i]);
    }
    assert_shell(2,
                 "no question with a time matches 'tall'; choose from: 'Deep or wide?', 'Habits?'",
                 "gridlab plot a --question deep --question tall");
    assert_shell(2, "no workload with a time matches 'sol'; choose from: 'solid', 'thin', 'habits'",
                 "gridlab plot a --workload sol");
    assert_shell(2, "pdf", "gridlab plot a --format eps");
    shell(0, "[ ! -e charts ]");
}

TEST(the_hottest_lines_reach_the_report_through_the_results) {
    write_file(
        "s",
        "[suite]\nformat = 1\nrounds = 2\n[w]\nproblem = tanks\nvariants = plan\ncounts = yes\n");
    if (strstr(shell(0, "gridlab bench --suite s -o r.csv"), "going on without counts") != NULL) {
        skip();
    }
    assert_string_equal(shell(0, "grep ' ¦ ' r.csv | cut -d, -f3 | sort -u"), "1\n");
    /* Each quoted line is what that line of that file says. */
    shell(0, "gridlab report r.csv && grep -o '%% plan.c:[0-9]*<dd><code>[a-z_]*' report.html | "
             "head -1 | tr ':<>' '   ' |"
             "{ read -r _ file line _ _ start; [ -n \"$start\" ] &&"
             "sed -n \"${line}p\" \"$SOURCE/variants/tanks/$file\" | grep \"^ *$start\"; }");
}

TEST(an_inlined_call_does_not_take_the_lines_after_it) {
    g_autoptr(Profile) profile =
        profile_parse("events: Ir\nfl=a.c\nfn=f\nfi=b.h\ncalls=1 9\n63 40\n54 75\nfi=b.h\n68 "
                      "10\ncalls=1 9\n69 40\n68 15\ntotals: 100\n",
                      NULL);
    g_autofree char *lines = profile_list_lines(profile);
    assert_string_equal(lines, "75.0% a.c:54: (in f) ¦ 25.0% b.h:68: (in f)");
}

#define plot_test(name) cmocka_unit_test_setup_teardown(name, start, shell_leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        plot_test(a_question_is_one_figure_with_its_answer),
        plot_test(each_question_gets_one_figure_and_the_rest_come_on_request),
        plot_test(each_sweep_or_problem_gets_one_figure),
        plot_test(a_ladder_has_counts_beside_its_times),
        plot_test(a_workload_keeps_its_file_names_and_gets_plain_labels),
        plot_test(a_variant_keeps_its_colour),
        plot_test(no_two_of_many_variants_share_a_colour),
        plot_test(each_format_has_the_size_asked_for),
        plot_test(type_grows_with_the_picture),
        plot_test(what_does_not_fit_is_said_to_be_left_out),
        plot_test(a_bad_choice_is_refused_before_anything_is_drawn),
        plot_test(the_hottest_lines_reach_the_report_through_the_results),
        cmocka_unit_test(an_inlined_call_does_not_take_the_lines_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
