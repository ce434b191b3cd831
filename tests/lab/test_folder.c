/* A user's own problem: bare files, and folders. The programs are shell scripts, which need no
 * compiler. */
#include "tests/support/shell.h"

#define SUM "awk '{ s += $1 } END { print s + 0 }'"
#define SUM_BUT_SEVEN "awk '$1 != 7 { s += $1 } END { print s + 0 }'"
#define COUNTING "[counting]\ngenerate = gen.sh {size} {from}\nsizes = 5, 50\nfrom = -1\n"
#define REFERENCE "[problem]\nreference = right\n"
#define BENCH "gridlab bench --rounds 1 --problem p"

static void write_script(const char *name, const char *body) {
    shell(0, "mkdir -p \"$(dirname '%s')\"", name);
    g_autofree char *text = g_strconcat("#!/bin/sh\n", body, "\n", NULL);
    write_file(name, text);
    shell(0, "chmod +x '%s'", name);
}

/* The folder p, which sums `size` numbers. */
static void write_sums(const char *suite) {
    write_script("p/gen.sh", "seq \"$2\" $(($1 + $2 - 1))");
    write_script("p/variants/right.sh", SUM);
    write_file("p/problem.suite", suite);
}

TEST(diff_needs_no_problem) {
    shell(0, "printf 'a\\0b -1' > in");
    write_script("old", "cat");
    write_script("same", "cat; echo");
    write_script("other", "tr b c");
    write_script("broken", "echo no luck >&2; exit 3");
    assert_shell(0, "gridlab explain old same --input in",
                 "gridlab diff old same --input in --max-seconds 0.1 --margin 50");
    assert_shell(1, "gave 'a\\x00c -1' where OLD's output is 'a\\x00b -1'",
                 "gridlab diff old other --input in");
    assert_shell(1, "OLD broken failed on in: ended with exit status 3. It said:\nno luck",
                 "gridlab diff broken old --input in");
    assert_shell(1, "other: wrong answer", "gridlab explain old other --input in");
    assert_shell(2, "needs a problem before old, or --input FILE", "gridlab diff old same");
    assert_nothing_left();
}

TEST(check_gives_each_variant_a_row_and_a_small_input) {
    write_sums(REFERENCE COUNTING);
    write_script("p/variants/seven/main.sh", SUM_BUT_SEVEN);
    write_file("p/variants/notes.txt", "no program");
    const char *rows = shell(1, "gridlab check p --format csv");
    assert_contains(rows, "program,verdict,expected,");
    assert_contains(rows, "right,passed,passed,");
    assert_contains(rows, "seven,wrong answer,passed,\"gave '20' where the answer is '27', on "
                          "the input of 'gen.sh 9 -1'");
    assert_string_equal(shell(0, "xargs < seven-failing.in"), "-1 0 1 2 3 4 5 6 7\n");
    assert_shell(0, "passed: 2 inputs", "gridlab check p right");
    assert_shell(0, "2 of 2 passed, on 1 input.", "echo 1 > one && gridlab check p --input one");
    assert_shell(
        0, "",
        "find p | sort > before; cd p; mkdir ../kept; TMPDIR=$PWD/../kept gridlab check .; cd ..;"
        "find p | sort | cmp - before && test -s kept/*/seven-failing.in");
}

TEST(a_wrong_variant_is_never_timed) {
    write_sums(REFERENCE "unit = numbers\n" COUNTING);
    write_script("p/variants/seven.sh", SUM_BUT_SEVEN);
    assert_shell(1, "seven on counting/50: wrong", BENCH " -o r.csv");
    const char *rows = shell(0, "gridlab compare r.csv");
    assert_contains(rows, "50 numbers");
    assert_null(strstr(rows, "cell"));
    assert_null(strstr(rows, "step"));
    assert_string_equal(shell(0, "grep counting/50 r.csv | grep seven | grep -c ,wrong,"), "1\n");
}

TEST(variants_that_disagree_are_not_blamed) {
    write_sums(COUNTING);
    write_script("p/variants/a-seven.sh", SUM_BUT_SEVEN);
    const char *text = shell(1, "gridlab check p");
    assert_contains(text,
                    "on the input of 'gen.sh 9 -1', right gave '27' where that of a-seven is '20'");
    assert_null(strstr(text, "wrong"));
    assert_string_equal(shell(0, "gridlab check p --format csv | grep -c ,disagreement,"), "2\n");
    assert_shell(1, "the variants disagree", BENCH " -o r.csv");
    assert_shell(1, "", "grep counting/50 r.csv");
}

TEST(saved_pairs_are_workloads_and_stay_secret) {
    write_script("내 문제/variants/copy.sh", "cat");
    shell(0, "cd '내 문제' && mkdir data test && printf '\\0 -1' | tee data/a.in > data/a.out &&"
             "echo 2 | tee test/b.in > test/b.ans && echo 3 | tee c.in > c.out");
    assert_shell(0, "on 3 inputs", "gridlab check '내 문제'");
    assert_shell(0, "test/b.in", "gridlab bench --problem '내 문제' --rounds 1 -o r.csv");
    shell(0, "printf '#!/bin/sh\\ncat \"%%s\"\\n' \"$PWD/내 문제/c.out\" > peek && chmod +x peek");
    assert_shell(1, "the sandbox refused it",
                 "gridlab check '내 문제' peek --input '내 문제/c.in'");
    assert_shell(0, "passed", "gridlab check '내 문제' peek --input '내 문제/c.in' --no-sandbox");
    assert_shell(1, "gave '2' where the answer is '5'",
                 "cd '내 문제' && echo 5 > test/b.ans && cd .. && gridlab check '내 문제'");
}

TEST(a_tolerance_or_a_checker_decides) {
    write_script("p/variants/near.sh", "echo 1000.0005");
    shell(0, "echo > p/a.in; echo 1e3 > p/a.out");
    shell(1, "gridlab check p");
    write_file("p/problem.suite", "[problem]\ntolerance = 1e-6\n");
    shell(0, "gridlab check p");
    write_file("p/problem.suite", "[problem]\ntolerance = 1e-7\n");
    shell(1, "gridlab check p");
    write_file("p/problem.suite", "[problem]\nchecker = check.sh\n");
    write_script("p/check.sh", "test -f \"$1\" && grep -q 0005 \"$2\" && grep -q 1e3 \"$3\"");
    shell(0, "gridlab check p");
    write_script("p/check.sh", "echo too far >&2; exit 1");
    assert_shell(1, "refused by the checker: too far", "gridlab check p");
    write_script("p/check.sh", "exit 3");
    assert_shell(2, "the checker check.sh failed on p/a.in", "gridlab check p");
    write_script("p/check.sh", "echo 'Traceback (most recent call last):' >&2; exit 1");
    assert_shell(2, "the checker check.sh failed", "gridlab check p");
}

TEST(a_failing_helper_is_named) {
    write_sums(REFERENCE COUNTING);
    write_script("p/variants/right.sh", "exit 4");
    assert_shell(2, "the reference right failed on the input of 'gen.sh 5 -1'", BENCH);
    write_script("p/gen.sh", "exit 5");
    assert_shell(2, "the generator gen.sh failed on the input of 'gen.sh 50 -1'", "gridlab gen p");
}

TEST(limits_stop_a_variant) {
    write_sums(REFERENCE "time_limit = 0.2\n" COUNTING);
    write_script("endless", "while :; do :; done");
    assert_shell(1, "the limit is 200 ms", "gridlab check p endless");
    write_file("p/problem.suite", REFERENCE COUNTING);
    assert_shell(1, "limit on output, which is 256", "gridlab check p yes");
}

TEST(nothing_is_generated_twice) {
    write_sums(REFERENCE COUNTING);
    write_script("p/gen.sh", "echo gen >> log; seq $1");
    write_script("p/variants/right.sh", "echo ref >> log;" SUM);
    write_script("mine", SUM);
    const char *check = "gridlab check p mine --no-sandbox > out && sort log | xargs";
    assert_string_equal(shell(0, "%s", check), "gen gen ref ref\n");
    assert_string_equal(shell(0, "%s", check), "gen gen ref ref\n");
    write_script("p/gen.sh", "echo gen >> log; seq 1 $1");
    assert_string_equal(shell(0, "%s", check), "gen gen gen gen ref ref\n");
}

TEST(a_mistake_names_its_line) {
    static const char *const mistakes[][2] = {
        {"[problem]\nreference = rihgt\n",
         ":2: [problem]: 'reference' must be a variant or a file"},
        {"[problem]\n\ntimelimit = 2\n",
         ":3: [problem]: unknown key 'timelimit'; choose from: reference, time_limit"},
        {"[w]\ngenerate = gen.sh {n}\n", ":2: [w]: 'generate' has {n}, so a line must give"},
        {"[w]\ngenerate = gen.sh\nsizes = 3\n", ":3: [w]: 'sizes' needs {size}"},
        {"[w]\ngenerate = gne.sh\n", ":2: [w]: 'generate' must start with a file in p"},
        {"[w]\ngenerate = gen.sh | sort\n", ":2: [w]: 'generate' has a '|', but no shell"},
        {"[w]\nsizes = 3\n", ":1: [w]: a workload needs 'generate"},
        {COUNTING "variants = left\n",
         ":5: [counting]: unknown variant 'left'; choose from: right"},
    };
    write_sums("");
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        write_file("p/problem.suite", mistakes[i][0]);
        g_autofree char *message = g_strconcat("p/problem.suite", mistakes[i][1], NULL);
        assert_shell(2, message, "gridlab list p");
    }
    write_file("p/problem.suite", "[w]\ngenerate = gen.sh\nn = 3\n");
    assert_shell(2, "A parameter must stand in braces in 'generate'", "gridlab list p");
}

TEST(gen_list_and_suites_take_a_folder) {
    write_sums(REFERENCE COUNTING "[echo]\ngenerate = printf %s/ {word}\nword = $(id); *\n");
    assert_string_equal(shell(0, "gridlab gen p --size 2 --set from=8"), "8\n9\n");
    assert_string_equal(shell(0, "gridlab gen p --family echo"), "$(id); */");
    assert_shell(2, "it takes: size, from", "gridlab gen p --set to=1");
    assert_shell(0, "sizes = 5, 50", "gridlab list p");
    write_file("s", "[suite]\nformat = 1\nrounds = 1\n[w]\nproblem = p\nsizes = 3\nfrom = 1, 2\n");
    assert_shell(0, "w/from=2", "gridlab bench --suite s -o r.csv");
    assert_string_equal(shell(0, "mv p trees && gridlab list ./trees --names"), "right\n");
    assert_shell(0, "age-buckets", "gridlab list trees --names");
}

TEST(hunt_searches_the_parameters) {
    write_script("p/variants/nap.sh", "read -r seconds _; sleep \"$seconds\"");
    write_file("p/problem.suite", "[w]\ngenerate = echo {nap} {seed}\nnap = 0, 0.1, 0.001\n");
    shell(0,
          "gridlab hunt p --maximize time --variant nap --tries 3 -o worst && grep '^0.1 ' worst");
}

TEST(grade_keeps_the_variants_from_the_class) {
    write_sums("[problem]\nreference = real\n" COUNTING);
    write_file("p/variants/real.c",
               "#include <stdio.h>\nint main(void) { long s = 0, n;\n"
               "while (scanf(\"%ld\", &n) == 1) s += n;\nprintf(\"%ld\\n\", s); }\n");
    shell(0, "mkdir class && echo '#include \"../p/variants/real.c\"' > class/thief.c");
    write_script("honest", SUM);
    write_file("p/gen.c", "#include \"shared.c\"\n");
    write_file("p/shared.c", "#include <stdio.h>\nint main(void) { puts(\"4\"); }\n");
    shell(0, "printf '[more]\\ngenerate = gen.c\\n' >> p/problem.suite");
    const char *rows = shell(1, "gridlab grade p class honest --format csv");
    assert_contains(rows, "1,honest,passed");
    assert_contains(rows, "class/thief.c,does not compile");
}

TEST(the_timer_follows_the_variants) {
    shell(0, "mkdir -p p/variants && echo 21 > p/a.in && echo 42 > p/a.out");
    write_file(
        "p/harness.c",
        "#include <stdio.h>\n#include <stdlib.h>\nint twice(int);\n"
        "void *gridlab_prepare(const char *input, size_t size) {\n"
        "int *n = malloc(sizeof *n); *n = atoi(input); return n; }\n"
        "void gridlab_work(void *n) { *(int *)n = twice(*(int *)n); }\n"
        "void gridlab_finish(void *n, FILE *out) { fprintf(out, \"%d\", *(int *)n); free(n); }\n");
    write_file("p/variants/sum.c", "int twice(int n) { return n + n; }\n");
    assert_shell(0, ",kernel,", BENCH);
    write_script("p/variants/whole.sh", "echo 42");
    assert_shell(0, ",process,", BENCH);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(diff_needs_no_problem),
        shell_test(check_gives_each_variant_a_row_and_a_small_input),
        shell_test(a_wrong_variant_is_never_timed),
        shell_test(variants_that_disagree_are_not_blamed),
        shell_test(saved_pairs_are_workloads_and_stay_secret),
        shell_test(a_tolerance_or_a_checker_decides),
        shell_test(a_failing_helper_is_named),
        shell_test(limits_stop_a_variant),
        shell_test(nothing_is_generated_twice),
        shell_test(a_mistake_names_its_line),
        shell_test(gen_list_and_suites_take_a_folder),
        shell_test(hunt_searches_the_parameters),
        shell_test(grade_keeps_the_variants_from_the_class),
        shell_test(the_timer_follows_the_variants),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
