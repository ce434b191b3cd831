/* check, run and hunt on contest packages. The problem is to double a number. */
#include "tests/support/packages.h"

#define GENERATORS "generators/generators.yaml"
#define NEW_FORMAT "problem_format_version: 2025-09\n"
#define DOUBLES "printf(\"%ld\\n\", 2 * n);"
#define SPINS "for (volatile int spin = 1; spin;) {}"

/* Takes about n milliseconds of CPU time on any machine. */
#define TAKES_N_MS "while (clock() < n * (CLOCKS_PER_SEC / 1000)) {}"

static void write_submission(const char *path, const char *body) {
    g_autofree char *name = g_strconcat("submissions/", path, NULL);
    g_autofree char *text = g_strconcat("#include <stdio.h>\n#include <time.h>\nint main(void) {\n"
                                        "long n; scanf(\"%ld\", &n);\n",
                                        body, "\n}\n", NULL);
    package_file(name, text);
}

static void write_doubling(const char *problem) {
    package_file("problem.yaml", problem);
    package_file("data/sample/1.in", "1\n");
    package_file("data/sample/1.ans", "2\n");
    package_script("generators/echo.sh", "echo $2");
    package_file(GENERATORS, "solution: /submissions/accepted/right.c\n"
                             "data:\n  secret:\n    data:\n      - small: echo.sh --n 5\n"
                             "      - large: echo.sh --n 20\n");
    package_script("input_validators/range.sh",
                   "read n; [ $n -ge 1 ] && [ $n -le ${1:-50} ] && exit 42\n"
                   "echo \"$n is out of range\" >&2; exit 43");
    write_submission("accepted/right.c", DOUBLES);
}

/* What a command says, without the line breaks, which depend on the times in it. */
static const char *unwrapped(int status, const char *command) {
    return shell(status, "set -o pipefail; { %s; } 2>&1 | tr '\\n' ' '", command);
}

TEST(a_legacy_package_holds_each_submission_to_its_folder) {
    write_doubling("limits: {memory: 64}\n");
    package_file(".timelimit", "0.2\n");
    write_submission("wrong_answer/off.c", "printf(\"%ld\", n == 5 ? 0 : 2 * n);");
    write_submission("time_limit_exceeded/slow.c", "if (n == 20) " SPINS DOUBLES);
    write_submission(
        "run_time_error/greedy.c",
        "static volatile char big[1 << 28]; for (int i = 0; i < 1 << 28; i += 999) big[i] = 1;");
    package_file("submissions/accepted/a.hs", "main = pure ()");
    package_file("submissions/accepted/old.py", "#!/usr/bin/env python2\nprint 2");
    package_file("submissions/accepted/.gitkeep", "");
    const char *table = unwrapped(0, "find p -printf '%p %T@\\n' > before; gridlab check p && "
                                     "find p -printf '%p %T@\\n' | cmp - before");
    assert_contains(table, "4 of 4 submissions got the stated verdict, on 3 cases; 2 more cannot");
    assert_contains(table, "Skipped: accepted/a.hs is in no language that gridlab has.");
    assert_contains(table, "Skipped: accepted/old.py is in Python 2");
    assert_contains(table, "The time limit is 0.2 s, as the package states. Limits from ");
    assert_contains(table, "Every input is valid.");

    shell(0, "cd p/submissions; mv wrong_answer/off.c accepted; cp accepted/right.c "
             "time_limit_exceeded");
    const char *rows = shell(1, "gridlab check p --format csv");
    assert_contains(rows, "accepted/off.c,wrong answer,accepted,no,\"gave '0' where the answer "
                          "is '10', on secret/1-small\"");
    assert_contains(rows, "time_limit_exceeded/right.c,accepted,too slow,no,");
    assert_contains(rows, "time_limit_exceeded/slow.c,too slow,too slow,yes,\"takes over 400 "
                          "ms on secret/2-large\",400000000,yes,");
    assert_shell(1, "disagree, and no reference says which is right: on secret/1-small",
                 "sed -i /^solution/d p/" GENERATORS "; gridlab check p");
    assert_nothing_left();
}

TEST(a_submission_stops_once_it_is_too_slow_on_three_cases) {
    write_doubling("limits: {time_limit: 0.01, time_safety_margin: 100}\n");
    package_file(GENERATORS,
                 "data: {secret: {data: {n: {generate: 'echo.sh --n {count}0', count: 2..=5}}}}");
    write_submission("time_limit_exceeded/slow.c", TAKES_N_MS DOUBLES);
    assert_shell(0, ",yes,secret/n-4,10000000,",
                 "gridlab check p p/submissions/time_limit_exceeded/slow.c --format csv");
    write_submission("accepted/slow.c", TAKES_N_MS DOUBLES);
    write_submission("time_limit_exceeded/slow.c",
                     "n *= 2; if (n == 100) " TAKES_N_MS "n /= 2;" DOUBLES);
    assert_contains(unwrapped(1, "gridlab check p"),
                    "No range of limits is known, since accepted/slow.c takes over ");
}

TEST(a_new_package_has_its_own_checker_groups_and_rules) {
    write_doubling(NEW_FORMAT "constants: {factor: 2}\nlimits: {time_resolution: 0.25}\n");
    package_script("output_validator/run",
                   "read got; read wanted < \"$2\"; [ -s \"$1\" ] || exit 1\n"
                   "[ $got -ge $wanted ] && [ $got -le $((wanted + ${4:-0})) ] && exit 42\n"
                   "echo \"$got is too far\" > \"$3judgemessage.txt\"; exit 43");
    package_file("data/secret/test_group.yaml",
                 "output_validator_args: ['1']\ninput_validator_args: {range: ['{{factor}}0']}\n");
    package_file("include/c/twice.h", "long twice(long n);\n");
    write_submission("accepted/parts/main.c",
                     "#include \"twice.h\"\nprintf(\"%ld\\n\", twice(n) + (n > 1));");
    package_file("submissions/accepted/parts/twice.c",
                 "long twice(long n) { return {{factor}} * n; }\n");
    shell(0, "rm p/submissions/accepted/right.c");
    package_file("generators/answer.py", "print(2 * int(input()))\n");
    shell(0, "sed -i 's|/submissions/.*|/generators/answer.py|' p/" GENERATORS);
    write_submission("other/plus.c", "printf(\"%ld\\n\", 2 * n + 1);");
    package_file("submissions/submissions.yaml",
                 "'other/{plus,minus}*': {permitted: [AC, WA], required: [WA]}\n");
    const char *rows = shell(0, "gridlab check p --format csv");
    assert_contains(rows, "accepted/parts,accepted,accepted,yes,");
    assert_contains(
        rows,
        "wrong answer,wrong answer,yes,\"was refused by the checker: 3 is too far, on sample/1\"");
    assert_contains(rows, ",250000000,");

    package_file("data/secret/2-large.yaml", "input_validator_args: ['19']\n");
    package_file("data/secret/1-small.in", "6\n");
    const char *table = unwrapped(1, "gridlab check p");
    assert_contains(table, "Invalid, and so not run: secret/2-large.");
    assert_contains(table, "20 is out of range");
    assert_contains(table, "data/secret/1-small.in is not what generators.yaml makes");
    assert_contains(table, "2 of 2 submissions got the stated verdict");
}

/* The secret cases have neither an answer nor a solution. */
static void write_agreeing(const char *problem, const char *first, const char *second) {
    write_doubling(problem);
    shell(0, "sed -i 1d p/" GENERATORS "; rm -r p/data p/submissions");
    write_submission("accepted/first.c", first);
    write_submission("accepted/second.c", second);
}

TEST(accepted_submissions_agree_within_the_packages_tolerance) {
    write_agreeing("validator_flags: float_tolerance 0.01\n", "printf(\"Yes %ld\\n\", 2 * n);",
                   "printf(\"YES %ld.001\\n\", 2 * n);");
    assert_contains(unwrapped(0, "gridlab check p"), "2 of 2 submissions got the stated verdict");

    package_file("problem.yaml", "validator_flags: float_tolerance 0.00001\n");
    assert_contains(unwrapped(1, "gridlab check p"), "the variants disagree");
}

TEST(an_agreement_is_found_again_when_the_checker_changes) {
    write_agreeing("validation: custom\n", "printf(\"%ld\\n\", 2 * n + 1);", DOUBLES);
    package_script("output_validators/check.sh", "exit 42");
    assert_contains(unwrapped(0, "gridlab check p"), "2 of 2 submissions got the stated verdict");

    package_script("output_validators/check.sh",
                   "read got; read wanted < \"$2\"\n"
                   "[ $((got % 2)) = 0 ] && [ $got = $wanted ] && exit 42; exit 43");
    const char *rows = shell(1, "gridlab check p --format csv");
    assert_contains(rows, "accepted/first.c,wrong answer,");
    assert_contains(rows, "accepted/second.c,accepted,");
}

TEST(a_failing_checker_or_generator_blames_no_submission) {
    write_doubling("validation: custom\n");
    const char *const checkers[][2] = {{"kill -SEGV $$", "ended by signal 11"},
                                       {"echo oops >&2; exit 1", "exit status 1. It said:\noops"},
                                       {"exit 0", "exit status 0, and not 42 or 43"}};
    for (size_t i = 0; i < G_N_ELEMENTS(checkers); i++) {
        package_script("output_validators/check.sh", checkers[i][0]);
        const char *said = shell(2, "gridlab check p");
        assert_contains(said, "the checker output_validators/check.sh failed on sample/1");
        assert_contains(said, checkers[i][1]);
        assert_null(strstr(said, "right.c"));
    }
    package_script("generators/echo.sh", "exit 5");
    assert_shell(2, "the generator generators/echo.sh failed on secret/", "gridlab check p");
    assert_nothing_left();
}

TEST(a_subject_is_judged_and_the_sanitizers_only_warn) {
    write_doubling(NEW_FORMAT "limits: {time_limit: 1}\n");
    shell(0, "rm -r p/input_validators");
    package_file("input_validators/format.ctd", "INT(1, 50) NEWLINE");
    write_submission("../../overflows.c",
                     "volatile int most = 2147483647; most = most + (int)n;" DOUBLES);
    const char *table = unwrapped(0, "gridlab check p overflows.c");
    assert_contains(table, "warning: undefined behaviour at overflows.c:5");
    assert_contains(table, "The inputs were not");
    write_submission("../../peeks.c", "if (fopen(ANSWER, \"r\")) " DOUBLES);
    assert_shell(
        1, "the input of sample/1 is saved in p-failing.in",
        "sed -i \"s|ANSWER|\\\"$PWD/p/data/sample/1.ans\\\"|\" peeks.c; gridlab check p peeks.c");
    assert_string_equal(shell(0, "cat p-failing.in"), "1\n");
    shell(0, "gridlab check p peeks.c --no-sandbox");
    assert_shell(1, "Differs: ./right.c does not compile",
                 "gridlab check p right.c && echo x > right.c && gridlab check p right.c");
}

/* Whatever is compiled gets a new entry in the cache. */
TEST(only_an_edited_submission_is_built_again) {
    write_doubling(NEW_FORMAT "limits: {time_limit: 1}\n");
    write_submission("accepted/second.c", "printf(\"%ld\\n\", n + n);");
    const char *count =
        "gridlab check p >/dev/null 2>&1 && find \"$XDG_CACHE_HOME\" -name layout-0 | wc -l";
    assert_string_equal(shell(0, "%s", count), "2\n");
    assert_string_equal(shell(0, "%s", count), "2\n");
    write_submission("accepted/second.c", "printf(\"%ld\\n\", n << 1);");
    assert_string_equal(shell(0, "%s", count), "3\n");
}

TEST(run_opens_with_the_limits_and_races_the_hardest_case) {
    write_doubling(NEW_FORMAT "limits: {time_limit: 0.1}\n");
    write_submission("accepted/<b>.c", TAKES_N_MS DOUBLES);
    write_submission("time_limit_exceeded/slow.c", SPINS);
    const char *text = unwrapped(0, "gridlab run p");
    assert_contains(text, "ms to over 300 ms separate");
    assert_string_equal(shell(0,
                              "cd p-results; ls verdicts.csv charts/time-limit.svg >/dev/null && "
                              "grep -o 'secret/[0-9]-[a-z]*' results.csv | sort -u | tail -n 1"),
                        "secret/2-large\n");
    assert_shell(0, "Which time limit suits p?", "grep -m 1 class=question p-results/report.html");
    assert_shell(0, "<td>&lt;b&gt;.c", "grep -A 12 'Expected: accepted' p-results/report.html");
    shell(0, "cp p-results/results.csv before && gridlab run p -o p-results --resume && cmp before "
             "p-results/results.csv");

    write_submission("time_limit_exceeded/slow.c", DOUBLES);
    assert_contains(unwrapped(1, "gridlab check p"),
                    "No limit separates the accepted from the too slow");
}

TEST(a_generators_size_is_swept) {
    write_doubling("");
    write_file("growth.suite", "[growth]\ngenerate = echo.sh --n {size}\nsizes = 2, 50\n");
    shell(0, "gridlab bench --problem p --suite growth.suite --rounds 1 -o growth.csv");
    assert_shell(0, ",growth/50,right.c,", "cat growth.csv");
    write_file("growth.suite", "[growth]\ngenerate = echo.sh --n {size}\nsizes = 51\n");
    assert_shell(2, "the input of 'echo.sh --n 51' is not valid",
                 "gridlab bench --problem p --suite growth.suite");
    write_file("growth.suite", "[growth]\ngenerate = cat /etc/passwd\n");
    assert_shell(2, "'cat' is neither", "gridlab bench --problem p --suite growth.suite");
}

TEST(a_hunt_finds_a_slower_valid_input_and_its_line) {
    write_doubling(NEW_FORMAT "limits: {time_limit: 1}\n");
    package_file("data/secret/test_group.yaml", "input_validator_args: ['30']\n");
    write_submission("accepted/right.c", TAKES_N_MS DOUBLES);
    assert_shell(0, "Add this to generators.yaml, in the group of secret/",
                 "gridlab hunt p --program p/submissions/accepted/right.c --tries 40 -o slow.in > "
                 "said; cat said");
    shell(0, "[ $(cat slow.in) -gt 20 ] && [ $(cat slow.in) -le 30 ]");
    shell(0, "tail -n 1 said | sed 's/^/      /' >> p/" GENERATORS
             " && gridlab gen p --family secret/3-hunted | cmp - slow.in");
    assert_shell(2, "no case of p has a generator with a seed to change",
                 "rm -r p/input_validators; gridlab hunt p --program right.c");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(a_legacy_package_holds_each_submission_to_its_folder),
        shell_test(a_submission_stops_once_it_is_too_slow_on_three_cases),
        shell_test(a_new_package_has_its_own_checker_groups_and_rules),
        shell_test(accepted_submissions_agree_within_the_packages_tolerance),
        shell_test(an_agreement_is_found_again_when_the_checker_changes),
        shell_test(a_failing_checker_or_generator_blames_no_submission),
        shell_test(a_subject_is_judged_and_the_sanitizers_only_warn),
        shell_test(only_an_edited_submission_is_built_again),
        shell_test(run_opens_with_the_limits_and_races_the_hardest_case),
        shell_test(a_generators_size_is_swept),
        shell_test(a_hunt_finds_a_slower_valid_input_and_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
