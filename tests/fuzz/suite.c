/* Any bytes are refused or read, as a suite and as a folder's problem.suite. */
#include "bench/core/base/scratch.h"
#include "bench/core/task/builtin.h"
#include "bench/core/task/folder_builds.h"
#include "bench/core/task/folder_task.h"
#include "bench/lab/plan/suite_file.h"
#include "bench/lab/plan/suites.h"
#include "tests/fuzz/fixture.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl*): the names that --wrap asks for
__typeof__(g_intern_string) __wrap_g_intern_string;

/* When GLib's table of interned strings grows, GLib leaks the old one on purpose. This table does
 * not, so any leak that is reported is gridlab's. */
const char *__wrap_g_intern_string(const char *text) {
    static GStringChunk *table;
    if (table == NULL) {
        table = g_string_chunk_new(4096);
    }
    return text != NULL ? g_string_chunk_insert_const(table, text) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl*)

/* A task lasts as long as the process, so all inputs share one. */
static const Task *open_folder(void) {
    static const Task *task;
    if (task == NULL) {
        g_autoptr(GString) empty = g_string_new(NULL);
        g_free(fixture_file("a.in", empty));
        g_free(fixture_file("gen.c", empty));
        g_autofree char *folder = scratch_path("");
        task_add_kind(&builtin_kind);
        task_add_kind(&folder_kind);
        task = task_find(folder, NULL);
    }
    return task;
}

/* A group [variant NAME] may add a variant, so each input has a folder of its own. */
static void read_builds(KeyFile *file, const Task *task) {
    Folder folder = {.task = *task,
                     .variant_files =
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    folder.task.variants = g_new0(char *, 1);
    Keys keys = {file, task->suite_path, PROBLEM_GROUP, PROBLEM_GROUP, NULL};
    FolderBuilds builds = {0};
    folder_builds_read(&builds, &folder, &keys);
    g_clear_error(&keys.error);
    g_hash_table_unref(builds.by_variant);
    g_hash_table_unref(folder.variant_files);
    g_strfreev(folder.task.variants);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) text = fixture_text(data, size);
    g_autoptr(KeyFile) file = key_file_parse(text, "problem.suite", NULL);
    Task *task = (Task *)open_folder();
    if (file != NULL) {
        Suite *suite = suite_read(file, "suite", NULL, NULL);
        g_clear_pointer(&suite, suite_free);

        task->suite_file = file;
        read_builds(file, task);
        suite = suite_of_folder(task, NULL);
        g_clear_pointer(&suite, suite_free);
    }
    return 0;
}
