/* explain, and counts as columns. Counts repeat exactly, so no speed is asserted. */
#include "bench/explain/callgrind_file.h"
#include "bench/explain/profile_text.h"
#include "bench/explain/symbols.h"
#include "tests/support/counts.h"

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
    assert_true(strcmp(second->file, "b.h") == 0 && second->line == 7 && second->cost == 30);
    assert_null(profile_parse("events: Ir\n1 5\n", NULL));
}

TEST(a_function_goes_by_its_plain_name) {
    static const char *const names[][2] = {
        {"std::_Rb_tree<int, std::pair<int, int> >::_M_erase(Node<int>*) [clone .isra.0]",
         "std::_Rb_tree::_M_erase"},
        {"Node<int>* find<int>(int)", "find"},
        {"operator new(unsigned long)", "operator new"},
        {"main.(*Row).level", "main.(*Row).level"},
        {"<Map<I> as Iterator>::fold", "<Map as Iterator>::fold"},
        {"(anonymous namespace)::grow(Cell&)", "grow"},
        {"0x0000000000012340", "(libz.so.1)"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *name = symbol_plain_name("/lib/libz.so.1", "a.cpp", names[i][0]);
        assert_string_equal(name, names[i][1]);
    }
}

TEST(the_worker_and_the_loader_are_left_out) {
    g_autoptr(Profile) profile = profile_parse(
        "events: Ir\nob=/x/gridlab-gbench\nfl=./bench/worker/serve.c\nfn=work\n1 5\n"
        "fl=./variants/a.c\nfn=level\n1 30\nob=/lib/ld-linux-x86-64.so.2\nfn=_dl_start\n"
        "1 7\nob=/x/mine\nfl=bench/worker/a.c\nfn=own\n1 10\ntotals: 52\n",
        NULL);
    g_autofree char *summary = profile_summarize(profile);
    assert_string_equal(summary, "level 75%, own 25%");
    assert_true(profile->totals.figures[FIGURE_INSTRUCTIONS] == 40);
}

TEST(without_valgrind_the_times_and_the_loop_still_come) {
    need_tool("objdump");
    write_file("a.c", "#include <stdio.h>\n"
                      "volatile long sum;\n"
                      "__attribute__((noinline)) void spin(void) {\n"
                      " for (long i = 0; i < 20000000; i++) sum += i;\n"
                      " sum = 12345;\n"
                      "}\n"
                      "int main(void) { spin(); puts(\"0\"); }\n");
    shell(0, "gcc -g -O1 -static a.c -o a; echo 4 0 1 1 1 1 > a.in; mkdir tools; "
             "for t in nm addr2line objdump; do ln -s \"$(command -v $t)\" tools; done; "
             "PATH=\"$BUILD/bin:$PWD/tools\" gridlab explain tanks ./a --input a.in --asm > out");
    assert_shell(0, "install the package valgrind", "tr '\\n' ' ' < out");
    assert_shell(0, "spin", "sed -n 3p out");
    const char *loop = shell(0, "sed -n '/hottest loop of/,/These take/p' out");
    assert_contains(loop, "for (long i = 0;");
    assert_true(g_regex_match_simple("^ +[0-9.]+% +[0-9a-f]+ +[a-z]+", loop, G_REGEX_MULTILINE, 0));
    assert_null(strstr(loop, "12345"));
}

TEST(what_is_missing_is_named) {
    assert_shell(3, "install the package binutils",
                 "PATH=\"$BUILD/bin\" gridlab explain tanks grid");
    assert_shell(2, "--asm has no CSV", "gridlab explain tanks plan --asm --format csv");
    assert_shell(2, "--only-run finds nothing out",
                 "gridlab explain tanks plan --only-run 1 --asm");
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
    shell(0,
          "gridlab plot r.csv --all && grep -q instructions charts/counts-w-kernel-rotate.svg && "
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
        cmocka_unit_test(a_function_goes_by_its_plain_name),
        cmocka_unit_test(the_worker_and_the_loader_are_left_out),
        shell_test(without_valgrind_the_times_and_the_loop_still_come),
        shell_test(what_is_missing_is_named),
        shell_test(a_suite_asks_for_counts_and_a_stage),
        shell_test(kernel_memory_is_the_variants_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
