/* What the commands do with a problem's folder. */
#include <inttypes.h>

#include "bench/core/task/folder_task.h"
#include "bench/core/task/generator.h"
#include "bench/lab/plan/suites.h"
#include "bench/lab/plan/sweep.h"
#include "bench/tools/hunt/folder_hunt.h"
#include "bench/tools/kinds/kinds.h"
#include "bench/tools/list.h"

static void print_workload(const Workload *workload) {
    g_autofree char *source =
        g_strjoinv(" ", workload->generator != NULL ? workload->generator : workload->files);
    list_item(workload->name, source, "");
    g_autoptr(GString) sizes = g_string_new(NULL);
    for (guint i = 0; i < workload->sizes->len; i++) {
        g_string_append_printf(sizes, "%s%" PRId64, i > 0 ? ", " : "",
                               g_array_index(workload->sizes, int64_t, i));
    }
    if (!sizes_contain(workload->sizes, GRIDLAB_DEFAULT)) {
        list_item("", "sizes = ", sizes->str);
    }
    for (guint i = 0; i < workload->parameters->len; i++) {
        const Parameter *parameter = g_ptr_array_index(workload->parameters, i);
        g_autofree char *start = g_strconcat(parameter->name, " = ", NULL);
        g_autofree char *values = g_strjoinv(", ", parameter->values);
        list_item("", start, values);
    }
}

static bool list(const Task *task, GError **error) {
    g_autoptr(Suite) suite = suite_of_folder(task, error);
    if (suite == NULL) {
        return false;
    }
    printf("%s\n  variants\n", task->name);
    for (char **name = task->variants; *name != NULL; name++) {
        list_item(*name, task_file_of(task, *name),
                  strcmp(*name, task->baseline) == 0 ? " (baseline)" : "");
    }
    puts("  workloads");
    for (guint i = 0; i < suite->workloads->len; i++) {
        print_workload(suite_workload(suite, i));
    }
    printf("  saved inputs: %u\n  limits: %g s, %u MiB of memory, %" PRIu64 " MiB of output\n",
           g_strv_length(task->saved), task->limits.seconds, task->limits.megabytes,
           task->limits.output_bytes >> 20);
    if (task->harness != NULL) {
        printf("  harness: %s\n", strrchr(task->harness, '/') + 1);
    }
    return true;
}

static bool parse_whole_setting(Setting setting, uint64_t most, uint64_t *value, GError **error) {
    gridlab_error cause;
    return range_parse_whole(setting.name, setting.value, (WholeRange){0, most}, value, &cause) ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

/* Applies one --set. It may name anything that the generator's command has in braces. */
static bool apply_setting(InputOrder *order, Setting setting, GError **error) {
    if (!generator_takes(order->command, setting.name)) {
        g_auto(GStrv) names = generator_names(order->command);
        g_autofree char *choices = g_strjoinv(", ", names);
        return failure(error, EXIT_USAGE, "the generator takes no '%s'; it takes: %s", setting.name,
                       *choices != '\0' ? choices : "nothing");
    }
    if (strcmp(setting.name, "seed") == 0) {
        return parse_whole_setting(setting, UINT64_MAX, &order->seed, error);
    }
    if (strcmp(setting.name, "size") == 0) {
        uint64_t size = 0;
        const bool parsed = parse_whole_setting(setting, UINT32_MAX, &size, error);
        order->size = (int64_t)size;
        return parsed;
    }
    for (guint i = 0; i < order->settings.count; i++) {
        if (strcmp(order->settings.items[i].name, setting.name) == 0) {
            order->settings.items[i].value = setting.value;
        }
    }
    return true;
}

/* It starts from the workload's largest size, and the first value of each parameter. */
static bool choose_order(const Workload *workload, const GenRequest *request, InputOrder *order,
                         GError **error) {
    const SweepPoint point = sweep_point(workload, 0);
    *order = sweep_order(workload, &point, request->seed);
    order->size = g_array_index(workload->sizes, int64_t, workload->sizes->len - 1);
    Settings settings = {0};
    if ((request->size != NULL && !apply_setting(order, (Setting){"size", request->size}, error)) ||
        (request->steps != NULL &&
         !apply_setting(order, (Setting){"steps", request->steps}, error)) ||
        !gen_parse_settings(request->settings, false, &settings, error)) {
        return false;
    }
    bool applied = true;
    for (guint i = 0; applied && i < settings.count; i++) {
        applied = apply_setting(order, settings.items[i], error);
    }
    return applied;
}

static bool gen(const Task *task, const GenRequest *request, GError **error) {
    g_autoptr(Suite) suite = suite_of_folder(task, error);
    const Workload *workload =
        suite != NULL ? suite_find_generated(suite, request->family, error) : NULL;
    InputOrder order;
    return workload != NULL && choose_order(workload, request, &order, error) &&
           gen_print_input(task, &order, error);
}

const KindCommands folder_commands = {
    .kind = &folder_kind,
    .list = list,
    .gen = gen,
    .plan_hunt = folder_plan_hunt,
    .check = check_programs,
    .run = run_race_and_present,
};
