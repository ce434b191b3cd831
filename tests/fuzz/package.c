/* Any bytes are refused or read as a contest package. Form feeds part them into its files. */
#include "bench/core/base/files.h"
#include "bench/core/base/scratch.h"
#include "bench/kattis/cases.h"
#include "bench/kattis/package_checker.h"
#include "tests/fuzz/fixture.h"

static const char *const paths[] = {
    "p/problem.yaml",         "p/generators/generators.yaml", "p/submissions/submissions.yaml",
    "p/data/test_group.yaml", "p/submissions/accepted/a.c",   "p/domjudge-problem.ini",
    "p/generators/gen.c",     "p/generators/saved.in",        "p/input_validators/valid.c",
    "p/data/sample/1.in"};

static void write_files(const char *bytes, size_t size) {
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        const char *end = size > 0 ? memchr(bytes, '\f', size) : NULL;
        const size_t length = end != NULL ? (size_t)(end - bytes) : size;
        g_autoptr(GString) text = fixture_text((const uint8_t *)bytes, length);
        g_autofree char *path = scratch_path(paths[i]);
        g_autofree char *folder = g_path_get_dirname(path);
        g_mkdir_with_parents(folder, 0700);
        g_free(fixture_file(paths[i], text));
        const size_t taken = MIN(length + 1, size);
        bytes += taken;
        size -= taken;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    write_files((const char *)data, size);
    g_autofree char *folder = scratch_path("p");
    g_autofree char *real_path = file_real_path(folder);
    g_autoptr(Package) package = package_read(folder, real_path, NULL);
    for (guint i = 0; package != NULL && i < package->cases->len; i++) {
        const TestCase *test_case = package_case(package, i);
        comparison_of_package(test_case->checker_arguments, &(WordComparison){0}, NULL);
        g_strfreev(test_case_validator_arguments(package, test_case,
                                                 g_ptr_array_index(package->validators, 0), NULL));
    }
    return 0;
}
