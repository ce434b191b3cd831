/* What the commands do with a built-in problem. */
#include "bench/core/base/instances.h"
#include "bench/core/task/builtin.h"
#include "bench/tools/hunt/builtin_hunt.h"
#include "bench/tools/kinds/kinds.h"
#include "bench/tools/list.h"

static bool list(const Task *task, GError **error) {
    return list_builtin(builtin_problem(task), error);
}

/* The instance goes straight to standard output, so a large one needs no room in the scratch
 * folder. */
static bool gen(const Task *task, const GenRequest *request, GError **error) {
    const Problem *problem = builtin_problem(task);
    InputOrder order = {.family = request->family, .seed = request->seed};
    if (!builtin_parse_shape(problem, request->size, request->steps, &order.size, &order.steps,
                             error) ||
        !gen_parse_settings(request->settings, true, &order.settings, error)) {
        return false;
    }
    g_autoptr(Instance) instance = builtin_instance(problem, &order, error);
    if (instance == NULL) {
        return false;
    }
    gridlab_error cause;
    const gridlab_status status = gridlab_write(instance, stdout, &cause);
    return status == GRIDLAB_OK || failure_of_library(error, status, &cause);
}

static bool check(CheckRequest *request, GError **error) {
    return request->subject != NULL ? check_programs(request, error)
                                    : check_builtin_variants(request, error);
}

const KindCommands builtin_commands = {
    .kind = &builtin_kind,
    .list = list,
    .gen = gen,
    .plan_hunt = builtin_plan_hunt,
    .check = check,
    .run = run_race_and_present,
};
