#include "bench/lab/plan/workload_keys.h"

#include <inttypes.h>
#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/words.h"
#include "bench/core/task/generator.h"
#include "bench/lab/plan/sweep.h"
#include "variants/variant.h"

static const WholeRange SIZE_RANGE = {0, UINT32_MAX}; /* the problem narrows it */

const char *const suite_keys[] = {
    "format",  "summary", "rounds",         "problem",        "family",   "sizes",
    "steps",   "inputs",  "files",          "variants",       "baseline", "peers",
    "timers",  "phases",  "budget_seconds", "sample_seconds", "question", "slice_seconds",
    "decide",  "margin",  "max_seconds",    "description",    "ladder",   "counts",
    "solvers", "builds",  "side_names",     "drawbacks",      "threads",  "compiler",
    NULL};

char *suite_resolve_path(const Keys *keys, const char *written) {
    g_autofree char *folder = g_path_get_dirname(keys->path);
    g_autofree char *given = g_strdelimit(g_strdup(written), "\\", '/');
    if (g_path_is_absolute(given) || strcmp(folder, ".") == 0) {
        return g_steal_pointer(&given);
    }
    return g_build_filename(folder, given, NULL);
}

static void read_paths(Keys *keys, const char *key, GStrv *paths) {
    keys_list(keys, key, NULL, paths);
    for (char **path = *paths; path != NULL && *path != NULL; path++) {
        g_autofree char *written = *path;
        *path = suite_resolve_path(keys, written);
    }
}

/* `counts` is either yes or no, or some of the workload's sizes. */
static void read_counts(Keys *keys, Workload *workload) {
    g_auto(GStrv) items = NULL;
    keys_list(keys, "counts", NULL, &items);
    if (items == NULL || !g_ascii_isdigit(**items)) {
        keys_flag(keys, "counts", &workload->counts_all);
        return;
    }
    for (char **item = items; *item != NULL; item++) {
        int64_t size = 0;
        if (keys_parse_whole(keys, "counts", *item, SIZE_RANGE, &size) &&
            !sizes_contain(workload->sizes, size)) {
            keys_refuse(keys, "counts", "'counts' has %s, which is not one of the sizes", *item);
        }
        g_array_append_val(workload->counted_sizes, size);
    }
}

static bool check_order(const Workload *workload, int64_t size, Settings settings,
                        gridlab_error *cause) {
    const InputOrder order = {
        .family = workload->family, .size = size, .steps = GRIDLAB_DEFAULT, .settings = settings};
    return task_check_order(workload->task, &order, cause);
}

static void read_sizes(Keys *keys, Workload *workload) {
    g_auto(GStrv) sizes = NULL;
    keys_list(keys, "sizes", NULL, &sizes);
    int64_t previous = 0;
    for (guint i = 0; sizes != NULL && sizes[i] != NULL; i++) {
        int64_t size = 0;
        gridlab_error cause;
        if (keys_parse_whole(keys, "sizes", sizes[i], SIZE_RANGE, &size) &&
            !check_order(workload, size, (Settings){0}, &cause)) {
            keys_refuse(keys, "sizes", "%s", cause.message);
        } else if (size <= previous) {
            keys_refuse(keys, "sizes", "'sizes' must go from small to large");
        }
        g_array_set_size(workload->sizes, i);
        g_array_append_val(workload->sizes, size);
        previous = size;
    }
}

/* Adds the key as a parameter, and returns that. Returns NULL if the key is not there. */
static Parameter *read_parameter(Keys *keys, Workload *workload, const char *name) {
    GStrv values = NULL;
    keys_list(keys, name, NULL, &values);
    if (values == NULL) {
        return NULL;
    }
    if (workload->parameters->len == MOST_SETTINGS) {
        keys_refuse(keys, name, "a workload has at most %d parameters", MOST_SETTINGS);
    }
    return workload_add_parameter(workload, name, values);
}

static void read_whole_parameter(Keys *keys, Workload *workload, const char *name, ParameterUse use,
                                 WholeRange range) {
    Parameter *parameter = read_parameter(keys, workload, name);
    if (parameter == NULL) {
        return;
    }
    parameter->use = use;
    for (char **value = parameter->values; *value != NULL; value++) {
        keys_parse_whole(keys, name, *value, range, &(int64_t){0});
    }
}

/* The range of a parameter rises or falls with the size, so a value that suits the smallest and the
 * largest size suits them all. */
static void check_family_value(Keys *keys, const Workload *workload, const char *name,
                               const char *value) {
    if (isnan(setting_number(value))) {
        keys_refuse(keys, name,
                    "'%s' must be a number, or several with commas between, not '%.60s'", name,
                    value);
    }
    const guint ends[] = {0, workload->sizes->len - 1};
    for (size_t i = 0; i < COUNT_OF(ends) && keys->error == NULL; i++) {
        gridlab_error cause;
        if (!check_order(workload, g_array_index(workload->sizes, int64_t, ends[i]),
                         (Settings){.items = {{name, value}}, .count = 1}, &cause)) {
            keys_refuse(keys, name, "%s", cause.message);
        }
    }
}

/* A default in [suite] is for the families that take it. */
static void read_family_parameters(Keys *keys, Workload *workload, const Family *family) {
    for (size_t i = 0; workload->task->parameters[i] != NULL; i++) {
        const char *name = workload->task->parameters[i];
        if (!family->takes[i] && !keys_has_own(keys, name)) {
            continue;
        }
        const Parameter *parameter = read_parameter(keys, workload, name);
        for (guint v = 0; parameter != NULL && parameter->values[v] != NULL; v++) {
            check_family_value(keys, workload, name, parameter->values[v]);
        }
    }
}

static void refuse_beside_files(Keys *keys, const char *key) {
    if (keys_has_own(keys, key)) {
        keys_refuse(keys, key, "'%s' is for generated inputs, and does not go with 'files'", key);
    }
}

void workload_take_file(Keys *keys, Workload *workload, const char *written) {
    const char *const generated[] = {"family", "generate", "sizes", "steps", "inputs"};
    for (size_t i = 0; i < COUNT_OF(generated); i++) {
        refuse_beside_files(keys, generated[i]);
    }
    for (char **name = workload->task->parameters; *name != NULL; name++) {
        refuse_beside_files(keys, *name);
    }
    workload->files = g_new0(char *, 2);
    workload->files[0] = suite_resolve_path(keys, written);
}

static void read_input_count(Keys *keys, Workload *workload) {
    int64_t inputs = workload->inputs;
    keys_whole(keys, "inputs", (WholeRange){1, MAX_INPUTS}, &inputs);
    workload->inputs = (uint32_t)inputs;
}

void workload_read_family(Keys *keys, Workload *workload) {
    gridlab_error cause;
    keys_text(keys, "family", &workload->family);
    const Family *family = task_find_family(workload->task, workload->family, &cause);
    if (family == NULL) {
        keys_refuse(keys, "family", "%s", cause.message);
        return;
    }
    read_sizes(keys, workload);
    read_family_parameters(keys, workload, family);
    read_whole_parameter(keys, workload, "steps", PARAMETER_STEPS, workload->task->steps.range);
    read_input_count(keys, workload);
}

/* Whether a generator's parameter may not have that name. A task with generators has no families
 * or steps, so those two names are free. So is `compiler`, as generator_in_file_takes says. */
static bool is_reserved(const char *name) {
    if (g_strv_contains(WORDS("family", "steps", "compiler"), name)) {
        return false;
    }
    return g_strv_contains(suite_keys, name) || strcmp(name, "generate") == 0;
}

/* `lender` has the keys that `keys` lacks: it is the group in which `generate` stands. */
static void read_generator_name(Keys *keys, Keys *lender, Workload *workload, const char *name) {
    const bool is_size = strcmp(name, "size") == 0;
    const char *key = is_size ? "sizes" : name;
    Keys *giver = keys_has(keys, key) ? keys : lender;
    if (is_reserved(name)) {
        keys_refuse(lender, "generate",
                    "{%s} is a key of every suite, so it cannot be a parameter. "
                    "There are {size}, {seed}, and any name of your own",
                    name);
    } else if (!keys_has(giver, key)) {
        keys_refuse(lender, "generate",
                    "'generate' has {%s}, so a line must give its values, as in '%s = 10, 100'",
                    name, key);
    } else if (is_size) {
        read_sizes(giver, workload);
    } else {
        read_parameter(giver, workload, name);
    }
}

void workload_read_generator(Keys *keys, Keys *lender, Workload *workload) {
    workload->generator = task_read_command(workload->task, lender, "generate");
    if (workload->generator == NULL) {
        return;
    }
    g_auto(GStrv) names = generator_names(workload->generator);
    for (char **name = names; *name != NULL; name++) {
        if (strcmp(*name, "seed") != 0) {
            read_generator_name(keys, lender, workload, *name);
        }
    }
    if (keys_has_own(keys, "sizes") && !generator_takes(workload->generator, "size")) {
        keys_refuse(keys, "sizes", "'sizes' needs {size} in 'generate'");
    }
    read_input_count(keys, workload);
    if (!generator_takes(workload->generator, "seed")) {
        workload->inputs = 1;
    }
}

static void read_for_each_variant(Keys *keys, const Workload *workload, const char *key,
                                  GStrv *list) {
    keys_list(keys, key, NULL, list);
    if (*list != NULL && (g_strv_length(*list) != g_strv_length(workload->variants) ||
                          g_strv_contains((const char *const *)workload->variants, "all"))) {
        keys_refuse(
            keys, key,
            "'%s' needs one item for each name in 'variants', which must name them one by one",
            key);
    }
}

static void read_contestants(Keys *keys, Workload *workload) {
    keys_list(keys, "variants", NULL, &workload->variants);
    read_for_each_variant(keys, workload, "side_names", &workload->side_names);
    read_for_each_variant(keys, workload, "drawbacks", &workload->drawbacks);
    keys_list(keys, "peers", NULL, &workload->peers);
    keys_text(keys, "baseline", &workload->baseline);
    keys_flag(keys, "ladder", &workload->is_ladder);
    read_paths(keys, "solvers", &workload->solvers);
    keys_list(keys, "builds", NULL, &workload->recipes);
    if (!task_has_peers(workload->task) && *workload->peers != NULL) {
        keys_refuse(keys, "peers", "only a built-in problem has peers; put the code in variants/");
    }
    if (workload->recipes != NULL && workload->solvers == NULL) {
        keys_refuse(keys, "builds", "'builds' needs 'solvers'");
    }
    gridlab_error cause;
    for (char **name = workload->variants; *name != NULL; name++) {
        if (strcmp(*name, "all") != 0 && !task_has_variant(workload->task, *name, &cause)) {
            keys_refuse(keys, "variants", "%s", cause.message);
        }
    }
    const char *baseline = workload->baseline;
    if (baseline != NULL && !g_strv_contains((const char *const *)workload->peers, baseline) &&
        !task_has_variant(workload->task, baseline, &cause)) {
        keys_refuse(keys, "baseline", "%s", cause.message);
    }
}

static void read_phases(Keys *keys, Workload *workload) {
    keys_list(keys, "phases", NULL, &workload->phases);
    gridlab_error cause;
    for (char **phase = workload->phases; *phase != NULL; phase++) {
        if (!task_has_phase(workload->task, *phase, &cause)) {
            keys_refuse(keys, "phases", "%s", cause.message);
        }
    }
}

static void read_stopping(Keys *keys, Workload *workload) {
    Stopping *stopping = &workload->stopping;
    if (workload->task->race.decides && !keys_has(keys, "rounds")) {
        *stopping = FOLDER_STOPPING;
    }
    int64_t rounds = 0;
    keys_whole(keys, "rounds", ROUNDS_RANGE, &rounds);
    stopping->rounds = (uint32_t)rounds;
    keys_flag(keys, "decide", &stopping->decide);
    /* A workload's own number of rounds sets aside the heading's wish to decide. */
    if (keys_has_own(keys, "rounds") && strcmp(keys->group, keys->fallback) != 0) {
        if (stopping->decide && keys_has_own(keys, "decide")) {
            keys_refuse(keys, "rounds", "give 'rounds' or 'decide = yes', not both");
        }
        stopping->decide = false;
    }
    keys_number(keys, "margin", MARGIN_RANGE, &stopping->margin);
    keys_number(keys, "max_seconds", SECONDS_RANGE, &stopping->max_seconds);
}

/* A folder's own list serves every workload that has none, in any suite file. */
static void read_compilers(Keys *keys, Workload *workload) {
    const Task *task = workload->task;
    Keys of_task = {task->suite_file, task->suite_path, PROBLEM_GROUP, PROBLEM_GROUP, NULL};
    Keys *giver = keys_has(keys, "compiler") || task->suite_file == NULL ? keys : &of_task;
    const bool is_generators =
        generator_in_file_takes(giver->file, "compiler") ||
        (workload->generator != NULL && generator_takes(workload->generator, "compiler"));
    if (!is_generators && keys_has(giver, "compiler")) {
        workload_set_compilers(workload, build_lines_read_compilers(giver));
    }
    if (workload->parameters->len > MOST_SETTINGS) {
        keys_refuse(keys, "compiler", "a workload has at most %d parameters", MOST_SETTINGS);
    }
    keys_finish(&of_task, keys->error == NULL ? &keys->error : NULL);
}

void workload_read_race(Keys *keys, Workload *workload) {
    read_contestants(keys, workload);
    read_compilers(keys, workload);
    read_whole_parameter(keys, workload, "threads", PARAMETER_THREADS,
                         (WholeRange){1, MAX_THREADS});
    keys_list(keys, "timers", timer_names, &workload->timers);
    read_phases(keys, workload);
    if (workload->timers != NULL &&
        !g_strv_contains((const char *const *)workload->timers, "kernel") &&
        !g_strv_contains((const char *const *)workload->phases, "total")) {
        keys_refuse(keys, "phases", "the process timer has only the phase total");
    }
    keys_number(keys, "budget_seconds", SECONDS_RANGE, &workload->budget_seconds);
    keys_number(keys, "sample_seconds", (NumberRange){0.0001, 60}, &workload->sample_seconds);
    keys_number(keys, "slice_seconds", (NumberRange){0.00001, 60}, &workload->slice_seconds);
    read_stopping(keys, workload);
    read_counts(keys, workload);
    keys_text(keys, "description", &workload->description);
    keys_text(keys, "question", &workload->question);
}
