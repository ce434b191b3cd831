/* A test is what a subject is given and what its output is held against: an input or none, and an
 * answer or none. The lab times subjects on tests, and the judge checks them on tests, whatever
 * kind of task those come from.
 *
 * Tests are shared by counting references, which any thread may take or drop. */
#pragma once

#include "bench/core/task/task.h"

typedef struct {
    Input *input; /* NULL if the subject gets none */

    /* The bytes of an input that has no file; or NULL. A check goes through thousands of small
     * inputs, so those stay in memory, and have a file only while a subject runs on them. */
    GBytes *text;

    Answer answer; /* it has no bytes if there is none */

    /* The task found no answer in its time. The first output stands in for one, until another
     * output differs from it. */
    bool is_provisional;

    /* What the input was made from, for whoever made the test and may want a smaller one like it.
     * Nobody else looks inside. */
    gpointer origin;
    GDestroyNotify free_origin;
} Test;

/* Takes the input, which may be NULL. The test has no answer yet. */
Test *test_new(Input *input);

Test *test_ref(const Test *test);
void test_unref(Test *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Test, test_unref)

/* An empty array that holds a reference to each Test in it. */
GPtrArray *tests_new(void);

static inline Test *tests_at(const GPtrArray *tests, guint index) {
    return g_ptr_array_index(tests, index);
}

/* Sorts by the bytes of the input. Tests of equal size keep their order. */
void tests_sort_by_size(GPtrArray *tests);

/* A new reference to the bytes of its input, which are empty if it has none. NULL after a failure.
 */
GBytes *test_input_bytes(const Test *test, GError **error);

/* A test's input as a file, for as long as this lasts. Start from `TestFile file = {0}`. */
typedef struct {
    char *path; /* NULL if the test has no input */
    bool is_temporary;
} TestFile;

bool test_file_open(TestFile *file, const Test *test, GError **error);
void test_file_clear(TestFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TestFile, test_file_clear)
