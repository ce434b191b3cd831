/* The catalogues of misreadings, against the references and the default test set. */
#include "bench/core/base/paths.h"
#include "bench/core/subject/reference.h"
#include "bench/judge/kinds/builtin_tests.h"
#include "tests/support/test.h"
#include "variants/registry.h"

static GPtrArray *default_tests(const Problem *problem, Rules rules) {
    GPtrArray *tests = builtin_tests_make(problem, 200, 1, true, NULL);
    assert_non_null(tests);
    assert_true(builtin_tests_answer(tests, rules, NULL));
    return tests;
}

static bool same_on(const Test *test, Changes one, Changes other) {
    const Catalogue *catalogue = problem_catalogue(builtin_test_instance(test)->problem);
    gridlab_answer answers[2];
    const Played played = catalogue->play(builtin_test_instance(test), one, &answers[0]);
    return played == catalogue->play(builtin_test_instance(test), other, &answers[1]) &&
           (played != PLAYED_TO_THE_END || answer_equal(&answers[0], &answers[1]));
}

/* The large inputs that are cut short in the search for a cause do not count. */
static bool told_apart(const GPtrArray *tests, Changes one, Changes other) {
    for (guint i = 0; i < tests->len; i++) {
        const Test *test = g_ptr_array_index(tests, i);
        if (!builtin_test_may_be_cut(test) && !same_on(test, one, other)) {
            return true;
        }
    }
    return false;
}

TEST(without_a_change_each_simulation_is_right) {
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        const Catalogue *catalogue = problem_catalogue(problem_at(p));
        for (Rules rules = RULES_BOJ; catalogue != NULL && rules < RULES_COUNT; rules++) {
            g_autoptr(GPtrArray) tests = default_tests(problem_at(p), rules);
            for (guint i = 0; i < tests->len; i += 3) {
                const Test *test = g_ptr_array_index(tests, i);
                gridlab_answer answer;
                assert_int_equal(
                    catalogue->play(builtin_test_instance(test),
                                    rules == RULES_BOJ ? 0 : catalogue->difference.changes,
                                    &answer),
                    PLAYED_TO_THE_END);
                const gridlab_answer expected = builtin_test_numbers(test);
                assert_true(answer_equal(&answer, &expected));
            }
        }
    }
}

TEST(codetree_moves_the_quadrants_without_turning_them) {
    const char text[] = "2 1  0 0 0 0  1 1 1 0  0 1 0 0  0 0 0 0  2";
    g_autoptr(Instance) instance = NULL;
    assert_int_equal(gridlab_parse("firestorm", text, strlen(text), &instance, NULL), GRIDLAB_OK);
    gridlab_answer answer;
    assert_true(reference_solve_here(instance, RULES_BOJ, &answer, NULL));
    assert_true(answer_equal(&answer, &(gridlab_answer){2, {1, 1}}));
    assert_true(reference_solve_here(instance, RULES_CODETREE, &answer, NULL));
    assert_true(answer_equal(&answer, &(gridlab_answer){2, {0, 0}}));
}

static void assert_stands_alone(const GPtrArray *tests, const Misreading *one, Changes changes) {
    if (!told_apart(tests, changes, 0)) {
        fail_msg("no input shows that it %s", one->mistake);
    }
    for (const Misreading *other = one + 1; other->mistake != NULL; other++) {
        for (size_t way = 0; way < MISREADING_WAYS && other->ways[way] != 0; way++) {
            if (!told_apart(tests, changes, other->ways[way])) {
                fail_msg("no input tells '%s' from '%s'", one->mistake, other->mistake);
            }
        }
    }
}

TEST(the_tests_catch_each_misreading_and_tell_it_from_the_others) {
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        const Catalogue *catalogue = problem_catalogue(problem_at(p));
        g_autoptr(GPtrArray) tests = builtin_tests_make(problem_at(p), 200, 1, true, NULL);
        for (const Misreading *one = catalogue != NULL ? catalogue->misreadings : NULL;
             one != NULL && one->mistake != NULL; one++) {
            for (size_t way = 0; way < MISREADING_WAYS && one->ways[way] != 0; way++) {
                assert_stands_alone(tests, one, one->ways[way]);
            }
        }
    }
}

int main(void) {
    paths_start(BUILD_DIR "/bin/gridlab");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_change_each_simulation_is_right),
        cmocka_unit_test(codetree_moves_the_quadrants_without_turning_them),
        cmocka_unit_test(the_tests_catch_each_misreading_and_tell_it_from_the_others),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
