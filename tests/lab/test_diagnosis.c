/* What check says of a failure: its cause, its line, and whether it is one of time. */
#include "bench/judge/time_limit.h"
#include "tests/support/programs.h"

#define FEW " --cases 30"

static const char *check_edited(int status, const char *file, const char *code,
                                const char *options) {
    write_edited(file, "tanks.c", code);
    return shell(status, "gridlab check tanks %s %s" FEW, file, options);
}

TEST(a_habit_of_input_or_output_is_named) {
    static const char *const cases[][2] = {
        {"s/count = next_number()/freopen(\"input.txt\", \"r\", stdin); &/",
         "never reads standard input"},
        {"s/count = next_number()/next_number(); &/", "reads a count of tests first."},
        {"s/count = next_number()/next_number(); &/; s/printf(\"/&#1 /",
         "reads a count of tests first, and prints #1"},
        {"s/printf(\"/&#1 /", "prints #1 before the answer"},
        {"s/return 0/return 1/", "ends with an exit status other than 0"},
        {"/printf/d", "never prints."},
    };
    write_edited("right.c", "tanks.c", "");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *line = g_strconcat("\nlikely cause: it ", cases[i][1], NULL);
        assert_shell(1, line, "sed '%s' right.c > a.c; gridlab check tanks a.c" FEW, cases[i][0]);
    }
    need_tool("python3");
    assert_null(strstr(shell(1, "echo 'import absent' > a.py; gridlab check tanks a.py" FEW),
                       "likely cause"));
}

TEST(characters_that_cannot_be_seen_are_shown_and_named) {
    const char *printed = check_edited(1, "a.c", "putchar(0);", "");
    assert_contains(printed, "wrong answer: its output has a null byte (\\x00)\n"
                             "likely cause: it prints characters that cannot be seen.");
    assert_contains(printed, "actual output:\n  \\x000\n");
    printed = check_edited(1, "a.c", "fputs(\"\\uFEFF\", stdout);", "");
    assert_contains(printed, "its output has a byte-order mark (\\uFEFF)\n");
}

TEST(silence_on_some_inputs_or_after_an_exception_is_no_habit) {
    const char *printed = check_edited(1, "a.c", "if (count > 4) return 0;", "");
    assert_contains(printed, "wrong answer: it printed nothing\n");
    assert_null(strstr(printed, "never prints"));
    need_tool("python3");
    write_file("a.py", "import threading\ndef main():\n    input()\n    [][1]\n"
                       "threading.Thread(target=main).start()\n");
    assert_shell(1, "wrong answer: it printed nothing\na.py:4: IndexError: list index",
                 "gridlab check tanks a.py --cases 0");
}

TEST(no_cause_is_named_unless_it_accounts_for_every_output) {
    assert_null(strstr(check_edited(1, "a.c", "rounds += count == 8;", ""), "likely cause"));
    assert_contains(check_edited(1, "a.c", "rounds++;", ""),
                    "likely cause: it counts one round too many");
    /* The same mistake, but for the last inputs to be tried. */
    assert_null(strstr(check_edited(1, "a.c", "rounds += count < 100;", ""), "likely cause"));
}

TEST(codetrees_rules_hold_wherever_a_program_is_judged) {
    write_solution("tree.c", "firestorm", "moves-quadrants-unturned");
    write_solution("boj.c", "firestorm", "");
    assert_shell(1, "add --rules codetree", "gridlab check firestorm tree.c" FEW);
    assert_shell(0, "passed", "gridlab check firestorm tree.c --rules codetree" FEW);
    assert_shell(1, "likely cause: it follows BOJ's rule",
                 "gridlab check firestorm boj.c --rules codetree" FEW);
    shell(0, "echo 2 1 0 0 0 0 1 1 1 0 0 1 0 0 0 0 0 0 2 > a.in");
    const char *const commands[] = {
        "bench --problem firestorm --program tree.c --input a.in --rounds 2",
        "diff firestorm tree.c tree.c --input a.in --max-seconds 0.1",
        "explain firestorm tree.c --input a.in"};
    /* The last one preloads a library, which a sanitized build of gridlab refuses. */
    const bool sanitized = strstr(shell(0, "gridlab-gbench --describe"), "-fsanitize") != NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(commands) - (sanitized ? 1 : 0); i++) {
        shell(1, "gridlab %s", commands[i]);
        shell(0, "gridlab %s --rules codetree", commands[i]);
    }
    /* A hunt that is over after one run checks that run's input, which is the saved case of this
     * shape. The two rules differ on it. */
    const char *hunt = "gridlab hunt firestorm --maximize time --size 4 --steps 7 --seconds 0.001 "
                       "--program \"sh -c 'sleep 0.01; exec ./tree'\"";
    assert_shell(1, "wrong answer", "cc -w tree.c -o tree; %s", hunt);
    shell(0, "%s --rules codetree", hunt);
    assert_shell(2, "the variants follow BOJ's", "gridlab check firestorm --rules codetree");
}

static void assert_fault(const char *file, const char *code, const char *verdict,
                         const char *what) {
    const int line = write_edited(file, "tanks.c", code);
    g_autofree char *expected = g_strdup_printf("\n%s:%d: %s\n    %s\n", file, line, what, code);
    const char *printed = shell(1, "gridlab check tanks %s --time-factor 0.2" FEW, file);
    assert_true(g_str_has_prefix(printed, verdict));
    assert_contains(printed, expected);
}

TEST(a_bad_access_or_a_missing_return_fails_with_its_line) {
    assert_fault("a.c", "static int spare[9][7]; spare[0][count > 8 ? 7 : 0] = 1;",
                 "undefined behaviour", "index 7 out of bounds for type 'int [7]'");
    assert_shell(0, "12 0\n", "head -1 tanks-failing.in");
    assert_fault("a.c", "*(volatile int *)(size_t)count = 1;", "crash",
                 "access through a bad pointer or index");
    write_edited("a.c", "tanks.c", "rounds = same(rounds) > 99 ? 99 : rounds;");
    assert_shell(1, "luck\na.c:1: the function ends here without a return",
                 "sed -i '1i static int same(int a) { a = a; }' a.c; gridlab check tanks a.c" FEW);
    /* The optimizer takes the one return for certain, so the answers stay right. */
    assert_fault("a.cpp",
                 "struct A { static int f(int a) { if (a < 0) return 1; } }; volatile int n = "
                 "count; A::f(n);",
                 "undefined behaviour", "this function can end without a return");
}

TEST(a_solver_runs_under_the_sanitizers_too) {
    assert_shell(
        1, "index 9 out of bounds",
        "sed 's/^int gridlab_solve_tanks.*{/& static int a[2][9]; a[0][input->count > 8 ? 9 : 0] = "
        "1;/' "
        "\"$SOURCE\"/examples/solvers/tanks.c > a.c; gridlab check tanks a.c" FEW);
}

TEST(a_harmless_missing_return_or_inline_hides_nothing) {
    write_edited("a.c", "tanks.c",
                 "unused(); volatile int most = 2147483647; most += twice(count);");
    assert_shell(0, ": signed integer overflow",
                 "sed -i '1i int unused(void) {} inline int twice(int a) { return 2 * a; }' a.c; "
                 "gridlab check tanks a.c" FEW);
}

TEST(what_is_no_fault_passes) {
    assert_null(strstr(check_edited(0, "a.c",
                                    "int unused(void) { fish[0]++; } unused(); volatile void *leak "
                                    "= malloc(9); int none[count / 999];",
                                    ""),
                       "return"));
    assert_contains(check_edited(0, "a.c", "volatile int most = 2147483647; most += count;", ""),
                    ": signed integer overflow");
    write_edited("a.cpp", "tanks.c", "static int a[4][4]; std::fill(&a[0][0], &a[4][0], 1);");
    shell(0, "sed -i '1i #include <algorithm>' a.cpp; gridlab check tanks a.cpp" FEW);
    assert_contains(
        check_edited(
            0, "a.c",
            "for (int i = 0; count == 100 && i < 20; i++) fprintf(stderr, \"%1048576d\", i);", ""),
        "note: it writes up to 20.0 MiB on standard error");
}

TEST(shared_memory_counts_once) {
    write_file(
        "share.c",
        "#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n#include <sys/wait.h>\n"
        "int main(void) { volatile char *held = malloc(300 << 20); memset((char *)held, 1, 300 << "
        "20);\n"
        "for (int i = 0; i < 3; i++) if (fork() == 0) { usleep(300000); _exit(held[i] - 1); }\n"
        "while (wait(0) > 0) {} execlp(\"gridlab-solve\", \"gridlab-solve\", \"trees\", (char "
        "*)0); }");
    shell(0, "gridlab gen trees --size 2 > a.in; gridlab bench --problem trees --program share.c "
             "--input a.in --rounds 1");
}

#define BURN(seconds)                                                                              \
    "for (clock_t end = clock() + " seconds " * CLOCKS_PER_SEC; clock() < end;) {}"

static const char *check_trees_with(int status, const char *mistake, const char *code,
                                    const char *options) {
    write_edited("a.c", "trees.c", code);
    return shell(status,
                 "sed -i '1i #define MISTAKE \"%s\"\\n#include <time.h>\\n#include <unistd.h>' "
                 "a.c; gridlab check trees a.c %s",
                 mistake, options);
}

TEST(waiting_is_not_slowness) {
    assert_contains(check_trees_with(0, "", "if (years == 960) usleep(1200000);", "--cases 0"),
                    "passed");
}

/* Only the family `dense` plants all hundred cells. The other inputs of a thousand years come to
 * over three seconds before it. */
TEST(every_input_is_played_whole_however_long_the_others_took) {
    const char *printed = check_trees_with(
        1, "",
        "int cells = 0; for (int i = 0; i < 144; i++) cells += oldest[i / 12][i % 12] > 0; "
        "if (cells == 100 && years > 100) abort(); "
        "if (side > 1 && cells < 100 && years == 1000) " BURN("0.25"),
        "--cases 0 --time-factor 9");
    assert_contains(printed, "Found on gridlab gen trees --family dense --size 10");
}

TEST(python_too_plays_every_input_whole) {
    need_tool("python3");
    shell(0, "set -- $(gridlab gen firestorm --family snake --size 6 | cksum); cat > a.py <<END\n"
             "import subprocess, sys\n"
             "def run(*command): return subprocess.check_output(command, input=text, text=True)\n"
             "text = sys.stdin.read()\n"
             "is_snake = run('cksum').startswith('$1 ')\n"
             "print('1 1' if is_snake else run('$BUILD/bin/gridlab-solve', 'firestorm'))\n"
             "END");
    assert_shell(1, "Found on gridlab gen firestorm --family snake --size 6",
                 "gridlab check firestorm a.py --cases 0 --no-sandbox");
}

/* A read past an array that changes no answer, and only on a full field after a hundred years. */
TEST(on_request_the_sanitizers_too_play_inputs_whole) {
    const char *code =
        "int cells = 0; for (int i = 0; i < 144; i++) cells += oldest[i / 12][i % 12] > 0; "
        "volatile int few[4] = {0}, past = 4; "
        "if (cells == 100 && years > 100) past = few[past];";
    assert_contains(check_trees_with(0, "", code, "--cases 0 --time-factor 9"), "passed");
    assert_contains(check_trees_with(1, "", code, "--cases 0 --time-factor 9 --whole-inputs"),
                    "undefined behaviour");
}

TEST(several_readings_decide_near_the_line) {
    static const struct {
        double seconds[MOST_READINGS];
        int count;
        double stands;
    } cases[] = {
        {{0.7}, 1, 0.7},
        {{0.9, 0.95}, 2, 0.95},
        {{1, 3}, 2, 3},
        {{1, 0.5, 0.6, 0.7}, 4, 0.7},
        {{0.9, 1.2, 1.1, 1.3}, 4, 1.2},
        {{0.9, 1.2, 1.1, 0.95, 0.99}, 5, 0.99},
        {{0.9, 1.2, 1.1, 0.95, 1.01}, 5, 1.01},
    };
    const TimeLimit limit = {.cpu_seconds = 1};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (int count = 1; count < cases[i].count; count++) {
            assert_int_equal(time_limit_choose(limit, cases[i].seconds, count), -1);
        }
        const int chosen = time_limit_choose(limit, cases[i].seconds, cases[i].count);
        assert_in_range(chosen, 0, MOST_READINGS - 1);
        assert_true(cases[i].seconds[chosen] == cases[i].stands);
    }
}

TEST(a_slow_solver_is_not_said_to_keep_state) {
    assert_shell(
        0, "passed",
        "sed '1i #include <time.h>\ns/^int gridlab_solve_tanks.*{/& if (input->count == 100) " BURN(
            "0.06") "/' "
                    "\"$SOURCE\"/examples/solvers/tanks.c > a.c; gridlab check tanks a.c --cases 0 "
                    "--time-factor 0.1");
}

TEST(wrong_comes_before_slow) {
    const char *printed = check_trees_with(1, "swaps-rows-and-columns",
                                           "if (side * side * years > 20000) " BURN("100"), "");
    assert_true(g_str_has_prefix(printed, "wrong answer\nlikely cause: it swaps rows and columns"));
}

TEST(a_slow_program_learns_how_far_over_it_is_and_where) {
    const char *printed = check_trees_with(1, "", "if (side == 10) " BURN("years / 2000.0"),
                                           "--time-factor 1 --cases 0");
    assert_true(g_regex_match_simple(
        "^too slow: it takes \\d+ ms of CPU time, \\d\\.\\d times the judge's limit of 300 ms\n"
        "It was right on all \\d\\d other inputs",
        printed, 0, 0));
    assert_contains(printed, "% of the time\n    if (side == 10) for (clock_t");
    assert_null(strstr(printed, "--trace"));
}

TEST(an_endless_loop_is_shrunk_even_if_only_large_inputs_show_it) {
    const char *printed =
        check_trees_with(1, "", "for (volatile int stuck = side > 7; stuck;) {}", "--cases 0");
    assert_true(g_str_has_prefix(printed, "does not end: "));
    assert_contains(printed, "% of the time\n    for (volatile int stuck");
    assert_contains(printed, "smallest failing input:\n  8 1 1\n");
}

TEST(the_tiny_input_tells_slow_from_endless) {
    const char *options = "--cases 0 --time-factor 0.3";
    assert_contains(check_trees_with(1, "", "while (side == 10 && years > 9) {}", options),
                    "does not end: ");
    assert_contains(check_trees_with(1, "", "while (side == 10 && years > 10) {}", options),
                    "too slow: it takes over");
}

TEST(python_gets_the_statements_limit_and_the_end_of_its_trace) {
    need_tool("python3");
    assert_shell(0, "(judge's limit 1.30 s)",
                 "echo 'import os; os.execlp(\"gridlab-solve\", \"a\", \"trees\")' > a.py; gridlab "
                 "check trees a.py --cases 0");
    write_file("deep.py", "input()\ndef down(): up()\ndef up(): down()\ndown()");
    assert_shell(1, "  RecursionError: maximum recursion depth exceeded\n\n",
                 "gridlab check tanks deep.py --cases 0");
    assert_contains(
        check_edited(1, "a.c", "for (int i = 0; i < 40; i++) puts(\"debug\"); rounds += 70;", ""),
        "  debug\n  70\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(a_habit_of_input_or_output_is_named),
        shell_test(no_cause_is_named_unless_it_accounts_for_every_output),
        shell_test(codetrees_rules_hold_wherever_a_program_is_judged),
        shell_test(a_bad_access_or_a_missing_return_fails_with_its_line),
        shell_test(a_solver_runs_under_the_sanitizers_too),
        shell_test(a_harmless_missing_return_or_inline_hides_nothing),
        shell_test(what_is_no_fault_passes),
        shell_test(shared_memory_counts_once),
        shell_test(waiting_is_not_slowness),
        shell_test(characters_that_cannot_be_seen_are_shown_and_named),
        shell_test(silence_on_some_inputs_or_after_an_exception_is_no_habit),
        shell_test(every_input_is_played_whole_however_long_the_others_took),
        shell_test(python_too_plays_every_input_whole),
        shell_test(on_request_the_sanitizers_too_play_inputs_whole),
        cmocka_unit_test(several_readings_decide_near_the_line),
        shell_test(a_slow_solver_is_not_said_to_keep_state),
        shell_test(the_tiny_input_tells_slow_from_endless),
        shell_test(wrong_comes_before_slow),
        shell_test(a_slow_program_learns_how_far_over_it_is_and_where),
        shell_test(an_endless_loop_is_shrunk_even_if_only_large_inputs_show_it),
        shell_test(python_gets_the_statements_limit_and_the_end_of_its_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
