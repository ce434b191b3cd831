/* Users' solvers, and diff. The two sides differ tenfold or not at all, and the margin is wide, so
 * that no verdict here depends on a quiet machine. */
#include "tests/support/solvers.h"

#define EXAMPLES "\"$SOURCE\"/examples/solvers"
#define WIDE " --input a.in --margin 100 --max-seconds 100"
#define COMMIT "git add -A && git -c user.name=test -c user.email=test@example.com commit -qm "

/* The example solver of tanks, which runs `before` first and solves REPEATS times. */
static void write_solver(const char *path, const char *head, const char *before) {
    g_autofree char *body =
        g_strconcat(before,
                    "\n#ifndef REPEATS\n#define REPEATS 1\n#endif\n"
                    "for (int i = 0; i < REPEATS; i++) { *(volatile uint64_t *)answer->values = 0; "
                    "example(input, answer); }\nreturn 0;",
                    NULL);
    write_tanks_solver(path, head, body);
    shell(0, "gridlab gen tanks --size 40 > a.in");
}

TEST(the_examples_pass_and_race) {
    shell(0, "for f in " EXAMPLES "/*; do p=${f##*/}; gridlab check ${p%%.*} \"$f\" --cases 20 "
             "--time-factor 100 || exit; done");
    write_solver("a.c", "#include <stdio.h>", "puts(\"a debug print\");");
    write_file("s", "[suite]\nformat = 1\nrounds = 1\n[w]\nproblem = tanks\nvariants = "
                    "plan\nsolvers = a.c\nbuilds = cc -O1\n");
    shell(0, "gridlab bench --suite s > r.csv && gridlab plot r.csv && grep -q 'a.c \\[cc -O1\\]' "
             "charts/speedup*");
    assert_shell(0, "'-O1", "grep ',solver,' r.csv | tail -1");
    shell(0, "cc -shared -fPIC -I\"$BUILD/share/gridlab/include\" a.c -o a.so;"
             "gridlab bench --problem tanks --input a.in --solver a.so --rounds 1 | grep "
             "'kernel.*,a.so,.*,ok,'");
    assert_shell(0, "cannot tell an edit from a change of layout",
                 "gridlab diff tanks a.so a.c" WIDE);
}

TEST(a_faulty_solver_is_named_and_the_rest_go_on) {
    static const char *const faults[][3] = {
        {"", "__builtin_abort();", "ended by signal 6"},
        {"", "return 7;", "returned 7, not 0"},
        {"void absent(void);", "absent();", "undefined symbol: absent"},
        {"#define GRIDLAB_SOLVER_TYPES_ONLY\n__attribute__((visibility(\"default\"))) int "
         "gridlab_solver_version = 9;",
         "", "version 9 of gridlab_solver.h"},
        {"", "static int calls; if (calls++ > 0) { return 0; }", "keeps state between calls"},
        {"", "answer->values[0] = 1; return 0;", "gave '1'"},
        {"#error on purpose", "", "does not compile"}};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        write_solver("a.c", faults[i][0], faults[i][1]);
        assert_shell(1, faults[i][2],
                     "gridlab bench --problem tanks --input a.in --solver a.c --rounds 1 > r.csv");
        shell(0, "grep ',grid,.*,ok,' r.csv && ! grep ',a.c,.*,ok,' r.csv");
    }
    assert_shell(1, "does not define gridlab_solve_trees",
                 "gridlab check trees " EXAMPLES "/tanks.c");
    write_solver("a.c", "", "while (input->count == 40) { __asm__ volatile(\"\"); }");
    const char *printed =
        shell(4, "gridlab diff tanks plan a.c --input a.in --budget 0.1 --fail-if-slower 5");
    assert_contains(printed, "has the status timeout");
    assert_contains(printed, "slower: a.c runs out of time where plan does not.");
    assert_nothing_left();
}

TEST(diff_gives_one_verdict_and_gates_new_against_old) {
    write_solver("quick.c", "", "");
    write_solver("slow.c", "#define REPEATS 10", "");
    const char *printed = shell(0, "gridlab diff tanks slow.c quick.c --fail-if-slower 5" WIDE);
    assert_contains(printed, "faster: quick.c is ");
    assert_contains(printed, "gridlab explain tanks slow.c quick.c --input a.in\n");
    assert_null(strstr(printed, "binary"));
    assert_shell(4, "| a.in | ",
                 "gridlab diff tanks quick.c slow.c --fail-if-slower 5 --format markdown" WIDE);
    assert_string_equal(shell(0, "gridlab diff tanks quick.c quick.c --format csv" WIDE
                                 " | tail -n +2 | cut -d, -f5,9 | LC_ALL=C sort"),
                        "\"quick.c (again)\",same\nquick.c,baseline\n");
    assert_shell(0, "slower: quick.c [cc -O2 -DREPEATS=10]",
                 "gridlab diff tanks quick.c --build 'cc -O2 -DREPEATS=10' -o r.csv" WIDE);
    assert_string_equal(shell(0, "ls *.csv"), "r.csv\n");
    assert_shell(2, "has only the process timer", "gridlab diff tanks quick.c true");
    assert_shell(3, "no-such-cc is needed",
                 "gridlab diff tanks quick.c slow.c --build 'no-such-cc -O2'");
}

TEST(a_gate_needs_no_time_to_fail_and_passes_no_timeout) {
    write_solver("quick.c", "", "");
    write_solver("slow.c", "#define REPEATS 200", "");
    write_solver("endless.c", "", "while (input->count == 40) { __asm__ volatile(\"\"); }");
    assert_shell(4, "slower: slow.c takes ",
                 "gridlab diff tanks quick.c slow.c --input a.in --fail-if-slower 5 --max-seconds "
                 "0.001 -o r.csv");
    assert_string_equal(shell(0, "grep -c ,slow.c, r.csv"), "3\n");
    assert_null(strstr(shell(4, "gridlab compare r.csv --fail-if-slower 5"), "Too few"));
    assert_shell(5, "cannot judge endless.c (again)",
                 "gridlab diff tanks endless.c endless.c --input a.in --budget 0.001 "
                 "--fail-if-slower 5");
    assert_string_equal(shell(0,
                              "gridlab diff tanks plan simd --input a.in --threads 2 --max-seconds "
                              "0.001 -o t.csv > log; cut -d, -f10 t.csv | uniq"),
                        "threads\n2\n");
}

/* Each different "INPUTS,SLICES" of the rows. A quoted field may have commas, so it is emptied. */
static const char *inputs_and_slices(const char *path) {
    return shell(0,
                 "sed 's/\"[^\"]*\"//g' %s | "
                 "awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) { at[$i] = i } } "
                 "NR > 1 { print $at[\"inputs\"] \",\" $at[\"slices\"] }' | sort -u",
                 path);
}

TEST(a_far_slower_solver_takes_three_solves_of_each_workload) {
    /* It is slow on the default inputs, and on few of those that check it first. */
    write_solver("slow.c", "#include <unistd.h>",
                 "if (input->tolerance == 0 && (input->count == 12 || input->count == 100)) { "
                 "usleep(25000); }");
    assert_shell(0, "slower: slow.c takes ",
                 "gridlab diff tanks simd slow.c --max-seconds 0.01 -o r.csv");
    assert_string_equal(shell(0, "grep -c ,slow.c, r.csv"), "9\n");
    assert_string_equal(inputs_and_slices("r.csv"), "1,1\n");
}

TEST(to_a_gate_too_slow_for_the_check_is_slower_and_not_wrong) {
    write_file("a.c", "#include \"gridlab_solver.h\"\nint gridlab_solve_trees(const gridlab_trees "
                      "*input, gridlab_answer *answer) { for (;;) { __asm__ volatile(\"\"); } }\n");
    assert_shell(4, "a.c: ", "gridlab diff trees simd a.c --fail-if-slower 5");
}

TEST(a_verdict_that_differs_between_inputs_is_mixed) {
    write_solver("a.c", "#define REPEATS (input->count == 40 ? 10 : 1)", "");
    write_solver("b.c", "#define REPEATS (input->count == 40 ? 1 : 10)", "");
    const char *printed = shell(
        0, "gridlab gen tanks --size 44 > b.in; gridlab diff tanks a.c b.c --input b.in" WIDE);
    assert_true(g_str_has_prefix(printed, "mixed: b.c takes "));
    assert_contains(printed, " longer than a.c on 1 of 2 inputs, and is faster on 1.");
}

TEST(an_unchanged_side_is_not_built_again) {
    write_solver("a.c", "#include \"a.h\"", "");
    write_file("counted",
               "#!/bin/sh\ncase \" $* \" in *' -S '*) echo >> compiled;; esac\nexec cc \"$@\"\n");
    const char *command = "gridlab diff tanks plan a.c --input a.in --max-seconds 0.001 --build "
                          "./counted --no-sandbox > log && wc -l < compiled";
    assert_string_equal(shell(0, "chmod +x counted; touch a.h; %s; %s", command, command),
                        "1\n1\n");
    assert_string_equal(shell(0, "echo '#define REPEATS 2' > a.h; %s", command), "2\n");
}

TEST(old_comes_from_git_with_its_headers) {
    write_solver("a.c", "#include \"../include/a.h\"", "");
    assert_shell(2, "is not in a git repository",
                 "GIT_CEILING_DIRECTORIES=$PWD/.. gridlab diff tanks a.c --against HEAD");
    shell(0, "mkdir -p '내 코드'/{src,include}; cp a.in '내 코드/src'; cp a.c '내 코드/src/$(touch "
             "b) 풀이.c'; cd '내 코드'; git init -q;"
             "echo '#define REPEATS 10' > include/a.h; " COMMIT
             "first; echo > include/a.h; cp .git/index ../index");
    assert_shell(0, "faster: $(touch b) 풀이.c is",
                 "cd */src; gridlab diff tanks *.c --against HEAD -o ../../r.csv" WIDE);
    shell(0, "cd */src; cmp ../.git/index ../../index && [ ! -e b ] && grep -q \"$(git rev-parse "
             "--short=12 HEAD)-dirty\" ../../r.csv");
    assert_shell(2, "has no revision '--nonsense'",
                 "cd */src; gridlab diff tanks *.c --against=--nonsense");
    assert_shell(2, "the revision HEAD has no file new.c",
                 "cd */src; cp *.c new.c; gridlab diff tanks new.c --against HEAD");
}

TEST(a_history_names_the_commits_that_changed_the_speed) {
    static const char *const commits[][2] = {{"#define REPEATS 10", "slow"},
                                             {"#error", "unbuilt"},
                                             {"#define REPEATS 0", "mistaken"},
                                             {"", "quick"},
                                             {"/* the same */", "comment"}};
    shell(0, "git init -q; echo cache > .gitignore");
    for (size_t i = 0; i < G_N_ELEMENTS(commits); i++) {
        write_solver("a.c", commits[i][0], "");
        shell(0, COMMIT "%s", commits[i][1]);
    }
    shell(0, "gridlab diff tanks a.c --history HEAD" WIDE
             " > log; grep 'unbuilt.*does not compile' log && grep 'mistaken.*wrong' log &&"
             "grep 'comment.*same' log && grep -x \"The speed changed at $(git rev-parse --short "
             "HEAD~) (faster, [0-9.]*×).\" log &&"
             "grep -q quick history.svg || { cat log; false; }");
}

TEST(a_hunt_for_time_finds_what_is_slow) {
    write_solver("a.c",
                 "#define REPEATS (input->fish[0] > 5000 && input->fish[5] < 5000 && "
                 "input->fish[7] > 5000 ? 100 : 1)",
                 "");
    shell(0, "gridlab hunt tanks --maximize time --solver a.c --size 8 --tries 600 -o slow.in;"
             "tail -1 slow.in | awk '{ exit !($1 > 5000 && $6 < 5000 && $8 > 5000) }'");
    assert_shell(0, "saved in tanks-time.in",
                 "gridlab hunt tanks --maximize time --variant simd --tries 50");
    assert_shell(1, "wrong answer: gave '99'",
                 "gridlab hunt tanks --maximize time --program 'echo 99'");
    assert_shell(2, "needs one of --variant", "gridlab hunt tanks --maximize time");
    assert_nothing_left();
}

TEST(a_hunt_for_time_judges_every_output_of_an_input) {
    /* A solver is loaded anew for each pass, but the environment stays. */
    write_solver("a.c", "#include <stdio.h>\n#include <stdlib.h>",
                 "char seen[40]; sprintf(seen, \"%d-%d\", input->fish[0], input->fish[7]);"
                 "if (getenv(seen)) { answer->values[0] = 99; return 0; } setenv(seen, \"\", 1);");
    assert_shell(1, "its output on one input changes, and once it gave '99'",
                 "gridlab hunt tanks --maximize time --solver a.c --size 8 --tries 1");

    write_file("again.sh", "cat > in; sum=$(cksum < in | tr -d ' ')\n"
                           "[ -e seen-$sum ] && [ ! -e lied ] && touch lied && echo 99 && exit\n"
                           "touch seen-$sum; gridlab-solve tanks < in\n");
    assert_shell(1, "its output on one input changes, and once it gave '99'",
                 "gridlab hunt tanks --maximize time --program 'sh again.sh' --no-sandbox --size 8 "
                 "--tries 100");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(the_examples_pass_and_race),
        shell_test(a_faulty_solver_is_named_and_the_rest_go_on),
        shell_test(diff_gives_one_verdict_and_gates_new_against_old),
        shell_test(a_gate_needs_no_time_to_fail_and_passes_no_timeout),
        shell_test(a_far_slower_solver_takes_three_solves_of_each_workload),
        shell_test(to_a_gate_too_slow_for_the_check_is_slower_and_not_wrong),
        shell_test(a_verdict_that_differs_between_inputs_is_mixed),
        shell_test(an_unchanged_side_is_not_built_again),
        shell_test(old_comes_from_git_with_its_headers),
        shell_test(a_history_names_the_commits_that_changed_the_speed),
        shell_test(a_hunt_for_time_finds_what_is_slow),
        shell_test(a_hunt_for_time_judges_every_output_of_an_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
