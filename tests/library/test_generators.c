/* Generators, mutations and shrinking give valid inputs, the same on every platform. */
#include <math.h>
#include <stdlib.h>

#include "engine/trees/trees.h"
#include "tests/support/test.h"

/* Free the result. */
static char *text_of(const Instance *instance) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    assert_int_equal(gridlab_write(instance, stream, NULL), GRIDLAB_OK);
    fclose(stream);
    return text;
}

/* Checks that the input reads back as itself, and returns a hash of its bytes. */
static uint64_t check_valid(const Instance *instance, bool within_judge) {
    assert_true(!within_judge || instance->problem->within_judge(instance));
    char *text = text_of(instance);
    Instance *parsed = NULL;
    assert_int_equal(gridlab_parse(instance->problem->name, text, strlen(text), &parsed, NULL),
                     GRIDLAB_OK);
    char *again = text_of(parsed);
    assert_string_equal(text, again);
    uint64_t hash = 0;
    for (const char *at = text; *at != '\0'; at++) {
        hash = hash * 1000003 + (uint8_t)*at;
    }
    free(text);
    free(again);
    gridlab_instance_free(parsed);
    return hash;
}

/* A saved suite means the same inputs in every release, so this value must never change. */
TEST(families_give_the_same_bytes_everywhere) {
    uint64_t all = 0;
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        const Problem *problem = problem_at(p);
        const int64_t sizes[] = {GRIDLAB_DEFAULT, problem->size.judge_min, problem->size.lab_min,
                                 problem->size.judge_max + problem->size_multiple};
        for (const Family *family = problem->families; family->name != NULL; family++) {
            for (size_t s = 0; s < COUNT_OF(sizes); s++) {
                Instance *instance = NULL;
                assert_int_equal(gridlab_generate(problem->name, family->name, sizes[s],
                                                  GRIDLAB_DEFAULT, 42, &instance, NULL),
                                 GRIDLAB_OK);
                all = all * 31 + check_valid(instance, s < 2);
                gridlab_instance_free(instance);
            }
        }
    }
    assert_int_equal(all, 0xB1BFFF110FFF85FEU);
}

/* NULL if it is refused. */
static Instance *generate_at(const char *problem, const char *family, int64_t size,
                             gridlab_setting setting) {
    Instance *instance = NULL;
    const gridlab_status status =
        gridlab_generate_with(problem, family, size, 3, &setting, 1, 42, &instance, NULL);
    assert_int_equal(status, instance != NULL ? GRIDLAB_OK : GRIDLAB_BAD_ARGUMENT);
    return instance;
}

TEST(a_density_plants_that_many_trees) {
    static const struct {
        double density;
        uint32_t least, most; /* in 10,000 cells */
    } cases[] = {{0, 1, 1}, {0.01, 70, 130}, {1, 10000, 10000}, {2.5, 24800, 25200}};
    static const char *const families[] = {"dense", "random"};
    for (size_t f = 0; f < COUNT_OF(families); f++) {
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            Instance *field = generate_at("trees", families[f], 100,
                                          (gridlab_setting){"density", cases[i].density});
            assert_in_range(as_trees(field)->tree_count, cases[i].least, cases[i].most);
            check_valid(field, false);
            gridlab_instance_free(field);
        }
    }
}

TEST(a_setting_out_of_range_is_refused) {
    static const gridlab_setting bad[] = {{"density", -1},  {"density", 101}, {"density", 0.5},
                                          {"density", NAN}, {"level", 4},     {"colour", 1},
                                          {NULL, 1}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_null(generate_at("firestorm", "noise", 3, bad[i]));
    }
    assert_null(generate_at("trees", "dense", 2048, (gridlab_setting){"density", 1.5}));
    assert_null(generate_at("trees", "old", 10, (gridlab_setting){"density", 1}));
}

TEST(mutations_stay_inside_the_judges_limits) {
    Random random = {5};
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        const Problem *problem = problem_at(p);
        Instance *instance = problem->sample(SAMPLE_SMALL, &random);
        const uint64_t before = check_valid(instance, true);
        for (uint32_t i = 0; i < 2000; i++) {
            Instance *changed = problem->copy(instance);
            problem->mutate(changed, &random);
            check_valid(changed, true);
            gridlab_instance_free(instance);
            instance = changed;
        }
        assert_int_not_equal(check_valid(instance, true), before);
        gridlab_instance_free(instance);
    }
}

static void check_each_edit(const Instance *instance) {
    const uint64_t before = check_valid(instance, true);
    Edit result = EDIT_SKIPPED;
    for (uint32_t edit = 0; result != EDIT_PAST_LAST; edit++) {
        Instance *smaller = instance->problem->copy(instance);
        result = instance->problem->shrink(smaller, edit);
        if (result == EDIT_MADE) {
            assert_int_not_equal(check_valid(smaller, true), before);
        }
        gridlab_instance_free(smaller);
    }
}

TEST(every_shrink_changes_the_input_and_keeps_it_valid) {
    Random random = {6};
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        for (uint32_t i = 0; i < 10; i++) {
            Instance *instance =
                problem_at(p)->sample(i % 2 == 0 ? SAMPLE_TINY : SAMPLE_SMALL, &random);
            check_each_edit(instance);
            gridlab_instance_free(instance);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(families_give_the_same_bytes_everywhere),
        cmocka_unit_test(a_density_plants_that_many_trees),
        cmocka_unit_test(a_setting_out_of_range_is_refused),
        cmocka_unit_test(mutations_stay_inside_the_judges_limits),
        cmocka_unit_test(every_shrink_changes_the_input_and_keeps_it_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
