#include "bench/core/task/test.h"

#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/sorting.h"

Test *test_new(Input *input) {
    Test *test = g_atomic_rc_box_new0(Test);
    test->input = input;
    return test;
}

Test *test_ref(const Test *test) {
    return g_atomic_rc_box_acquire((Test *)test);
}

static void clear_test(gpointer item) {
    Test *test = item;
    g_clear_pointer(&test->input, input_free);
    g_clear_pointer(&test->text, g_bytes_unref);
    answer_clear(&test->answer);
    g_clear_pointer(&test->origin, test->free_origin);
}

void test_unref(Test *test) {
    g_atomic_rc_box_release_full(test, clear_test);
}

GPtrArray *tests_new(void) {
    return g_ptr_array_new_with_free_func((GDestroyNotify)test_unref);
}

static double size_of(const Test *test) {
    return test->input != NULL ? test->input->bytes : 0;
}

static gint by_size(gconstpointer one, gconstpointer other) {
    return smaller_first(size_of(*(Test *const *)one), size_of(*(Test *const *)other));
}

void tests_sort_by_size(GPtrArray *tests) {
    g_ptr_array_sort(tests, by_size);
}

GBytes *test_input_bytes(const Test *test, GError **error) {
    if (test->text != NULL) {
        return g_bytes_ref(test->text);
    }
    return test->input != NULL ? file_map(test->input->path, error) : g_bytes_new_static("", 0);
}

bool test_file_open(TestFile *file, const Test *test, GError **error) {
    if (test->text == NULL) {
        *file = (TestFile){.path = test->input != NULL ? g_strdup(test->input->path) : NULL};
        return true;
    }
    if (!scratch_open(error)) {
        return false;
    }
    *file = (TestFile){.path = scratch_new_path(), .is_temporary = true};
    const GString text = bytes_as_text(test->text);
    return file_write(file->path, &text, false, error);
}

void test_file_clear(TestFile *file) {
    if (file->is_temporary) {
        g_remove(file->path);
    }
    g_free(file->path);
    *file = (TestFile){0};
}
