/* explain from end to end. It samples each subject for a second or more, so these take a while. No
 * speed is asserted: where time must lead, the other code has next to no work. */
#include "tests/support/counts.h"

enum { INSTRUCTIONS = 2, PEAK_STACK = 9 };

#define WORK                                                                                       \
    "#include <pthread.h>\n#include <stdio.h>\n#include <sys/wait.h>\n#include <unistd.h>\n"       \
    "#include <valgrind/valgrind.h>\n"                                                             \
    "#define LOOP(name, n) __attribute__((noinline)) static void *name(void *p) { "                \
    "for (volatile int i = 0; i < n; i++) {} return p; }\n"                                        \
    "LOOP(before, 100000)\nLOOP(work, 2000000)\nLOOP(longer, 40000000)\nLOOP(brief, 1000)\n"

/* Each answers a.in after running `code`. */
static void write_program(const char *name, const char *code) {
    g_autofree char *text =
        g_strconcat(WORK "int main(int argc, char **argv) {", code, " puts(\"0\"); }\n", NULL);
    write_file(name, text);
    write_file("a.in", "4 0 1 1 1 1\n");
}

static void write_solver(const char *name, const char *code) {
    g_autofree char *text = g_strconcat(
        WORK "#include \"gridlab_solver.h\"\n"
             "int gridlab_solve_tanks(const gridlab_tanks *in, gridlab_answer *answer) {",
        code, " answer->values[0] = 0; return 0; }\n", NULL);
    write_file(name, text);
    write_file("a.in", "4 0 1 1 1 1\n");
}

TEST(counts_repeat_and_show_a_small_edit) {
    need_valgrind();
    shell(0,
          "gridlab gen firestorm --family large-turns --size 4 --steps 50 > a.in; for f in a b; do "
          "\"$FAULTY\"/bin/gridlab explain firestorm same-work more-work --input a.in --format csv "
          "| cut -d, -f1-12 > $f; done; cmp a b");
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

static void assert_same_work(const char *first, const char *second) {
    shell(0, "gridlab explain tanks %s %s --input a.in --format csv > out", first, second);
    const double ratio = figure("out", 2, INSTRUCTIONS) / figure("out", 1, INSTRUCTIONS);
    assert_true(ratio > 0.98 && ratio < 1.02);
    /* The samples are followed by the hottest functions by time. */
    assert_string_equal(shell(0, "grep -cE ',[0-9]+,[0-9]+,[0-9]+,\"work ' out"), "2\n");
}

TEST(threads_and_children_are_sampled_and_counted) {
    need_valgrind();
    static const char *const ways[] = {
        "before(0); work(0);",
        "before(0); pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0);",
        "before(0); if (fork() == 0) { work(0); _exit(0); } wait(0);"};
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        g_autofree char *program = g_strdup_printf("program%zu.c", i);
        g_autofree char *solver = g_strdup_printf("solver%zu.c", i);
        write_program(program, ways[i]);
        write_solver(solver, ways[i]);
    }
    assert_same_work("program0.c", "program1.c");
    assert_same_work("solver0.c", "solver1.c");
    assert_true(figure("out", 1, PEAK_STACK) > 0 && figure("out", 2, PEAK_STACK) == 0);
    assert_same_work("program2.c", "solver2.c");
    write_program("starts.c", "if (argc > 1) return work(0) != 0; if (fork() == 0) "
                              "execl(argv[0], argv[0], \"again\", NULL); before(0); wait(0);");
    assert_same_work("program2.c", "starts.c");
}

TEST(time_leads_and_the_harness_is_left_out) {
    need_valgrind();
    write_solver("a.c", "work(0); if (!RUNNING_ON_VALGRIND) longer(0);");
    shell(0, "gridlab explain tanks a.c --input a.in > out");
    assert_shell(0, "0.0%  longer", "sed -n 3p out");
    assert_shell(0, "100.0%  work", "sed -n 4p out");
    /* Nearly all of this run goes into loading the solver anew, and into forgetting. */
    write_solver("b.c", "brief(0); brief(0); brief(0);");
    shell(0, "gridlab explain tanks b.c --input a.in > out");
    assert_shell(0, "brief", "sed -n 3p out");
    shell(1, "grep -E 'predictor|dl-|slice.c|serve.c|benchmark.c|counting.c' out");
}

TEST(a_solve_is_sampled_as_new) {
    need_valgrind();
    write_solver("a.c", "static int seen; if (seen++) longer(0); else work(0);");
    assert_null(strstr(shell(0, "gridlab explain tanks a.c --input a.in"), "longer"));
}

TEST(a_stage_is_sampled_alone) {
    shell(0, "gridlab gen firestorm --size 6 --steps 4 > a.in");
    const char *printed = shell(
        0, "gridlab explain firestorm copy+bfs in-place+bfs --input a.in --phase rotate --asm");
    assert_contains(printed, "The hottest loop of copy+bfs, in turn");
    assert_contains(printed, "The hottest loop of in-place+bfs, in turn");
    assert_null(strstr(printed, "melt"));
}

TEST(filling_memory_is_not_counted_by_the_byte) {
    need_valgrind();
    shell(0, "gridlab explain tanks grid --format csv > out");
    assert_shell(0, "\"level ", "cut -d, -f12 out");
    shell(1, "cut -d, -f12- out | cut -d'\"' -f2 | grep mem");
}

/* valgrind answers an instruction of AVX-512 with the same signal. */
TEST(what_valgrind_cannot_run_still_has_times_and_rows) {
    need_valgrind();
    write_solver("a.c", "if (RUNNING_ON_VALGRIND) __builtin_trap(); work(0);");
    const char *printed = shell(0, "gridlab explain tanks a.c --input a.in | tr '\\n' ' '");
    assert_contains(printed, "LOOP(work");
    assert_contains(printed, "a.c has no counts: it runs, but under valgrind it");
    write_file("b.c", "#include <valgrind/valgrind.h>\n"
                      "#define gridlab_solve_tanks solve\n"
                      "#include \"example.h\"\n"
                      "#undef gridlab_solve_tanks\n"
                      "__attribute__((visibility(\"default\")))\n"
                      "int gridlab_solve_tanks(const gridlab_tanks *in, gridlab_answer *answer) {\n"
                      " if (RUNNING_ON_VALGRIND) __builtin_trap();\n"
                      " return solve(in, answer); }\n");
    assert_shell(0, "going on without counts for b.c",
                 "cp \"$SOURCE\"/examples/solvers/tanks.c example.h; gridlab bench --problem tanks "
                 "--input a.in --variant plan --solver b.c --counts --rounds 2 -o r.csv");
    assert_string_equal(shell(0, "grep -c ',kernel,total,tanks,[^,]*,b.c,.*,ok,' r.csv"), "2\n");
}

TEST(an_interpreter_has_times_and_a_note) {
    need_tool("python3");
    write_file("a.py", "sum(range(1000000))\nprint(0)\n");
    const char *printed =
        shell(0, "echo 4 0 1 1 1 1 > a.in; gridlab explain tanks a.py --input a.in | tr '\\n' ' '");
    assert_contains(printed, "samples, so a share of time");
    assert_contains(printed, "would see only the interpreter");
}

TEST(valgrind_is_given_no_server) {
    need_valgrind();
    shell(
        0,
        "mkdir tools; printf '#!/bin/sh\\necho \"[$DEBUGINFOD_URLS]\" >> \"%%s/seen\"\\nexit 1\\n' "
        "\"$PWD\" > tools/valgrind; chmod +x tools/valgrind; DEBUGINFOD_URLS=\"file://$PWD\" "
        "PATH=\"$PWD/tools:$PATH\" gridlab explain tanks grid");
    assert_string_equal(shell(0, "sort -u seen"), "[]\n");
}

TEST(callgrinds_file_is_kept_beside_an_older_one) {
    need_valgrind();
    assert_shell(0, "wrote callgrind-2.out for grid",
                 "echo mine > callgrind.out; gridlab explain tanks grid --keep-callgrind");
    assert_string_equal(shell(0, "cat callgrind.out"), "mine\n");
    assert_shell(0, "grid.c:level", "callgrind_annotate callgrind-2.out");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(counts_repeat_and_show_a_small_edit),
        shell_test(the_design_questions_get_their_causes),
        shell_test(a_programs_heap_and_stack_are_its_own),
        shell_test(threads_and_children_are_sampled_and_counted),
        shell_test(time_leads_and_the_harness_is_left_out),
        shell_test(a_solve_is_sampled_as_new),
        shell_test(a_stage_is_sampled_alone),
        shell_test(filling_memory_is_not_counted_by_the_byte),
        shell_test(what_valgrind_cannot_run_still_has_times_and_rows),
        shell_test(an_interpreter_has_times_and_a_note),
        shell_test(valgrind_is_given_no_server),
        shell_test(callgrinds_file_is_kept_beside_an_older_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
