/* Reading contest packages: their cases, their settings, their comparison and their faults. */
#include "bench/package/expectation.h"
#include "bench/support/files.h"
#include "bench/task/difference.h"
#include "tests/support/packages.h"

#define GENERATORS "generators/generators.yaml"
#define COMPARISONS SOURCE_DIR "/../shared/comparisons"

static void write_echo_package(const char *rules) {
    package_file("problem.yaml", "problem_format_version: 2025-09\nconstants: {most: 99}\n");
    package_script("generators/echo.sh", "echo \"$@\"");
    package_file(GENERATORS, rules);
}

static const char *input_of(const char *name) {
    return shell(0, "gridlab gen p --family %s", name);
}

/* The last 31 bits of the text's SHA-512, by another program. */
static char *seed_of(const char *text) {
    return g_strdup(
        shell(0, "echo $((0x$(printf %%s '%s' | sha512sum | cut -c 121-128) & 0x7fffffff))", text));
}

TEST(seeds_come_from_the_salt_the_count_and_the_command) {
    write_echo_package("data:\n  secret:\n    random_salt: pepper\n    data:\n"
                       "      - a: 'echo.sh  {seed:7} '\n"
                       "      - b: {generate: 'echo.sh {seed}', count: [1, -3], random_salt: ''}\n"
                       "      - c: {generate: 'echo.sh {seed} {count}', count: 2}\n");
    g_autofree char *salted = seed_of("pepperecho.sh  {seed:7}");
    g_autofree char *first = seed_of("echo.sh {seed}");
    g_autofree char *negative = seed_of(":-4echo.sh {seed}");
    g_autofree char *counted = g_strchomp(seed_of("pepper:1echo.sh {seed} 2"));
    g_autofree char *with_count = g_strconcat(counted, " 2\n", NULL);
    assert_string_equal(input_of("secret/1-a"), salted);
    assert_string_equal(input_of("secret/2-b-1"), first);
    assert_string_equal(input_of("secret/3-b--3"), negative);
    assert_string_equal(input_of("secret/5-c-2"), with_count);
}

TEST(every_kind_of_rule_gives_its_input) {
    write_echo_package("generators: {joined: [main.sh, words.txt]}\n"
                       "data:\n"
                       "  invalid_input: {data: {x: {in: bad}}}\n"
                       "  sample: {data: {one: &text {in: 1 2}, two: {<<: *text}, kept: }}\n"
                       "  secret:\n    data:\n"
                       "      - '': echo.sh {name} {{most}} 'q' $(id) ; /etc/passwd\n"
                       "      - copy: {copy: manual/a}\n"
                       "      - old: manual/a.in\n"
                       "      - wide: {generate: 'echo.sh {count}', count: 8..=10}\n"
                       "      - file: writes.sh\n"
                       "      - listed: joined\n"
                       "      - built: made\n"
                       "      - again: {generate: 'odd.sh {seed:2}', retries: 2}\n"
                       "      - group: {include: [one], data: {}}\n");
    package_file("data/sample/kept.in", "as it is");
    package_file("generators/manual/a.in", "copied");
    package_script("generators/writes.sh", "echo noise; echo written > testcase.in");
    package_script("generators/main.sh", "cat \"$(dirname \"$0\")/words.txt\"");
    package_file("generators/words.txt", "beside");
    package_script("generators/made/build", "printf '#!/bin/sh\\necho built' > run; chmod +x run");
    g_autofree char *refused = g_strchomp(seed_of("odd.sh {seed:2}"));
    g_autofree char *odd = g_strdup_printf("[ $1 != %s ] && echo $(($1 - %s))", refused, refused);
    package_script("generators/odd.sh", odd);
    const char *const expected[][2] = {
        {"sample/one", "1 2\n"},        {"sample/two", "1 2\n"},
        {"sample/kept", "as it is"},    {"secret/01", "01 99 q $(id) ; /etc/passwd\n"},
        {"secret/02-copy", "copied"},   {"secret/03-old", "copied"},
        {"secret/05-wide-09", "9\n"},   {"secret/07-file", "written\n"},
        {"secret/08-listed", "beside"}, {"secret/09-built", "built\n"},
        {"secret/10-again", "1\n"},     {"secret/1-group/one", "1 2\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++) {
        assert_string_equal(input_of(expected[i][0]), expected[i][1]);
    }
    assert_string_equal(shell(0, "gridlab list p | grep -c /"), "14\n");
    assert_shell(0, "written",
                 "rm -r \"$XDG_CACHE_HOME\"; cd p; find . > ../before; "
                 "gridlab gen . --family secret/07-file --no-sandbox && find . | cmp - ../before");
}

TEST(a_generator_cannot_show_itself_other_files) {
    write_file("private", "password");
    write_echo_package("data: {secret: {data: {named: cat.sh ../private, linked: link.sh}}}");
    g_autofree char *here = g_get_current_dir();
    g_autofree char *cat = g_strdup_printf("cat \"$1\" \"%s/private\" 2>/dev/null; echo end", here);
    g_autofree char *link = g_strdup_printf("ln -s \"%s/private\" testcase.in; echo end", here);
    package_script("generators/cat.sh", cat);
    package_script("generators/link.sh", link);
    assert_string_equal(input_of("secret/named"), "end\n");
    assert_string_equal(input_of("secret/linked"), "end\n");
}

TEST(a_link_or_a_copy_stays_in_the_repository) {
    write_file("outside.in", "1");
    write_echo_package("data: {secret: {data: {a: {copy: ../../outside}}}}");
    assert_shell(2, "outside.in leads out of the package's repository", "gridlab check p");
    write_echo_package("data: {secret: {data: {a: {in: x}}}}");
    const char *const places[] = {"data/secret/b.in", "submissions/accepted/a.c",
                                  "input_validators/v/v.h", "generators/g.py", ".timelimit"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        assert_shell(2, "leads out of the package's repository",
                     "f=p/%s; mkdir -p $(dirname $f); ln -s \"$PWD/outside.in\" $f; "
                     "gridlab check p; status=$?; rm $f; exit $status",
                     places[i]);
    }
    shell(0, "mkdir -p contest/.git && mv p contest && echo 5 | tee contest/shared.in > "
             "contest/.git/config");
    assert_shell(0, "5",
                 "ln -s ../../../shared.in contest/p/data/secret/b.in && gridlab gen contest/p "
                 "--family secret/b");
    assert_shell(2, "leads out", "HOME=$PWD/contest gridlab list contest/p");
    assert_shell(0, "the link data/secret/c.in leads nowhere",
                 "ln -s gone contest/p/data/secret/c.in && gridlab list contest/p");
    assert_shell(2, "leads out",
                 "ln -s ../../../.git/config contest/p/data/secret/d.in && gridlab list contest/p");
    assert_shell(2, "do its links go in a circle?",
                 "cd contest/p/data/secret; rm d.in; ln -s . a; ln -s . z; gridlab list ../..");
}

TEST(bad_settings_are_named_with_their_line) {
    const char *const faults[][3] = {
        {"problem.yaml", "name: a\nlimits: [1\n", "p/problem.yaml:3: this is not YAML"},
        {"problem.yaml", "- a", "must be lines of the form 'key: value'"},
        {"problem.yaml", "a: 1\na: 2", "problem.yaml:2: the key 'a' comes twice"},
        {"problem.yaml", "limits: {memory: lots}", "problem.yaml:1: memory must be a number"},
        {"problem.yaml", "validation: custom interactive", "this problem is interactive"},
        {"problem.yaml", "type: [scoring, multi-pass]", "this problem is multi-pass"},
        {"problem.yaml", "validation: custom", "output_validators/ has no program"},
        {"problem.yaml", "validator_flags: float_tolerance", "'float_tolerance' without a number"},
        {"data/test_group.yaml", "args: [--fast]", "'args' gives the submissions arguments"},
        {"data/secret/a.files/b", "", "gives a case files of its own"},
        {GENERATORS, "data: &loop {secret: {data: *loop}}", "*loop names nothing"},
        {GENERATORS, "data: {secret: {data: {../a: {in: x}}}}", "cannot be the name of a file"},
        {GENERATORS, "data: {secret: {data: {a: {in: x, count: 99999}}}}", "'count' must give"},
        {GENERATORS, "data: {secret: {data: {a: {copy: none}}}}", "no file generators/none.in"},
        {GENERATORS, "data: {secret: {data: {a: none 1}}}", "has no generator 'none'"},
        {GENERATORS, "data: {}", "has no test case"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        write_echo_package("data: {secret: {data: {a: {in: x}}}}");
        package_file(faults[i][0], faults[i][1]);
        assert_shell(2, faults[i][2], "gridlab check p; status=$?; rm -r p; exit $status");
    }
}

TEST(huge_settings_are_refused) {
    g_autoptr(GString) doubling = g_string_new("g0: &g0 {data: {}}\n");
    for (uint32_t i = 1; i < 18; i++) {
        g_string_append_printf(doubling, "g%u: &g%u {data: {a: *g%u, b: *g%u, c: *g%u}}\n", i, i,
                               i - 1, i - 1, i - 1);
    }
    write_echo_package(g_string_append(doubling, "data: {secret: *g17}\n")->str);
    assert_shell(2, "there are over 10000 cases, 10000 groups", "gridlab check p");
    assert_shell(2, "lie over 64 deep",
                 "head -c 4000000 /dev/zero | tr '\\0' '[' > p/problem.yaml; gridlab check p");
    assert_shell(2, "has over 200000 values",
                 "yes -- '- a' | head -n 300000 > p/problem.yaml; gridlab check p");
    assert_shell(2, "is over 4 MiB", "truncate -s 50G p/problem.yaml; gridlab check p");
}

TEST(settings_may_be_saved_on_windows) {
    write_echo_package("data:\r\n  secret:\r\n    data:\r\n      a:\r\n        in: |\r\n          "
                       "1\r\n          2\r\n");
    shell(0, "printf 'author: Jos\\351\\r\\n' > p/problem.yaml && printf "
             "'\\357\\273\\2772.5\\r\\n' > p/.timelimit");
    assert_string_equal(input_of("secret/a"), "1\n2\n");
    shell(0, "iconv -t UTF-16 p/" GENERATORS " > wide && mv wide p/" GENERATORS);
    assert_string_equal(input_of("secret/a"), "1\n2\n");
}

TEST(a_folder_states_what_each_case_may_get) {
    const CaseVerdicts slow_and_wrong = CASE_ACCEPTED | CASE_TOO_SLOW | CASE_WRONG;
    assert_true(
        expectation_is_met(expectation_of_folder("time_limit_exceeded", true), slow_and_wrong));
    assert_false(
        expectation_is_met(expectation_of_folder("time_limit_exceeded", false), slow_and_wrong));
    assert_false(expectation_is_met(expectation_of_folder("wrong_answer", true), slow_and_wrong));
    assert_false(expectation_is_met(expectation_of_folder("wrong_answer", true), CASE_ACCEPTED));
    assert_true(
        expectation_is_met(expectation_of_folder("run_time_error", true), CASE_CRASH | CASE_WRONG));
    assert_false(expectation_is_met(expectation_of_folder("run_time_error", false),
                                    CASE_CRASH | CASE_WRONG));
    assert_true(expectation_is_met(expectation_of_folder("rejected", false), slow_and_wrong));
    assert_false(expectation_is_met(expectation_of_folder("rejected", false), CASE_NOT_COMPILED));
    assert_false(expectation_is_met(expectation_of_folder("brute_force", false), slow_and_wrong));
    assert_true(expectation_is_met(expectation_of_folder("mixed", false), CASE_NOT_COMPILED));
    Expectation listed = EXPECT_ACCEPTED;
    expectation_read_source(&listed, "/* @EXPECTED_RESULTS@: run-error,TIMELIMIT */\nWRONG_ANSWER");
    assert_int_equal(listed.required, CASE_CRASH | CASE_TOO_SLOW);
}

static bool compare_by(const char *arguments, GBytes *answer, const GString *output) {
    g_auto(GStrv) words = split_at_spaces(arguments);
    WordComparison comparison;
    assert_true(comparison_of_package(words, &comparison, NULL));
    return outputs_match(answer, output, comparison);
}

static bool accepts(const char *arguments, const char *answer, const char *output) {
    g_autoptr(GBytes) bytes = g_bytes_new_static(answer, strlen(answer));
    g_autoptr(GString) text = g_string_new(output);
    return compare_by(arguments, bytes, text);
}

TEST(the_usual_comparison_follows_its_arguments) {
    assert_true(accepts("", "Yes 1\n", " yES\v1\r\n\f"));
    assert_false(accepts("", "1", "1.0"));
    assert_false(accepts("", "1", "1 1"));
    assert_false(accepts("case_sensitive", "Yes", "yes"));
    assert_false(accepts("space_change_sensitive", "1\n", "1"));
    assert_true(accepts("float_tolerance 0", "1", "1.0"));
    assert_true(accepts("float_absolute_tolerance 1", "0", "-1"));
    assert_false(accepts("float_absolute_tolerance 1", "100", "102"));
    assert_true(accepts("float_relative_tolerance 0.1", "100", "1.09e2"));
    assert_false(accepts("float_relative_tolerance 0.1", "0", "0.01"));
    assert_true(accepts("float_tolerance 1", "inf", "INF"));
    assert_false(accepts("float_tolerance 1e300", "1", "nan"));
    g_autofree char *zeros = g_strnfill(1000, '0');
    g_autofree char *precise = g_strconcat("1.", zeros, "1", NULL);
    assert_true(accepts("float_tolerance 1e-6", "1", precise));
}

static GString *read_part(const char *folder, const char *name) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GString *text = file_read(path, SIZE_MAX, NULL);
    return text != NULL ? text : g_string_new(NULL);
}

/* The format's own tests may not be copied into the project. */
TEST(the_usual_comparison_agrees_with_the_formats_own) {
    g_autoptr(GPtrArray) folders = file_list(COMPARISONS, "");
    if (folders->len == 0) {
        g_clear_pointer(&folders, g_ptr_array_unref);
        skip();
        return;
    }
    guint compared = 0;
    for (guint i = 0; i < folders->len; i++) {
        const char *folder = g_ptr_array_index(folders, i);
        g_autoptr(GString) status = read_part(folder, "expected_exit_code.txt");
        g_autoptr(GString) arguments = read_part(folder, "args.txt");
        g_autoptr(GString) output = read_part(folder, "user.out");
        g_autoptr(GBytes) answer = g_string_free_to_bytes(read_part(folder, "judge.ans"));
        if (status->len == 0) {
            continue;
        }
        if (compare_by(arguments->str, answer, output) != g_str_has_prefix(status->str, "42")) {
            fail_msg("%s comes out the other way", folder);
        }
        compared++;
    }
    assert_true(compared >= 24);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(seeds_come_from_the_salt_the_count_and_the_command),
        shell_test(every_kind_of_rule_gives_its_input),
        shell_test(a_generator_cannot_show_itself_other_files),
        shell_test(a_link_or_a_copy_stays_in_the_repository),
        shell_test(bad_settings_are_named_with_their_line),
        shell_test(huge_settings_are_refused),
        shell_test(settings_may_be_saved_on_windows),
        cmocka_unit_test(a_folder_states_what_each_case_may_get),
        cmocka_unit_test(the_usual_comparison_follows_its_arguments),
        cmocka_unit_test(the_usual_comparison_agrees_with_the_formats_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
