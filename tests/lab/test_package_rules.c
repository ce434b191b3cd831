/* The rules of contest packages: what a submission's folder states, and how outputs are compared.
 */
#include "bench/core/base/files.h"
#include "bench/kattis/expectation.h"
#include "bench/kattis/package_checker.h"
#include "tests/support/test.h"

#define COMPARISONS SOURCE_DIR "/../shared/comparisons"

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
    assert_int_equal(
        expectation_listed_in("/* @EXPECTED_RESULTS@: run-error,TIMELIMIT */\nWRONG_ANSWER"),
        CASE_CRASH | CASE_TOO_SLOW);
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
        cmocka_unit_test(a_folder_states_what_each_case_may_get),
        cmocka_unit_test(the_usual_comparison_follows_its_arguments),
        cmocka_unit_test(the_usual_comparison_agrees_with_the_formats_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
