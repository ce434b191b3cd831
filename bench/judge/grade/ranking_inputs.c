#include "bench/judge/grade/ranking_inputs.h"

#include "bench/core/base/scratch.h"
#include "bench/core/task/builtin.h"

enum { MOST_FILES = 4 };

static bool shorten_files(const Workload *workload, guint percent, GError **error) {
    for (char **file = workload->files; percent < 100 && file != NULL && *file != NULL; file++) {
        g_autoptr(Instance) instance = instance_load(builtin_problem(workload->task), *file, error);
        if (instance == NULL) {
            return false;
        }
        instance->steps = MAX(instance->steps * percent / 100, 1);
        g_free(*file);
        *file = scratch_new_path();
        if (!instance_write(instance, *file, error)) {
            return false;
        }
    }
    return true;
}

/* One ranking needs one time, so the problem's files take turns in one workload. A problem that the
 * suite lacks gets a suite's default workload. */
static Suite *suite_of_hardest(const Task *task, guint *percent, GError **error) {
    g_autoptr(Suite) suite = suite_load("grade", NULL, error);
    if (suite == NULL) {
        return NULL;
    }
    suite_keep_task(suite, task);
    if (suite->workloads->len == 0) {
        suite_add(suite, task->name, task);
        *percent = 100;
        return g_steal_pointer(&suite);
    }
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = 0; i < suite->workloads->len; i++) {
        g_strv_builder_add(files, suite_workload(suite, i)->files[0]);
    }
    g_ptr_array_set_size(suite->workloads, 1);
    Workload *workload = suite_workload(suite, 0);
    g_strfreev(workload->files);
    workload->files = g_strv_builder_end(files);
    return shorten_files(workload, *percent, error) ? g_steal_pointer(&suite) : NULL;
}

/* A folder's programs are ranked on the largest of the inputs that they passed. */
static Suite *suite_of_largest(const Examples *examples) {
    const guint count = examples->all->len;
    const double largest = example_at(examples, count - 1)->input->bytes;
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (guint i = count - MIN(count, MOST_FILES); i < count; i++) {
        const Example *example = example_at(examples, i);
        if (2 * example->input->bytes >= largest) {
            /* A saved answer lies beside the name that was given, which may be a link. */
            g_strv_builder_add(files, example->order.command != NULL ? example->input->path
                                                                     : example->input->name);
        }
    }
    Suite *suite = suite_new();
    Workload *workload = suite_add(suite, examples->task->name, examples->task);
    workload->files = g_strv_builder_end(files);
    workload->budget_seconds = 1 + 2 * examples->seconds;
    return suite;
}

Suite *ranking_suite(const Judging *judging, guint *percent, GError **error) {
    if (builtin_problem(judging->task) == NULL) {
        return suite_of_largest(&judging->examples);
    }
    return suite_of_hardest(judging->task, percent, error);
}
