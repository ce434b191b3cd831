/* Variants behind a harness, and the commands init and run. */
#include "tests/support/shell.h"

#define BENCH "gridlab bench --problem p --input p/data/small.in --rounds 2 "
#define ROWS                                                                                       \
    "| gridlab compare /dev/stdin --format csv | tail -n +2 | cut -d, -f3,5,10 | sort | xargs"

/* The folder that init writes, with the variant `pairs` alone. */
static void start(void) {
    shell(0, "gridlab init p && rm p/variants/sorted.c");
}

/* A variant that runs `code`, and then gives the right answer. */
static void write_variant(const char *name, const char *code) {
    g_autofree char *path = g_strconcat("p/variants/", name, NULL);
    g_autofree char *text =
        g_strdup_printf("#include <stdint.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
                        "/* It has no main() {}. */\n#ifdef ALONE\nint main(void) {}\n#endif\n"
                        "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
                        "size_t count_different(int32_t *numbers, size_t count) {\n"
                        "%s\nsize_t different = count;\n"
                        "for (size_t i = 0; i < count; i++) for (size_t j = 0; j < i; j++)\n"
                        "if (numbers[i] == numbers[j]) { different--; break; }\n"
                        "for (size_t i = 0; i < count; i++) numbers[i] = 0;\n"
                        "return different; }\n",
                        code);
    write_file(path, text);
}

static double median_ns(const char *timer) {
    return g_ascii_strtod(shell(0,
                                "gridlab compare a.csv --format csv | awk -F, "
                                "'$3 == \"%s\" && $5 == \"pairs\" { print $14 }'",
                                timer),
                          NULL);
}

TEST(init_and_run_lead_to_a_report) {
    assert_shell(0, "gridlab run '내 문제'", "gridlab init '내 문제'");
    shell(0,
          "cd '내 문제'; sed -i 's/^sizes.*/sizes = 4, 1024/' problem.suite; ls -lR > ../before");
    const char *output = shell(0, "cd '내 문제' && gridlab run . && ls -lR | diff ../before -");
    assert_contains(output, "sorted");
    assert_contains(output, "내 문제-results/report.html");
    assert_null(strstr(output, "cell"));
    shell(0, "cd *-results; grep -q sorted report.html; ls charts/*.svg; cp results.csv ../kept");
    assert_shell(2, "results.csv exists", "gridlab run '내 문제' -o *-results");
    shell(0, "gridlab run '내 문제' -o *-results --resume && cmp kept *-results/results.csv");
    assert_shell(2, "new or empty folder", "gridlab init '내 문제'");
    assert_shell(0, "gridlab run ./trees", "gridlab init trees");
    shell(2, "gridlab run missing");
    shell(1, "test -e missing-results");
    assert_nothing_left();
}

/* The variant wipes the numbers, so it would answer 1 if it ever met a state twice. */
TEST(each_solve_has_a_fresh_state_under_both_timers) {
    start();
    write_variant("wipes.cpp", "");
    write_file("p/variants/whole.c", "#include <stdio.h>\nint main(void) { puts(\"3\"); }\n");
    const char *rows = shell(0, BENCH "--timer kernel 2> log " ROWS);
    assert_contains(rows, "kernel,wipes,ok");
    assert_null(strstr(rows, "kernel,whole"));
    rows = shell(0, BENCH "--timer process 2> log " ROWS);
    assert_contains(rows, "process,wipes,ok");
    assert_contains(rows, "process,whole,ok");
}

/* Preparing and finishing sleep for 20 ms each, which no noise adds to a solve of five numbers. */
TEST(only_the_work_is_timed) {
    start();
    shell(0, "sed -i '1i #include <unistd.h>\n; s/(void)size;/usleep(20000);/;"
             "s/free(state);/& usleep(20000);/' p/harness.c");
    shell(0, BENCH "--timer kernel > a.csv");
    assert_true(median_ns("kernel") > 0 && median_ns("kernel") < 20e6);
    shell(0, BENCH "--timer process > a.csv");
    assert_true(median_ns("process") >= 40e6);
}

TEST(a_wrong_solve_among_right_ones_is_found) {
    start();
    write_variant("flaky.c", "if (random() % 8 == 1) return 9;");
    write_variant("wrong.c", "return 4;");
    write_variant("crashes.c", "abort();");
    const char *rows = shell(0, BENCH "--timer kernel 2> log " ROWS);
    assert_contains(rows, "kernel,flaky,wrong");
    assert_contains(rows, "kernel,wrong,wrong");
    assert_contains(rows, "kernel,crashes,crash");
    assert_contains(rows, "kernel,pairs,ok");
    assert_shell(1, "report.html",
                 "sed -i 's/^sizes.*/sizes = 16/' p/problem.suite; gridlab run p");
}

/* The count is kept in the environment, which outlasts the loading anew. Each worker's second
 * answer differs and is within the tolerance, and only its third is not. */
TEST(a_wrong_output_after_another_right_one_is_found) {
    start();
    shell(0, "echo 'tolerance = 0.4' > keys; sed -i '/^\\[problem\\]/r keys' p/problem.suite");
    write_variant("drifts.c", "if (getenv(\"TWICE\")) return 9;\n"
                              "if (getenv(\"ONCE\")) { setenv(\"TWICE\", \"\", 1); return 4; }\n"
                              "setenv(\"ONCE\", \"\", 1);");
    write_variant("wavers.c", "if (random() % 2 == 0) return 4;");
    const char *rows = shell(0, BENCH "--timer kernel 2> log " ROWS);
    assert_contains(rows, "kernel,drifts,wrong");
    assert_contains(rows, "kernel,wavers,ok");
}

TEST(the_harness_and_the_variant_each_answer_for_their_own_code) {
    start();
    write_file("p/variants/misnamed.c", "int count(void) { return 3; }\n");
    assert_shell(1, "undefined reference to `count_different'", BENCH "--timer kernel");
    shell(0, "rm p/variants/misnamed.c; echo 'oops' >> p/harness.c");
    const char *output = shell(2, BENCH);
    assert_contains(output, "the harness does not compile: harness.c:");
}

TEST(a_crash_in_the_harness_is_no_fault_of_the_variant) {
    static const char *const faults[][3] = {
        {"s/(void)size;/abort();/", BENCH "--timer kernel", "harness.c:17: abort();"},
        {"s/(void)size;/exit(1);/", "gridlab check p --cases 0", "harness.c:17: exit(1);"},
        {"s/free(state);/& free(given);/", BENCH "--timer process", "harness.c:38: free(state);"}};
    start();
    shell(0, "cp p/harness.c right.c");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        const char *output =
            shell(2, "sed '%s' right.c > p/harness.c; %s", faults[i][0], faults[i][1]);
        assert_contains(output, "the harness crashed in its own code");
        assert_contains(output, faults[i][2]);
    }
}

/* It spoils the header of the state's block, so the crash comes in the harness's call of free. */
TEST(a_variant_answers_for_the_memory_that_it_spoils) {
    start();
    write_variant("spoils.c", "((volatile size_t *)numbers)[-3] = 1;");
    assert_contains(shell(0, BENCH "--timer process 2> log " ROWS), "process,spoils,crash");
}

TEST(a_harness_in_cpp_needs_no_c_names) {
    start();
    shell(0, "sed 's/^size_t count_d/extern \"C\" &/; s/= given/= (State *)given/;"
             "s/= malloc/= (State *)malloc/' p/harness.c > p/harness.cpp; rm p/harness.c");
    assert_contains(shell(0, BENCH "--timer kernel 2> log " ROWS), "kernel,pairs,ok");
}

TEST(an_output_or_an_appetite_without_end_is_stopped) {
    start();
    shell(0, "sed -i 's/free(state);/while (state->answer == 9) fprintf(output, \"%%9999d\", 1);/' "
             "p/harness.c");
    write_variant("endless.c", "return 9;");
    write_variant("hog.c",
                  "for (int i = 0; i < 400000; i++) *(volatile char *)malloc(2000) = 1; sleep(1);");
    shell(1, "sed -i 's/# memory_limit = 512/memory_limit = 64/' p/problem.suite;" BENCH
             "--timer kernel > a.csv");
    shell(0,
          "grep ',endless,.*,wrong,.*limit on output' a.csv && grep ',hog,.*out of memory' a.csv");
}

TEST(check_and_explain_see_behind_the_harness) {
    start();
    write_variant("long.c", "if (count > 7) return 0;");
    shell(1, "gridlab check p long --cases 5 -o small.in");
    assert_in_range(g_ascii_strtoull(shell(0, "head -n 1 small.in"), NULL, 10), 8, 15);
    assert_shell(0, "count_different", "gridlab explain p pairs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(init_and_run_lead_to_a_report),
        shell_test(each_solve_has_a_fresh_state_under_both_timers),
        shell_test(only_the_work_is_timed),
        shell_test(a_wrong_solve_among_right_ones_is_found),
        shell_test(a_wrong_output_after_another_right_one_is_found),
        shell_test(the_harness_and_the_variant_each_answer_for_their_own_code),
        shell_test(a_crash_in_the_harness_is_no_fault_of_the_variant),
        shell_test(a_variant_answers_for_the_memory_that_it_spoils),
        shell_test(a_harness_in_cpp_needs_no_c_names),
        shell_test(an_output_or_an_appetite_without_end_is_stopped),
        shell_test(check_and_explain_see_behind_the_harness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
