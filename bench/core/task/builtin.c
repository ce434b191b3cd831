#include "bench/core/task/builtin.h"

#include "bench/core/base/instances.h"
#include "bench/core/base/progress.h"
#include "bench/core/base/scratch.h"
#include "bench/core/subject/answers.h"
#include "bench/core/subject/reference.h"
#include "variants/registry.h"

bool builtin_write(const Instance *instance, Input *input, GError **error) {
    input->path = scratch_new_path();
    input->is_temporary = true;
    input->size = instance->size;
    input->cells = (double)instance->cells;
    input->steps = instance->steps;
    for (Isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        input->fastest[isa] = variant_find(instance, isa, "fastest", NULL)->name;
    }
    return instance_write(instance, input->path, error);
}

Instance *builtin_instance(const Problem *problem, const InputOrder *order, GError **error) {
    gridlab_setting settings[MOST_SETTINGS];
    for (guint i = 0; i < order->settings.count; i++) {
        const Setting *setting = &order->settings.items[i];
        settings[i] = (gridlab_setting){setting->name, setting_number(setting->value)};
    }
    Instance *instance = NULL;
    gridlab_error cause;
    const gridlab_status status =
        gridlab_generate_with(problem->name, order->family, order->size, order->steps, settings,
                              order->settings.count, order->seed, &instance, &cause);
    if (status != GRIDLAB_OK) {
        failure_of_library(error, status, &cause);
    }
    return instance;
}

static bool generate(const Task *task, const InputOrder *order, Input *input, GError **error) {
    const double started = clock_seconds();
    g_autoptr(Instance) instance = builtin_instance(task->problem, order, error);
    const bool made = instance != NULL && builtin_write(instance, input, error);
    input->making_seconds = clock_seconds() - started;
    return made;
}

/* A user's file is written out again, so every subject reads plain numbers. */
static bool take_file(const Task *task, const char *path, Input *input, GError **error) {
    g_autoptr(Instance) instance = instance_load(task->problem, path, error);
    return instance != NULL && builtin_write(instance, input, error);
}

GBytes *builtin_answer(const gridlab_answer *numbers) {
    char *text = answer_format(numbers);
    return g_bytes_new_take(text, strlen(text));
}

static bool solve(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                  GError **error) {
    const double started = clock_seconds();
    g_autoptr(Instance) instance = instance_load(task->problem, input->path, error);
    ReferenceAnswer found;
    if (instance == NULL || !reference_try(instance, rules, seconds, &found, error)) {
        return false;
    }
    *answer = (Answer){.bytes = builtin_answer(&found.answer),
                       .is_partial = !found.complete,
                       .steps = task->problem->ends_by_itself ? 0 : found.steps,
                       .making_seconds = clock_seconds() - started};
    return true;
}

static bool accepts(const Task *task, const Input *input G_GNUC_UNUSED, GBytes *answer,
                    const GString *output, Acceptance *acceptance, GError **error G_GNUC_UNUSED) {
    g_autoptr(GString) text =
        g_string_new_len(g_bytes_get_data(answer, NULL), (gssize)g_bytes_get_size(answer));
    const gridlab_answer expected = answer_parse(text);
    const gridlab_answer given = answer_parse(output);
    if (expected.count == 0) {
        acceptance->complaint = g_strdup("gave no answer of one to four numbers");
    } else if (answer_equal(&expected, &given)) {
        acceptance->is_right = true;
    } else if (given.count > 0 && task->problem->also_accepts != NULL) {
        acceptance->note = task->problem->also_accepts(&expected, &given);
        acceptance->is_right = acceptance->note != NULL;
    }
    return true;
}

static const TaskKind builtin_kind = {generate, take_file, solve, accepts};

static Task *new_task(const Problem *problem) {
    g_autoptr(GStrvBuilder) variants = g_strv_builder_new();
    for (size_t i = 0; variant_at(problem, i) != NULL; i++) {
        g_strv_builder_add(variants, variant_at(problem, i)->name);
    }

    Task *task = g_new(Task, 1);
    *task = (Task){.kind = &builtin_kind,
                   .name = problem->name,
                   .title = problem->title,
                   .limits = problem_run_limits(problem),
                   .problem = problem,
                   .baseline = variant_at(problem, 0)->name,
                   .variants = g_strv_builder_end(variants)};
    return task;
}

const Task *task_of_problem(const Problem *problem) {
    static GMutex lock;
    static GHashTable *tasks;
    g_mutex_lock(&lock);
    if (tasks == NULL) {
        tasks = g_hash_table_new(NULL, NULL);
    }
    if (!g_hash_table_contains(tasks, problem)) {
        g_hash_table_insert(tasks, (gpointer)problem, new_task(problem));
    }
    const Task *task = g_hash_table_lookup(tasks, problem);
    g_mutex_unlock(&lock);
    return task;
}
