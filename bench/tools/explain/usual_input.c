#include "bench/tools/explain/usual_input.h"

#include "bench/lab/plan/suites.h"
#include "bench/lab/plan/sweep.h"

static const double LARGEST_USUAL_BYTES = 1 << 20;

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
    Input *input = NULL;
    if (!task_typical_input(task, &input, error)) {
        return NULL;
    }
    return input != NULL ? input : usual_folder_input(task, error);
}
