/* check, on right, wrong and badly behaved programs. */
#include <stdlib.h>

#include "tests/support/programs.h"

TEST(right_c_solutions_pass) {
    assert_shell(0, "passed: ", "gridlab check trees " PROGRAMS "/trees.c --time-factor 9");
    assert_shell(0, "(judge's limit 512 MiB)",
                 "gridlab check firestorm " PROGRAMS "/firestorm.c --time-factor 9");
    assert_null(
        strstr(shell(0, "gridlab check tanks " PROGRAMS "/tanks.c --time-factor 9"), "note"));
    write_solution("solution.c", "tanks", "plays-a-first-round");
    assert_shell(0, "note: for tanks that are within K",
                 "gridlab check tanks solution.c --time-factor 9");
    assert_nothing_left();
}

TEST(the_published_solutions_pass) {
    if (!g_file_test(SOURCE_DIR "/../shared/published", G_FILE_TEST_IS_DIR)) {
        skip();
    }
    shell(0, "for p in trees firestorm tanks; do gridlab check $p "
             "\"$SOURCE\"/../shared/published/$p.cpp --time-factor 9 || exit; done");
}

#define CAUSE "wrong answer\nlikely cause: it "

TEST(each_typical_mistake_is_caught_and_shrunk) {
    static const struct {
        const char *problem, *mistake, *verdict;
        int64_t most_numbers;
    } cases[] = {
        {"trees", "swaps-rows-and-columns", CAUSE "swaps rows and columns", 20},
        {"trees", "assigns-in-summer", CAUSE "assigns in summer", 20},
        {"trees", "overflows-an-array", "crash: ended by signal 6", 60},
        {"trees", "256-ages", CAUSE "loses trees that reach the age of 256", 200},
        {"trees", "prints-debug-lines", "wrong answer: the right answer is there", 20},
        {"firestorm", "melts-cell-by-cell", CAUSE "melts cell by cell", 20},
        {"firestorm", "melts-below-zero", CAUSE "lets the ice go below zero", 20},
        {"firestorm", "starts-on-no-ice", CAUSE "starts a blob on a cell without ice", 20},
        {"firestorm", "misses-lone-cells", CAUSE "counts a lone cell", 20},
        {"firestorm", "skips-level-zero", CAUSE "skips the melt when L is 0", 20},
        {"firestorm", "moves-quadrants-unturned", CAUSE "follows CodeTree's rule", 20},
        {"tanks", "minimum-changes", "likely cause: it lets the minimum change", 20},
        {"tanks", "folds-eight-tanks", CAUSE "has a fold that is right only for N = 8", 20},
        {"tanks", "rolls-one-too-few", CAUSE "stops the roll one move early", 20},
        {"tanks", "rolls-one-too-many", CAUSE "stops the roll one move late", 20},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_solution("solution.c", cases[i].problem, cases[i].mistake);
        const char *printed =
            shell(1, "gridlab check %s solution.c -o small.in --force --cases 80 --time-factor %s",
                  cases[i].problem, strcmp(cases[i].problem, "tanks") == 0 ? "0.2" : "9");
        assert_contains(printed, cases[i].verdict);
        assert_contains(printed, " small.in -o ");
        const int64_t numbers = strtoll(shell(0, "wc -w < small.in"), NULL, 10);
        assert_in_range(numbers, 6, cases[i].most_numbers);
        shell(0,
              "cc -w solution.c && [ \"$(timeout 1 ./a.out < small.in)\" != \"$(gridlab solve %s "
              "small.in)\" ]",
              cases[i].problem);
    }
}

TEST(bad_behaviour_gets_its_verdict_and_leaves_nothing) {
    write_file("loop.c", "int main(void) { for (;;) {} }");
    assert_shell(1, "does not end", "gridlab check trees loop.c");
    assert_shell(1, "wrong answer: stopped at the limit on output", "gridlab check tanks yes");
    write_file(
        "hog.c",
        "#include <stdlib.h>\nint main(void) { for (;;) { *(volatile char *)malloc(2000) = 1; } }");
    assert_shell(1, "out of memory: stopped at", "gridlab check trees hog.c --time-factor 9");
    assert_shell(1, "actual output:\n  (nothing)", "gridlab check tanks true");
    assert_shell(
        0, "left a child process",
        "gridlab check tanks \"sh -c '$DETACH sleep 1000 & gridlab-solve tanks'\" --cases 3");
    write_edited("late.c", "trees.c",
                 "if (years == 960) while (clock() < 0.35 * CLOCKS_PER_SEC) {}");
    assert_shell(0, "warning: that time is over",
                 "sed -i '1i #include <time.h>' late.c; gridlab check trees late.c --cases 0 "
                 "--time-factor 9");
    assert_shell(1, "does not compile",
                 "echo 'int main( {' > bad.cpp; gridlab check tanks bad.cpp");
    assert_shell(2, "neither a file nor a command", "gridlab check tanks missing.cpp");
    assert_shell(2, "Windows line endings",
                 "printf '#!/bin/sh\\r\\n' > a; chmod +x a; gridlab check tanks a");
    assert_shell(2, "loop.c exists", "gridlab check tanks true -o loop.c");
    assert_nothing_left();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(right_c_solutions_pass),
        shell_test(the_published_solutions_pass),
        shell_test(each_typical_mistake_is_caught_and_shrunk),
        shell_test(bad_behaviour_gets_its_verdict_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
