#include "bench/tools/explain/usual_input.h"

#include "bench/core/base/paths.h"
#include "bench/lab/plan/suites.h"
#include "bench/lab/plan/sweep.h"

static const double LARGEST_USUAL_BYTES = 1 << 20;

static Input *usual_builtin_input(const Task *task, GError **error) {
    g_autofree char *saved = g_strdup_printf("cases/%s/judge-worst.in", task->name);
    g_autofree char *path = paths_data(saved);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        failure(error, EXIT_USAGE, "%s has no saved case judge-worst.in; give --input", task->name);
        return NULL;
    }
    Input *input = task_take_file(task, path, error);
    if (input != NULL) {
        g_free(input->name);
        input->name = g_path_get_basename(path);
    }
    return input;
}

static Input *usual_folder_input(const Task *task, GError **error) {
    g_autoptr(Suite) suite = suite_of_folder_required(task, error);
    if (suite == NULL) {
        return NULL;
    }
    const Workload *workload = suite_workload(suite, 0);
    if (workload->files != NULL) {
        return task_take_file(task, workload->files[0], error);
    }
    const SweepPoint point = sweep_point(workload, 0);
    InputOrder order = sweep_order(workload, &point, 1);
    g_autoptr(Input) chosen = NULL;
    for (guint i = 0; i < workload->sizes->len; i++) {
        order.size = g_array_index(workload->sizes, int64_t, i);
        g_autoptr(Input) input = task_generate(task, &order, error);
        if (input == NULL) {
            return NULL;
        }
        if (chosen != NULL && input->bytes > LARGEST_USUAL_BYTES) {
            break;
        }
        g_clear_pointer(&chosen, input_free);
        chosen = g_steal_pointer(&input);
    }
    return g_steal_pointer(&chosen);
}

Input *usual_input(const Task *task, GError **error) {
    return task->problem != NULL ? usual_builtin_input(task, error)
                                 : usual_folder_input(task, error);
}
