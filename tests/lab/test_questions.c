/* A question's sides, its cause and its control. Except in the last tests, the rows are made up. */
#include "tests/support/shell.h"

#define COUNTS "instructions,l1_misses,last_level_misses,branch_misses,page_faults,peak_bytes"

/* BFS takes 100 µs, and DFS and its control three times that. `counts` are those of DFS. */
static void write_race(const char *counts) {
    g_autoptr(GString) rows = g_string_new(
        "format,run,round,timer,phase,problem,workload,status,question,description,l3_bytes,"
        "variant,wall_ns,side_name,drawback," COUNTS "\n");
    for (uint32_t round = 1; round <= 9; round++) {
        g_autofree char *start =
            g_strdup_printf("1,r,%u,kernel,total,firestorm,w,ok,Which?,solid ice,8388608", round);
        g_string_append_printf(
            rows, "%s,copy+bfs,100000,BFS,queues,1000000,1000,1000,1000,0,4096\n", start);
        g_string_append_printf(rows, "%s,copy+dfs,300000,DFS,goes deep,%s\n", start, counts);
        g_string_append_printf(rows, "%s,copy+dfs@control,303000,,,,,,,,\n", start);
    }
    write_file("a", rows->str);
}

static const char *summary_with(const char *counts) {
    write_race(counts);
    return shell(0, "gridlab compare a --summary | tr -s ' \\n' ' '");
}

TEST(a_cause_starts_in_plain_words_and_names_the_count_that_accounts_for_the_gap) {
    static const char *const cases[][3] = {
        {"2900000,1000,1000,1000,0,4096", "does more work.", "and runs 2.90× the instructions."},
        {"1200000,60000,1000,1000,0,2097152", "waits longer for memory.",
         "and has 60.0× the simulated L1 cache misses, in 2.00 MiB of memory against 4.00 KiB."},
        {"1000000,1000,1000,50000,0,4096", "makes the processor guess wrong more often.",
         "and has 50.0× the simulated branch misses."},
        {"1000000,1000,1000,1000,700,4096", "waits for fresh memory from the system.",
         "and has 700 page faults against none."},
        {"1000000,11000,11000,1000,0,16777216", "outgrows the caches.",
         "and has 11.0× the simulated last-level cache misses, in 16.0 MiB"},
        {"1800000,1000,1000,16000,0,4096",
         "does more work and makes the processor guess wrong more often.",
         "runs 1.80× the instructions, and has 16.0× the simulated branch misses."}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *expected = g_strdup_printf(
            "Why: DFS goes deep, so it %s On solid ice it takes 3.00× as long as BFS, %s",
            cases[i][1], cases[i][2]);
        assert_contains(summary_with(cases[i][0]), expected);
    }
}

TEST(no_count_is_offered_for_a_gap_that_it_cannot_account_for) {
    static const char *const cases[] = {
        "1220000,1000,1000,1000,0,4096",     /* a fifth more instructions */
        "1000000,1000,1000,1000,3,4194304",  /* ratios without bound, of next to nothing */
        "1000000,11000,11000,1000,0,1048576" /* misses that only a first solve has */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *summary = summary_with(cases[i]);
        assert_contains(summary,
                        "The counts do not show why. On solid ice, DFS takes 3.00× as long");
        assert_null(strstr(summary, "goes deep"));
    }
    /* Both sleep for most of their time. */
    write_race("3000000,1000,1000,1000,0,4096");
    assert_shell(0, "The counts do not show why",
                 "sed -E -i 's/(,30[03]000|bfs,100000),/\\1000,/' a; gridlab compare a --summary");
}

TEST(the_sides_have_their_plain_names_everywhere) {
    assert_contains(summary_with("2900000,1000,1000,1000,0,4096"),
                    "Which? BFS wins on solid ice (3.00×). DFS wins on none");
    const char *texts = shell(0, "gridlab plot a --all > list && cat charts/* " TEXTS);
    assert_contains(texts, "BFS wins, by 3.00×|");
    assert_contains(texts, "DFS takes 3.00× as long as BFS: it does more work|");
    assert_null(strstr(texts, "copy+"));
    assert_shell(0, "BFS wins, by 3.00×", "gridlab report a && cat report.html");
    assert_shell(0, "BFS (copy+bfs)", "gridlab compare a");
    assert_shell(0, ",copy+bfs,3,", "gridlab compare a --format csv");
}

TEST(the_control_is_in_the_line_on_noise_and_in_no_table) {
    write_race(",,,,,");
    static const char *const commands[] = {"compare a", "compare a --format markdown",
                                           "compare a --baseline copy+bfs",
                                           "report a -o r.html && cat r.html"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        const char *text = shell(0, "gridlab %s", commands[i]);
        assert_contains(text, "The two differ by 1.0%");
        assert_null(strstr(text, "@control"));
    }
    assert_shell(0, "copy+dfs@control", "gridlab compare a --format csv");
    assert_shell(0, "copy+dfs@control", "sed -i '/@control/s/,ok,/,crash,/' a; gridlab compare a");
}

#define SUITE                                                                                      \
    "[suite]\nformat = 1\nrounds = 1\n[w]\nproblem = tanks\nsizes = 4\nquestion = Which?\n"

TEST(a_suite_gives_the_names_and_drawbacks) {
    write_file("s", SUITE "variants = plan, grid\nside_names = by plan, on a grid\n"
                          "drawbacks = thinks ahead, walks each cell\n");
    shell(0, "gridlab bench --suite s > r.csv && grep ',total,tanks,w,plan,.*by plan.*thinks "
             "ahead' r.csv &&"
             "grep ',total,tanks,w,grid,.*on a grid.*walks each cell' r.csv");
}

TEST(each_variant_needs_its_name) {
    write_file("s", SUITE "variants = plan, grid\nside_names = one\n");
    assert_shell(2, "'side_names' needs one item for each name in 'variants'",
                 "gridlab bench --suite s");
    write_file("s", SUITE "drawbacks = one\n");
    assert_shell(2, "'drawbacks' needs one item for each name in 'variants'",
                 "gridlab bench --suite s");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(a_cause_starts_in_plain_words_and_names_the_count_that_accounts_for_the_gap),
        shell_test(no_count_is_offered_for_a_gap_that_it_cannot_account_for),
        shell_test(the_sides_have_their_plain_names_everywhere),
        shell_test(the_control_is_in_the_line_on_noise_and_in_no_table),
        shell_test(a_suite_gives_the_names_and_drawbacks),
        shell_test(each_variant_needs_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
