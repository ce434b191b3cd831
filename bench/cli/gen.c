#include <math.h>

#include "bench/cli/command.h"
#include "bench/core/base/files.h"
#include "bench/core/base/instances.h"
#include "bench/core/task/builtin.h"
#include "bench/core/task/generator.h"
#include "bench/kattis/package_task.h"
#include "bench/lab/plan/suites.h"
#include "bench/lab/plan/sweep.h"

typedef struct {
    const char *family, *size, *steps;
    GStrv settings;
    uint64_t seed;
} Given;

/* Cuts each text at its "=". The settings point into the texts. */
static bool parse_settings(GStrv texts, bool only_numbers, Settings *settings, GError **error) {
    for (char **text = texts; text != NULL && *text != NULL; text++) {
        char *equals = strchr(*text, '=');
        if (equals == NULL || (only_numbers && isnan(setting_number(equals + 1)))) {
            return failure(error, EXIT_USAGE, "--set takes NAME=%s, as in density=45, not '%s'",
                           only_numbers ? "NUMBER" : "VALUE", *text);
        }
        if (settings->count == MOST_SETTINGS) {
            return failure(error, EXIT_USAGE, "--set can be given at most %d times", MOST_SETTINGS);
        }
        *equals = '\0';
        settings->items[settings->count++] = (Setting){*text, equals + 1};
    }
    return true;
}

static bool write_builtin(const Problem *problem, const Given *given, GError **error) {
    InputOrder order = {.family = given->family, .seed = given->seed};
    if (!parse_shape(problem, given->size, given->steps, &order.size, &order.steps, error) ||
        !parse_settings(given->settings, true, &order.settings, error)) {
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

static bool parse_whole_setting(Setting setting, uint64_t most, uint64_t *value, GError **error) {
    gridlab_error cause;
    return range_parse_whole(setting.name, setting.value, (WholeRange){0, most}, value, &cause) ||
           failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
}

/* For any name that the generator has in braces. */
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
static bool choose_order(const Workload *workload, const Given *given, InputOrder *order,
                         GError **error) {
    const SweepPoint point = sweep_point(workload, 0);
    *order = sweep_order(workload, &point, given->seed);
    order->size = g_array_index(workload->sizes, int64_t, workload->sizes->len - 1);
    Settings settings = {0};
    if ((given->size != NULL && !apply_setting(order, (Setting){"size", given->size}, error)) ||
        (given->steps != NULL && !apply_setting(order, (Setting){"steps", given->steps}, error)) ||
        !parse_settings(given->settings, false, &settings, error)) {
        return false;
    }
    bool applied = true;
    for (guint i = 0; applied && i < settings.count; i++) {
        applied = apply_setting(order, settings.items[i], error);
    }
    return applied;
}

static bool print_input(Call *call, const Task *task, const InputOrder *order, GError **error) {
    if (!call_prepare(call, &(VariantDefaults){0}, error)) {
        return false;
    }
    g_autoptr(Input) input = task_generate(task, order, error);
    g_autoptr(GBytes) bytes = input != NULL ? file_map(input->path, error) : NULL;
    if (bytes != NULL && g_bytes_get_size(bytes) > 0) {
        fwrite(g_bytes_get_data(bytes, NULL), 1, g_bytes_get_size(bytes), stdout);
    }
    return bytes != NULL;
}

static bool write_of_package(Call *call, const Task *task, const Given *given, GError **error) {
    if (given->family == NULL ||
        !g_hash_table_contains(package_of(task)->named_cases, given->family) ||
        given->size != NULL || given->steps != NULL || given->settings != NULL ||
        call_has(call, "seed")) {
        return failure(error, EXIT_USAGE,
                       "a package takes only --family CASE; 'gridlab list %s' names its cases",
                       task->given);
    }
    return print_input(call, task,
                       &(InputOrder){.command = (char *[]){(char *)given->family, NULL}}, error);
}

static bool write_of_folder(Call *call, const Task *task, const Given *given, GError **error) {
    g_autoptr(Suite) suite = suite_of_folder(task, error);
    const Workload *workload =
        suite != NULL ? suite_find_generated(suite, given->family, error) : NULL;
    InputOrder order;
    return workload != NULL && choose_order(workload, given, &order, error) &&
           print_input(call, task, &order, error);
}

static bool run(Call *call, GError **error) {
    Given given = {.seed = 1};
    const Option options[] = {
        option_text(
            "family", "F", &given.family,
            "A family, workload or case, from 'gridlab list' (default: random, or the first)"),
        option_text("size", "N", &given.size,
                    "The N of the first line, or a folder's {size} (default: the largest)"),
        option_text("steps", "K", &given.steps,
                    "The K or Q of the first line (default: the family's)"),
        option_list("set", "NAME=VALUE", &given.settings, "A parameter, from 'gridlab list'"),
        option_uint64("seed", "S", &given.seed, ANY_SEED,
                      "The same seed gives the same bytes (default: 1)"),
        option_no_sandbox(),
        {0},
    };
    const Task *task = NULL;
    if (!call_parse(call, options, 1, 1, error) || !parse_task(call->words[0], &task, error)) {
        return false;
    }
    if (package_of(task) != NULL) {
        return write_of_package(call, task, &given, error);
    }
    return builtin_problem(task) != NULL ? write_builtin(builtin_problem(task), &given, error)
                                         : write_of_folder(call, task, &given, error);
}

const Command gen_command = {"gen", "PROBLEM", "Write a generated input to standard output.",
                             "gridlab gen firestorm --family snake --size 10 > snake.in", run};
