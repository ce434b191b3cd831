/* explain, and counts as columns. Counts repeat exactly, so no speed is asserted. */
#include <stdlib.h>

#include "bench/explain/profile.h"
#include "tests/support/programs.h"

static void need_valgrind(void) {
    need_tool("valgrind");
    const char *facts = shell(0, "gridlab-gbench --describe");
    if (strstr(facts, "callgrind=yes") == NULL) {
        const bool sanitized = strstr(facts, "-fsanitize") != NULL;
        assert_true(sanitized || g_getenv("GRIDLAB_ALL_TOOLS") == NULL);
        skip();
    }
}

static double figure(const char *file, int row, int column) {
    return strtod(shell(0, "sed -n %dp %s | cut -d, -f%d", row + 1, file, column), NULL);
}

TEST(callgrinds_output_is_summed_by_function_and_line) {
    g_autoptr(Profile) profile = profile_parse(
        "events: Ir Dr I1mr D1mr DLmw Bcm\nfl=a.c\nfn=outer.part.0\n3 10 4 1 2\ncfn=inner\ncalls=1 "
        "9\n4 999 9 9 9 9 9\n"
        "fi=b.h\n7 30 0 0 0 5 "
        "6\nfl=./sysdeps/multiarch/memmove-vec.S\nfn=__memcpy_avx_unaligned\n1 60\ntotals: 100\n",
        NULL);
    const double *totals = profile->totals.figures;
    assert_true(totals[FIGURE_INSTRUCTIONS] == 100 && totals[FIGURE_L1_MISSES] == 3 &&
                totals[FIGURE_LAST_LEVEL_MISSES] == 5 && totals[FIGURE_BRANCH_MISSES] == 6);
    g_autofree char *summary = profile_summarize(profile);
    assert_string_equal(summary, "memmove 60%, outer 40%");
    const Hotspot *second = g_ptr_array_index(profile->lines, 1);
    assert_true(strcmp(second->file, "b.h") == 0 && second->line == 7 &&
                second->instructions == 30);
    assert_null(profile_parse("events: Ir\n1 5\n", NULL));
}

TEST(counts_repeat_and_show_a_small_edit) {
    need_valgrind();
    shell(0,
          "gridlab gen firestorm --family large-turns --size 4 --steps 50 > a.in; for f in a b; do "
          "\"$FAULTY\"/bin/gridlab explain firestorm same-work more-work --input a.in --format csv "
          "> $f; done; cmp a b");
    const double ratio = figure("a", 2, 2) / figure("a", 1, 2);
    assert_true(ratio > 1.017 && ratio < 1.022); /* 51 casts for 50 */
    assert_shell(0, "The work is identical", "gridlab explain tanks plan plan");
}

TEST(the_design_questions_get_their_causes) {
    need_valgrind();
    shell(0, "gridlab gen trees --family dense --steps 25 > a.in; gridlab gen firestorm --family "
             "solid --size 7 --steps 1 > b.in");
    const char *printed = shell(0, "gridlab explain trees vector-insert age-buckets --input a.in");
    assert_contains(printed, "memmove");
    assert_contains(printed, "ages_sort");
    assert_contains(printed, "while (items[low] < pivot) {");
    assert_shell(0, "chiefly in turn.",
                 "gridlab explain firestorm copy+bfs in-place+bfs --input b.in --phase rotate | tr "
                 "'\\n' ' '");
    assert_shell(0, "differs most is peak stack",
                 "gridlab explain firestorm copy+dfs copy+bfs --input b.in | tr '\\n' ' '");
}

TEST(a_programs_heap_and_stack_are_its_own) {
    need_valgrind();
    write_file(
        "a.c",
        "#include <stdlib.h>\n#include <unistd.h>\nint main(void) {\n volatile char "
        "deep[300000];\n deep[0] = 1;\n"
        " for (int i = 0; i < 7; i++) { char *volatile kept = malloc(100000); free(kept); }\n"
        " return write(1, \"0\\n\", 2) != 2; }\n");
    shell(0, "echo 4 0 1 1 1 1 > a.in; gridlab explain tanks a.c --input a.in --format csv > a");
    assert_true(figure("a", 1, 6) == 7 && figure("a", 1, 7) == 700000);
    assert_in_range(figure("a", 1, 8), 100000, 100100);
    assert_in_range(figure("a", 1, 9), 299000, 302000);
    assert_shell(1, "wrong answer", "gridlab explain tanks a.c");
}

TEST(what_is_missing_is_named) {
    assert_shell(3, "install the package valgrind",
                 "PATH=\"$BUILD/bin\" gridlab explain tanks plan");
    assert_shell(2, "would see only the interpreter", "gridlab explain tanks 'sh -c true'");
    assert_shell(2, "choose from: total, steps, answer, read, add",
                 "gridlab explain tanks plan --phase melt");
    write_file(
        "s",
        "[suite]\nformat = 1\nrounds = 1\n[w]\nproblem = tanks\nvariants = plan\ncounts = yes\n");
    assert_shell(0, "going on without counts",
                 "PATH=\"$BUILD/bin\" gridlab bench --suite s -o r.csv");
}

TEST(a_suite_asks_for_counts_and_a_stage) {
    need_valgrind();
    write_file("s", "[suite]\nformat = 1\nrounds = 8\n[w]\nquestion = Which?\nproblem = "
                    "firestorm\nfamily = small-turns\n"
                    "sizes = 5, 6\nsteps = 4\ninputs = 1\nphases = rotate\ncounts = 6\nvariants = "
                    "copy+bfs, in-place+bfs, still-ice\n");
    assert_shell(0, "still-ice declines the phase rotate", "gridlab bench --suite s -o r.csv");
    assert_shell(0, "branch misses (simulated)", "gridlab compare r.csv");
    assert_string_equal(shell(0, "gridlab compare r.csv --format csv | grep -c 'turn [0-9]*%%'"),
                        "2\n");
    shell(0, "gridlab plot r.csv && grep -q instructions charts/counts-w-kernel-rotate.svg && "
             "gridlab report r.csv && grep -q 'id=\"counts\"' report.html");
}

TEST(kernel_memory_is_the_variants_own) {
    if (strstr(shell(0, "gridlab-gbench --describe"), "-fsanitize") != NULL) {
        skip();
    }
    shell(0, "gridlab gen tanks > a.in; gridlab bench --problem tanks --input a.in --variant grid "
             "--rounds 1 > r.csv");
    assert_in_range(figure("r.csv", 1, 15), 2 * 102 * 102 * 4,
                    2 * 102 * 102 * 4 + 4000); /* its two maps */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callgrinds_output_is_summed_by_function_and_line),
        shell_test(counts_repeat_and_show_a_small_edit),
        shell_test(the_design_questions_get_their_causes),
        shell_test(a_programs_heap_and_stack_are_its_own),
        shell_test(what_is_missing_is_named),
        shell_test(a_suite_asks_for_counts_and_a_stage),
        shell_test(kernel_memory_is_the_variants_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
