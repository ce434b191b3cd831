#include "bench/lab/plan/suites.h"

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/lab/plan/suite_file.h"
#include "bench/lab/plan/workload_keys.h"

#define EXTENSION ".suite"

static Suite *suite_of_cases(const Task *task, char *const *names) {
    Suite *suite = suite_new();
    for (; *names != NULL; names++) {
        Workload *workload = suite_add(suite, *names, task);
        workload->generator = g_strdupv((char *[]){*names, NULL});
        g_strfreev(workload->variants);
        workload->variants = g_strdupv(task->racing_variants);
        workload->inputs = 1;
        workload->stopping = FOLDER_STOPPING;
    }
    return suite;
}

Suite *suite_of_folder(const Task *task, GError **error) {
    char *const *cases = NULL;
    if (!task_race_cases(task, &cases, error)) {
        return NULL;
    }
    if (cases != NULL) {
        return suite_of_cases(task, cases);
    }
    if (task->suite_file != NULL) {
        return suite_read(task->suite_file, task->suite_path, task, error);
    }
    Suite *suite = suite_new();
    suite_add_saved_inputs(&(Keys){0}, suite, task);
    return suite;
}

Suite *suite_of_folder_required(const Task *task, GError **error) {
    Suite *suite = suite_of_folder(task, error);
    if (suite != NULL && suite->workloads->len == 0) {
        failure(error, EXIT_USAGE,
                "%s has no inputs. Save one as data/NAME.in, or add a workload with "
                "'generate = PROGRAM {size} {seed}' to %s",
                task->given, task->suite_path);
        g_clear_pointer(&suite, suite_free);
    }
    return suite;
}

Suite *suite_usual(const Task *task, const char *builtin_name, GError **error) {
    return task == NULL || task->race.has_builtin_suites ? suite_load(builtin_name, NULL, error)
                                                         : suite_of_folder_required(task, error);
}

const Workload *suite_find_generated(const Suite *suite, const char *name, GError **error) {
    g_autoptr(GString) choices = g_string_new(NULL);
    for (guint i = 0; i < suite->workloads->len; i++) {
        const Workload *workload = suite_workload(suite, i);
        if (workload->generator == NULL) {
            continue;
        }
        if (name == NULL || strcmp(name, workload->name) == 0) {
            return workload;
        }
        g_string_append_printf(choices, "%s%s", choices->len > 0 ? ", " : "", workload->name);
    }
    if (choices->len > 0) {
        failure(error, EXIT_USAGE, "unknown workload '%s'; choose from: %s", name, choices->str);
    } else {
        failure(error, EXIT_USAGE,
                "this needs a generator: add a workload with 'generate = PROGRAM {size} {seed}' "
                "to " PROBLEM_FILE);
    }
    return NULL;
}

GStrv suite_builtin_names(GError **error) {
    g_autofree char *folder = paths_data("suites");
    g_autoptr(GPtrArray) paths = file_list_all(folder, EXTENSION, error);
    if (paths == NULL) {
        return NULL;
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(g_ptr_array_index(paths, i));
        name[strlen(name) - strlen(EXTENSION)] = '\0';
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

Suite *suite_load(const char *name, const Task *task, GError **error) {
    g_auto(GStrv) builtin = suite_builtin_names(error);
    if (builtin == NULL) {
        return NULL;
    }
    g_autofree char *relative = g_strconcat("suites/", name, EXTENSION, NULL);
    g_autofree char *path =
        g_strv_contains((const char *const *)builtin, name) ? paths_data(relative) : g_strdup(name);
    if (!file_check_usable(path, error)) {
        return NULL;
    }
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *choices = g_strjoinv(", ", builtin);
        failure(error, EXIT_USAGE, "unknown suite '%s'; give a file, or choose from: %s", name,
                choices);
        return NULL;
    }
    g_autofree char *base = g_path_get_basename(path);
    g_autoptr(KeyFile) file = key_file_load(path, error);
    if (file == NULL) {
        return NULL;
    }
    const bool is_folders_own = !g_key_file_has_key(file->values, "suite", "format", NULL) ||
                                g_key_file_has_group(file->values, PROBLEM_GROUP);
    if (strcmp(base, PROBLEM_FILE) == 0 && is_folders_own) {
        g_autofree char *folder = g_path_get_dirname(path);
        /* A built-in problem's name would win over a folder's. */
        g_autofree char *word =
            g_strconcat(problem_find(folder, NULL) != NULL ? "./" : "", folder, NULL);
        const Task *own = task_find(word, error);
        return own != NULL ? suite_of_folder_required(own, error) : NULL;
    }
    const bool is_tasks = is_folders_own && task != NULL && task->suite_path != NULL;
    return suite_read(file, path, is_tasks ? task : NULL, error);
}
