#include "bench/core/task/builtin.h"

#include "bench/core/base/instances.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/progress.h"
#include "bench/core/base/scratch.h"
#include "bench/core/subject/answers.h"
#include "bench/core/subject/reference.h"
#include "variants/registry.h"

typedef struct {
    Task task;
    const Problem *problem;
} BuiltinTask;

const Problem *builtin_problem(const Task *task) {
    return task->kind == &builtin_kind ? ((const BuiltinTask *)task)->problem : NULL;
}

/* Gives the input its file, in the scratch folder, and the instance's figures. */
static bool write_instance(const Instance *instance, Input *input, GError **error) {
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

Input *input_of_instance(const Instance *instance, GError **error) {
    Input *input = input_new(NULL);
    return input_finish(input, scratch_open(error) && write_instance(instance, input, error),
                        error);
}

static bool parse_extent(const char *name, const char *text, WholeRange range, int64_t *extent,
                         gridlab_error *error) {
    uint64_t value = 0;
    if (text != NULL && !range_parse_whole(name, text, range, &value, error)) {
        return false;
    }
    *extent = text != NULL ? (int64_t)value : GRIDLAB_DEFAULT;
    return true;
}

bool builtin_parse_shape(const Problem *problem, const char *size_text, const char *steps_text,
                         int64_t *size, int64_t *steps, GError **error) {
    const WholeRange size_range = {problem->size.lab_min, problem->size.lab_max};
    const WholeRange steps_range = {problem->steps.lab_min, problem->steps.lab_max};
    gridlab_error cause;
    if (!parse_extent("--size", size_text, size_range, size, &cause) ||
        !parse_extent("--steps", steps_text, steps_range, steps, &cause) ||
        problem_check_shape(problem, *size, *steps, &cause) != GRIDLAB_OK) {
        return failure_of_library(error, GRIDLAB_BAD_ARGUMENT, &cause);
    }
    return true;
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
    g_autoptr(Instance) instance = builtin_instance(builtin_problem(task), order, error);
    const bool made = instance != NULL && write_instance(instance, input, error);
    input->making_seconds = clock_seconds() - started;
    return made;
}

/* A user's file is written out again, so every subject reads plain numbers. */
static bool take_file(const Task *task, const char *path, Input *input, GError **error) {
    g_autoptr(Instance) instance = instance_load(builtin_problem(task), path, error);
    return instance != NULL && write_instance(instance, input, error);
}

static bool check_file(const Task *task, const char *path, GError **error) {
    g_autoptr(Instance) instance = instance_load(builtin_problem(task), path, error);
    return instance != NULL;
}

static const Family *find_family(const Task *task, const char *name, gridlab_error *cause) {
    return problem_family(builtin_problem(task), name != NULL ? name : "random", cause);
}

static bool check_order(const Task *task, const InputOrder *order, gridlab_error *cause) {
    const Problem *problem = builtin_problem(task);
    const Family *family = find_family(task, order->family, cause);
    bool is_valid = family != NULL &&
                    problem_check_shape(problem, order->size, order->steps, cause) == GRIDLAB_OK;
    for (guint i = 0; is_valid && i < order->settings.count; i++) {
        const Setting *given = &order->settings.items[i];
        const gridlab_setting setting = {given->name, setting_number(given->value)};
        is_valid = family_set(problem, family, order->size, setting, &(FamilySettings){0}, cause) ==
                   GRIDLAB_OK;
    }
    return is_valid;
}

static bool is_within_judge(const Task *task, const InputOrder *order) {
    const Problem *problem = builtin_problem(task);
    const Instance shape = {
        problem, order->size != GRIDLAB_DEFAULT ? (uint32_t)order->size : problem->size.judge_max,
        order->steps != GRIDLAB_DEFAULT ? (uint32_t)order->steps : problem->steps.judge_max, 0};
    if (!instance_shape_within_judge(&shape)) {
        return false;
    }
    if (order->settings.count == 0) {
        return true;
    }
    /* A parameter can break the statement's other limits, as by putting two trees in one cell. */
    g_autoptr(Instance) sample = builtin_instance(problem, order, NULL);
    return sample != NULL && instance_within_judge(sample);
}

static Input *typical_input(const Task *task, GError **error) {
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

/* The seed is one that no race reaches. */
static Input *other_input(const Task *task, GError **error) {
    const Problem *problem = builtin_problem(task);
    const InputOrder order = {.size = problem->size.judge_min,
                              .steps = MAX(problem->steps.judge_min, 1),
                              .seed = UINT64_MAX};
    return task_generate(task, &order, error);
}

static Input *cut_short(const Task *task, const Input *input, uint32_t steps, GError **error) {
    g_autoptr(Instance) instance = instance_load(builtin_problem(task), input->path, error);
    if (instance == NULL) {
        return NULL;
    }
    instance->steps = steps;
    return input_of_instance(instance, error);
}

GBytes *builtin_answer(const gridlab_answer *numbers) {
    char *text = answer_format(numbers);
    return g_bytes_new_take(text, strlen(text));
}

static bool solve(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                  GError **error) {
    const double started = clock_seconds();
    g_autoptr(Instance) instance = instance_load(builtin_problem(task), input->path, error);
    ReferenceAnswer found;
    if (instance == NULL || !reference_try(instance, rules, seconds, &found, error)) {
        return false;
    }
    *answer = (Answer){.bytes = builtin_answer(&found.answer),
                       .is_partial = !found.complete,
                       .steps = builtin_problem(task)->ends_by_itself ? 0 : found.steps,
                       .making_seconds = clock_seconds() - started};
    return true;
}

static bool accepts(const Task *task, const Input *input G_GNUC_UNUSED, const Answer *answer,
                    const GString *output, Acceptance *acceptance, GError **error G_GNUC_UNUSED) {
    g_autoptr(GString) text = g_string_new_len(g_bytes_get_data(answer->bytes, NULL),
                                               (gssize)g_bytes_get_size(answer->bytes));
    const gridlab_answer expected = answer_parse(text);
    const gridlab_answer given = answer_parse(output);
    if (expected.count == 0) {
        acceptance->complaint = g_strdup("gave no answer of one to four numbers");
    } else if (answer_equal(&expected, &given)) {
        acceptance->is_right = true;
    } else if (given.count > 0 && builtin_problem(task)->also_accepts != NULL) {
        acceptance->note = builtin_problem(task)->also_accepts(&expected, &given);
        acceptance->is_right = acceptance->note != NULL;
    }
    return true;
}

static Subject *open_subject(const Task *task, const char *given, Opening opening, GError **error) {
    opening.problem = builtin_problem(task);
    return subject_open(given, &opening, error);
}

static Subject *variant(const Task *task, const char *name, VariantDefaults defaults,
                        GError **error G_GNUC_UNUSED) {
    return subject_variant(builtin_problem(task), name, defaults);
}

static bool has_variant(const Task *task, const char *name, gridlab_error *cause) {
    return subject_variant_valid(builtin_problem(task), name, cause);
}

static bool has_phase(const Task *task, const char *name, gridlab_error *cause) {
    return phase_check(builtin_problem(task), name, cause);
}

static Subject *peer(const Task *task, const char *name, Phase phase, VariantDefaults defaults) {
    return subject_peer(builtin_problem(task), name, phase, defaults);
}

static bool recognizes(const char *name) {
    return problem_find(name, NULL) != NULL;
}

static const Task *open_task(const char *name, GError **error G_GNUC_UNUSED) {
    return task_of_problem(problem_find(name, NULL));
}

const TaskKind builtin_kind = {
    .take_file = take_file,
    .solve = solve,
    .accepts = accepts,
    .open_subject = open_subject,
    .recognizes = recognizes,
    .open = open_task,
    .generate = generate,
    .find_family = find_family,
    .check_order = check_order,
    .is_within_judge = is_within_judge,
    .check_file = check_file,
    .typical_input = typical_input,
    .other_input = other_input,
    .cut_short = cut_short,
    .variant = variant,
    .has_variant = has_variant,
    .has_phase = has_phase,
    .peer = peer,
};

static Task *new_task(const Problem *problem) {
    g_autoptr(GStrvBuilder) variants = g_strv_builder_new();
    for (size_t i = 0; variant_at(problem, i) != NULL; i++) {
        g_strv_builder_add(variants, variant_at(problem, i)->name);
    }
    g_autoptr(GStrvBuilder) parameters = g_strv_builder_new();
    for (size_t i = 0; problem_parameter_at(problem, i) != NULL; i++) {
        g_strv_builder_add(parameters, problem->parameters[i].name);
    }

    BuiltinTask *own = g_new(BuiltinTask, 1);
    *own = (BuiltinTask){task_empty(&builtin_kind), problem};
    Task *task = &own->task;
    task->name = task->given = problem->name;
    task->title = problem->title;
    task->limits = problem_run_limits(problem);
    task->race = (RaceDefaults){.has_builtin_suites = true,
                                .may_exceed_limit = true,
                                .timer = timer_names[TIMER_KERNEL],
                                .rivals = "baseline,fastest"};
    task->parameters = g_strv_builder_end(parameters);
    task->steps = (TaskSteps){problem->step_name,
                              {problem->steps.lab_min, problem->steps.lab_max},
                              problem->ends_by_itself};
    task->has_answers = true;
    if (variant_reference(problem) == variant_at(problem, 0)) {
        task->answerer = "baseline";
    }
    task->variants = g_strv_builder_end(variants);
    task->baseline = variant_at(problem, 0)->name;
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
