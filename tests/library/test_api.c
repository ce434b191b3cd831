/* The public header: stepping, errors, threads, and every allocation failing in turn. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "gridlab.h"
#include "tests/support/test.h"

/* The linker sends the library's allocations here. */
static atomic_llong until_failure = -1;
static atomic_llong live_blocks;

void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_realloc(void *memory, size_t bytes);
void __real_free(void *memory);
void *__wrap_malloc(size_t bytes);
void *__wrap_calloc(size_t count, size_t bytes);
void *__wrap_realloc(void *memory, size_t bytes);
void __wrap_free(void *memory);

static bool may_allocate(bool new_block) {
    const bool allowed = until_failure-- != 0;
    live_blocks += allowed && new_block;
    return allowed;
}

void *__wrap_malloc(size_t bytes) {
    return may_allocate(true) ? __real_malloc(bytes) : NULL;
}

void *__wrap_calloc(size_t count, size_t bytes) {
    return may_allocate(true) ? __real_calloc(count, bytes) : NULL;
}

void *__wrap_realloc(void *memory, size_t bytes) {
    return may_allocate(memory == NULL) ? __real_realloc(memory, bytes) : NULL;
}

void __wrap_free(void *memory) {
    live_blocks -= memory != NULL;
    __real_free(memory);
}

static gridlab_status use_everything(const char *problem, const char *text, const char *variant,
                                     FILE *sink) {
    gridlab_instance *generated = NULL;
    gridlab_instance *instance = NULL;
    gridlab_run *run = NULL;
    gridlab_answer answer;
    gridlab_status status = gridlab_generate(problem, NULL, 4, 1, 1, &generated, NULL);
    status = status ? status : gridlab_parse(problem, text, strlen(text), &instance, NULL);
    status = status
                 ? status
                 : gridlab_run_start(instance, &(gridlab_options){.variant = variant}, &run, NULL);
    status = status ? status : gridlab_run_advance(run, UINT64_MAX, NULL, NULL);
    status = status ? status : gridlab_run_answer(run, &answer, NULL);
    status = status ? status : gridlab_run_print(run, sink, NULL);
    gridlab_run_free(run);
    gridlab_instance_free(instance);
    gridlab_instance_free(generated);
    return status;
}

TEST(a_failed_allocation_is_a_status_and_leaks_nothing) {
    /* The trees include one too old for a lane, and soil that grows too rich for one. */
    static const char *const inputs[][2] = {
        {"trees", "3 3 40  1000 0 0 0 0 0 0 3 1000  1 1 1  3 3 50  3 2 1"},
        {"firestorm", "1 1  1 2 3 4  1"},
        {"tanks", "8 0  1 200 3 4 5 6 7 8"},
    };
    FILE *sink = fopen("/dev/null", "w");
    for (size_t p = 0; p < 3; p++) {
        for (size_t v = 0; gridlab_variant_name(inputs[p][0], v) != NULL; v++) {
            bool failed = true;
            for (int64_t turn = 0; failed; turn++) {
                live_blocks = 0;
                until_failure = turn;
                const gridlab_status status = use_everything(
                    inputs[p][0], inputs[p][1], gridlab_variant_name(inputs[p][0], v), sink);
                failed = until_failure < 0;
                until_failure = -1;
                assert_true(failed || turn > 3);
                assert_int_equal(status, failed ? GRIDLAB_NO_MEMORY : GRIDLAB_OK);
                assert_int_equal(live_blocks, 0);
            }
        }
    }
    fclose(sink);
}

TEST(a_run_stops_at_its_last_step) {
    gridlab_instance *instance = NULL;
    gridlab_run *run = NULL;
    gridlab_generate("firestorm", "solid", 2, 5, 1, &instance, NULL);
    assert_int_equal(gridlab_run_start(instance, NULL, &run, NULL), GRIDLAB_OK);
    const uint64_t expected[] = {3, 2, 0};
    for (size_t i = 0; i < 3; i++) {
        uint64_t played = 99;
        assert_int_equal(gridlab_run_advance(run, 3, &played, NULL), GRIDLAB_OK);
        assert_int_equal(played, expected[i]);
    }
    gridlab_answer answer;
    assert_int_equal(gridlab_run_answer(run, &answer, NULL), GRIDLAB_OK);
    assert_int_equal(answer.values[0], 16 * 100 - 5 * 4); /* only the corners melt */
    assert_int_equal(answer.values[1], 16);
    gridlab_run_free(run);
    gridlab_instance_free(instance);
}

TEST(unknown_names_list_the_valid_ones) {
    gridlab_instance *instance = NULL;
    gridlab_answer answer;
    gridlab_error error;
    assert_int_equal(gridlab_parse("tree", "", 0, &instance, &error), GRIDLAB_BAD_ARGUMENT);
    assert_contains(error.message, "trees, firestorm, tanks");
    assert_int_equal(gridlab_generate("tanks", NULL, 6, 0, 1, &instance, &error),
                     GRIDLAB_BAD_ARGUMENT);
    assert_int_equal(gridlab_generate("tanks", NULL, 8, 0, 1, &instance, &error), GRIDLAB_OK);
    assert_int_equal(gridlab_solve(instance, &(gridlab_options){.variant = "x"}, &answer, &error),
                     GRIDLAB_BAD_ARGUMENT);
    assert_contains(error.message, "grid, plan, simd");
    assert_int_equal(gridlab_solve(instance, &(gridlab_options){.isa = "x"}, &answer, &error),
                     GRIDLAB_BAD_ARGUMENT);
    assert_contains(error.message, "portable");
    assert_null(gridlab_variant_name("tree", 0));
    gridlab_instance_free(instance);
}

typedef struct {
    const gridlab_instance *instance;
    gridlab_answer answer;
} Caller;

static void *solve(void *context) {
    Caller *caller = context;
    gridlab_solve(caller->instance, &(gridlab_options){.threads = 2}, &caller->answer, NULL);
    return NULL;
}

TEST(threads_share_an_instance) {
    const int64_t shapes[][2] = {{300, 26}, {10, 10}, {40000, 0}};
    for (size_t p = 0; p < 3; p++) {
        gridlab_instance *instance = NULL;
        gridlab_generate(gridlab_problem_name(p), NULL, shapes[p][0], shapes[p][1], 1, &instance,
                         NULL);
        gridlab_answer alone;
        assert_int_equal(gridlab_solve(instance, &(gridlab_options){.threads = 1}, &alone, NULL),
                         GRIDLAB_OK);
        Caller callers[3];
        pthread_t threads[3];
        for (size_t i = 0; i < 3; i++) {
            callers[i] = (Caller){.instance = instance};
            assert_int_equal(pthread_create(&threads[i], NULL, solve, &callers[i]), 0);
        }
        for (size_t i = 0; i < 3; i++) {
            pthread_join(threads[i], NULL);
            assert_memory_equal(callers[i].answer.values, alone.values, sizeof alone.values);
        }
        gridlab_instance_free(instance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_allocation_is_a_status_and_leaks_nothing),
        cmocka_unit_test(a_run_stops_at_its_last_step),
        cmocka_unit_test(unknown_names_list_the_valid_ones),
        cmocka_unit_test(threads_share_an_instance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
