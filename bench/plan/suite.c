#include "bench/plan/suite.h"

#include <inttypes.h>
#include <math.h>

#include "bench/plan/sweep.h"
#include "bench/subject/subject.h"
#include "bench/support/files.h"
#include "bench/support/key_file.h"
#include "bench/support/paths.h"
#include "bench/support/words.h"
#include "bench/task/folder.h"
#include "bench/task/folder_inputs.h"
#include "variants/variant.h"

static const WholeRange SIZE_RANGE = {0, UINT32_MAX}; /* the problem narrows it */

#define EXTENSION ".suite"

/* The first HEADING_KEYS are only for [suite]. Any other key there is a default for every workload.
 */
static const char *const known_keys[] = {
    "format",      "summary",       "rounds",         "problem",
    "family",      "sizes",         "steps",          "inputs",
    "files",       "variants",      "baseline",       "peers",
    "timers",      "phases",        "budget_seconds", "sample_seconds",
    "question",    "slice_seconds", "decide",         "margin",
    "max_seconds", "description",   "ladder",         "counts",
    "solvers",     "builds",        "threads",        NULL};

enum { HEADING_KEYS = 3 };

static void free_parameter(gpointer item) {
    Parameter *parameter = item;
    g_free(parameter->name);
    g_strfreev(parameter->values);
    g_free(parameter);
}

static void free_workload(gpointer item) {
    Workload *workload = item;
    g_free(workload->name);
    g_free(workload->question);
    g_free(workload->family);
    g_strfreev(workload->generator);
    g_free(workload->baseline);
    g_array_unref(workload->sizes);
    g_ptr_array_unref(workload->parameters);
    g_strfreev(workload->files);
    g_strfreev(workload->variants);
    g_strfreev(workload->peers);
    g_strfreev(workload->timers);
    g_strfreev(workload->phases);
    g_free(workload->description);
    g_array_unref(workload->counted_sizes);
    g_strfreev(workload->solvers);
    g_strfreev(workload->recipes);
    g_ptr_array_unref(workload->own_code);
    g_free(workload);
}

Suite *suite_new(void) {
    Suite *suite = g_new(Suite, 1);
    *suite = (Suite){g_strdup(""), 30, g_ptr_array_new_with_free_func(free_workload)};
    return suite;
}

void suite_free(Suite *suite) {
    g_free(suite->summary);
    g_ptr_array_unref(suite->workloads);
    g_free(suite);
}

Workload *suite_add(Suite *suite, const char *name, const Task *task) {
    Workload *workload = g_new(Workload, 1);
    *workload = (Workload){
        .name = g_strdup(name),
        .question = g_strdup(""),
        .task = task,
        .sizes = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int64_t)),
                                     &(int64_t){GRIDLAB_DEFAULT}, 1),
        .parameters = g_ptr_array_new_with_free_func(free_parameter),
        .inputs = 4,
        .variants = g_strsplit("all", ",", -1),
        .peers = g_strsplit("", ",", -1),
        .timers = task->problem != NULL ? g_strsplit("kernel", ",", -1) : NULL,
        .phases = g_strsplit("total", ",", -1),
        .counted_sizes = g_array_new(FALSE, FALSE, sizeof(int64_t)),
        .own_code = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref),
        .budget_seconds = task->problem != NULL ? 10 : task->limits.seconds,
        .sample_seconds = 0.004,
        .slice_seconds = 0.0001,
        .stopping = {.max_seconds = 10},
    };
    g_ptr_array_add(suite->workloads, workload);
    return workload;
}

void suite_keep_task(Suite *suite, const Task *task) {
    for (guint i = suite->workloads->len; i-- > 0;) {
        if (suite_workload(suite, i)->task != task) {
            g_ptr_array_remove_index(suite->workloads, i);
        }
    }
}

Suite *suite_of_files(const Task *task, GStrv paths) {
    Suite *suite = suite_new();
    for (char **path = paths; *path != NULL; path++) {
        Workload *workload = suite_add(suite, *path, task);
        workload->files = g_strdupv((char *[]){*path, NULL});
        workload->is_given_file = true;
    }
    return suite;
}

/* Paths are relative to the suite file, and may have Windows' separators. */
static char *resolve_path(const Keys *keys, const char *written) {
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
        *path = resolve_path(keys, written);
    }
}

/* Either yes or no, or some of the workload's sizes. */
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

static void read_sizes(Keys *keys, Workload *workload) {
    g_auto(GStrv) sizes = NULL;
    keys_list(keys, "sizes", NULL, &sizes);
    int64_t previous = 0;
    for (guint i = 0; sizes != NULL && sizes[i] != NULL; i++) {
        int64_t size = 0;
        gridlab_error cause;
        if (keys_parse_whole(keys, "sizes", sizes[i], SIZE_RANGE, &size) &&
            workload->task->problem != NULL &&
            problem_check_shape(workload->task->problem, size, GRIDLAB_DEFAULT, &cause) !=
                GRIDLAB_OK) {
            keys_refuse(keys, "sizes", "%s", cause.message);
        } else if (size <= previous) {
            keys_refuse(keys, "sizes", "'sizes' must go from small to large");
        }
        g_array_set_size(workload->sizes, i);
        g_array_append_val(workload->sizes, size);
        previous = size;
    }
}

/* Adds the key as a parameter. Returns its values, or NULL if it is not there. */
static GStrv read_parameter(Keys *keys, Workload *workload, const char *name) {
    GStrv values = NULL;
    keys_list(keys, name, NULL, &values);
    if (values == NULL) {
        return NULL;
    }
    if (workload->parameters->len == MOST_SETTINGS) {
        keys_refuse(keys, name, "a workload has at most %d parameters", MOST_SETTINGS);
    }
    Parameter *parameter = g_new(Parameter, 1);
    *parameter = (Parameter){g_strdup(name), values};
    g_ptr_array_add(workload->parameters, parameter);
    return values;
}

static void read_whole_parameter(Keys *keys, Workload *workload, const char *name,
                                 WholeRange range) {
    for (char **value = read_parameter(keys, workload, name); value != NULL && *value != NULL;
         value++) {
        keys_parse_whole(keys, name, *value, range, &(int64_t){0});
    }
}

/* The range of a parameter rises or falls with the size, so the two ends settle it. */
static void check_family_value(Keys *keys, const Workload *workload, const Family *family,
                               const char *name, const char *value) {
    const gridlab_setting setting = {name, setting_number(value)};
    if (isnan(setting.value)) {
        keys_refuse(keys, name,
                    "'%s' must be a number, or several with commas between, not '%.60s'", name,
                    value);
    }
    const guint ends[] = {0, workload->sizes->len - 1};
    for (size_t i = 0; i < COUNT_OF(ends) && keys->error == NULL; i++) {
        gridlab_error cause;
        if (family_set(workload->task->problem, family,
                       g_array_index(workload->sizes, int64_t, ends[i]), setting,
                       &(FamilySettings){0}, &cause) != GRIDLAB_OK) {
            keys_refuse(keys, name, "%s", cause.message);
        }
    }
}

/* A default in [suite] is for the families that take it. */
static void read_family_parameters(Keys *keys, Workload *workload, const Family *family) {
    for (size_t i = 0; problem_parameter_at(workload->task->problem, i) != NULL; i++) {
        const char *name = workload->task->problem->parameters[i].name;
        if (!family->takes[i] && !keys_has_own(keys, name)) {
            continue;
        }
        for (char **value = read_parameter(keys, workload, name); value != NULL && *value != NULL;
             value++) {
            check_family_value(keys, workload, family, name, *value);
        }
    }
}

static void refuse_beside_files(Keys *keys, const char *key) {
    if (keys_has_own(keys, key)) {
        keys_refuse(keys, key, "'%s' is for generated inputs, and does not go with 'files'", key);
    }
}

static void take_file(Keys *keys, Workload *workload, const char *written) {
    const char *const generated[] = {"family", "generate", "sizes", "steps", "inputs"};
    for (size_t i = 0; i < COUNT_OF(generated); i++) {
        refuse_beside_files(keys, generated[i]);
    }
    const Problem *problem = workload->task->problem;
    for (size_t i = 0; problem != NULL && problem_parameter_at(problem, i) != NULL; i++) {
        refuse_beside_files(keys, problem->parameters[i].name);
    }
    workload->files = g_new0(char *, 2);
    workload->files[0] = resolve_path(keys, written);
}

static void read_input_count(Keys *keys, Workload *workload) {
    int64_t inputs = workload->inputs;
    keys_whole(keys, "inputs", (WholeRange){1, MAX_INPUTS}, &inputs);
    workload->inputs = (uint32_t)inputs;
}

static void read_family(Keys *keys, Workload *workload) {
    const Problem *problem = workload->task->problem;
    gridlab_error cause;
    keys_text(keys, "family", &workload->family);
    const Family *family =
        problem_family(problem, workload->family != NULL ? workload->family : "random", &cause);
    if (family == NULL) {
        keys_refuse(keys, "family", "%s", cause.message);
        return;
    }
    read_sizes(keys, workload);
    read_family_parameters(keys, workload, family);
    read_whole_parameter(keys, workload, "steps",
                         (WholeRange){problem->steps.lab_min, problem->steps.lab_max});
    read_input_count(keys, workload);
}

/* A folder has no families or steps, so those two names are free. */
static bool is_reserved(const char *name) {
    if (g_strv_contains(WORDS("family", "steps"), name)) {
        return false;
    }
    return g_strv_contains(known_keys, name) || strcmp(name, "generate") == 0;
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

static void read_generator(Keys *keys, Keys *lender, Workload *workload) {
    workload->generator = folder_read_command(workload->task, lender, "generate");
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

static void read_contestants(Keys *keys, Workload *workload) {
    keys_list(keys, "variants", NULL, &workload->variants);
    keys_list(keys, "peers", NULL, &workload->peers);
    keys_text(keys, "baseline", &workload->baseline);
    keys_flag(keys, "ladder", &workload->is_ladder);
    read_paths(keys, "solvers", &workload->solvers);
    keys_list(keys, "builds", NULL, &workload->recipes);
    if (workload->task->problem == NULL && *workload->peers != NULL) {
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

/* A folder's workloads are of any length, for which no one number of rounds is right. */
static const Stopping FOLDER_STOPPING = {.decide = true, .max_seconds = 3};

static void read_stopping(Keys *keys, Workload *workload) {
    Stopping *stopping = &workload->stopping;
    if (workload->task->folder != NULL && !keys_has(keys, "rounds")) {
        *stopping = FOLDER_STOPPING;
    }
    keys_flag(keys, "decide", &stopping->decide);
    keys_number(keys, "margin", MARGIN_RANGE, &stopping->margin);
    keys_number(keys, "max_seconds", SECONDS_RANGE, &stopping->max_seconds);
}

/* All that does not choose the inputs. */
static void read_race(Keys *keys, Workload *workload) {
    read_contestants(keys, workload);
    read_whole_parameter(keys, workload, "threads", (WholeRange){1, MAX_THREADS});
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

/* Makes *text "TEXT (FILE)". */
static void name_file(char **text, const char *file) {
    g_autofree char *plain = *text;
    *text = plain != NULL ? g_strdup_printf("%s (%s)", plain, file) : NULL;
}

static void add_names(GPtrArray *names, const char *const *more) {
    for (; *more != NULL; more++) {
        if (!g_ptr_array_find_with_equal_func(names, *more, g_str_equal, NULL)) {
            g_ptr_array_add(names, g_strdup(*more));
        }
    }
}

/* Those of one problem, or of every problem if that is NULL. */
static void add_family_parameters(GPtrArray *names, const Problem *only) {
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        const Problem *problem = problem_at(p);
        const bool is_wanted = only == NULL || only == problem;
        for (size_t i = 0; is_wanted && problem_parameter_at(problem, i) != NULL; i++) {
            add_names(names, WORDS(problem->parameters[i].name));
        }
    }
}

/* If a group has `generate`: that key, and those that it names. */
static void add_generator_parameters(GPtrArray *names, Keys keys) {
    g_autofree char *text = NULL;
    keys_text(&keys, "generate", &text);
    if (text == NULL) {
        return;
    }
    add_names(names, WORDS("generate"));
    g_auto(GStrv) found = generator_names((char *[]){text, NULL});
    for (char **name = found; *name != NULL; name++) {
        if (!g_strv_contains(WORDS("size", "seed"), *name)) {
            add_names(names, WORDS(*name));
        }
    }
}

static GPtrArray *new_names(const char *const *known) {
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    add_names(names, known);
    return names;
}

/* Takes the names. */
static void allow_keys(Keys *keys, GPtrArray *names) {
    g_ptr_array_add(names, NULL);
    keys_allow_only(keys, (const char *const *)names->pdata);
    g_ptr_array_unref(names);
}

/* The keys of a workload in a folder, without those of the built-in problems. */
static GPtrArray *new_folder_names(const char *const *known) {
    GPtrArray *names = new_names(WORDS("generate"));
    for (; *known != NULL; known++) {
        if (!g_strv_contains(WORDS("steps", "peers"), *known)) {
            add_names(names, WORDS(*known));
        }
    }
    return names;
}

/* A folder's own file may leave out [suite], and have those keys in [problem]. */
static const char *heading_of(const KeyFile *file) {
    return g_key_file_has_group(file->values, "suite") ? "suite" : PROBLEM_GROUP;
}

static bool is_heading(const char *group) {
    return strcmp(group, "suite") == 0 || strcmp(group, PROBLEM_GROUP) == 0;
}

/* Each file is a workload of its own, or a large one would hide what happens on the others. */
static void read_files(Keys *keys, Suite *suite, const Task *task) {
    g_auto(GStrv) files = NULL;
    keys_list(keys, "files", NULL, &files);
    for (char **file = files; file != NULL && *file != NULL; file++) {
        Workload *workload = suite_add(suite, keys->group, task);
        take_file(keys, workload, *file);
        read_race(keys, workload);
        if (task->folder != NULL && !g_file_test(workload->files[0], G_FILE_TEST_IS_REGULAR)) {
            keys_refuse(keys, "files", "there is no file %s", workload->files[0]);
        }
        if (files[1] != NULL) {
            name_file(&workload->name, *file);
            name_file(&workload->description, *file);
        }
    }
}

static void add_saved_inputs(Keys *keys, Suite *suite, const Task *task) {
    for (char **path = task->saved; *path != NULL; path++) {
        const char *name = *path + strlen(task->folder);
        Workload *workload = suite_add(suite, name + strspn(name, "/"), task);
        workload->files = g_strdupv((char *[]){*path, NULL});
        if (keys->file != NULL) {
            read_race(keys, workload);
        } else {
            workload->stopping = FOLDER_STOPPING;
        }
    }
}

/* In another file, a folder's workload borrows the generator of one of the folder's own: that which
 * `family` names, or the first. Returns that group's name as a new string; or NULL. */
static char *find_lender(Keys *keys, const Task *task) {
    g_autofree char *family = NULL;
    keys_text(keys, "family", &family);
    const KeyFile *file = task->suite_file;
    g_auto(GStrv) groups = file != NULL ? g_key_file_get_groups(file->values, NULL) : NULL;
    for (char **group = groups; group != NULL && *group != NULL; group++) {
        const Keys own = {.file = file, .group = *group, .fallback = heading_of(file)};
        if (!is_heading(*group) && keys_has(&own, "generate") &&
            (family == NULL || strcmp(family, *group) == 0)) {
            return g_strdup(*group);
        }
    }
    if (family != NULL) {
        keys_refuse(keys, "family",
                    "'family' must name a workload of %s that has 'generate', and '%s' is none",
                    task->suite_path, family);
    }
    return NULL;
}

static void read_folder_group(Keys *keys, Suite *suite, const Task *task) {
    const bool is_own_file = keys->file == task->suite_file;
    const bool has_inputs = keys_has(keys, "generate") || keys_has(keys, "files");
    g_autofree char *lending_group = has_inputs || is_own_file ? NULL : find_lender(keys, task);
    Keys borrowed = {0};
    Keys *lender = keys;
    if (lending_group != NULL) {
        borrowed = (Keys){task->suite_file, task->suite_path, lending_group,
                          heading_of(task->suite_file), NULL};
        lender = &borrowed;
    }
    GPtrArray *names = new_folder_names(known_keys + HEADING_KEYS);
    add_generator_parameters(names, *lender);
    allow_keys(keys, names);
    if (keys_has(keys, "files")) {
        read_files(keys, suite, task);
    } else if (keys_has(lender, "generate")) {
        Workload *workload = suite_add(suite, keys->group, task);
        read_generator(keys, lender, workload);
        read_race(keys, workload);
    } else if (!is_own_file && *task->saved != NULL) {
        add_saved_inputs(keys, suite, task);
    } else {
        keys_refuse(keys, NULL,
                    "a workload needs 'generate = PROGRAM {size} {seed}' or 'files = FILE'");
    }
    keys_finish(&borrowed, keys->error == NULL ? &keys->error : NULL);
}

/* A built-in name wins. A folder is relative to the suite file. NULL after a refusal. */
static const Task *read_task(Keys *keys) {
    g_autofree char *name = NULL;
    keys_text(keys, "problem", &name);
    g_autofree char *path = name != NULL ? resolve_path(keys, name) : NULL;
    g_autoptr(GError) cause = NULL;
    const Task *task = NULL;
    gridlab_error unknown;
    if (name == NULL) {
        failure(&cause, EXIT_USAGE, "'problem' is missing");
    } else if (problem_find(name, &unknown) != NULL) {
        task = task_find(name, &cause);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        task = folder_open(path, &cause);
    } else {
        failure(&cause, EXIT_USAGE, "%s; or give a problem's folder", unknown.message);
    }
    if (task == NULL) {
        GPtrArray *names = new_names(known_keys + HEADING_KEYS);
        add_family_parameters(names, NULL);
        add_generator_parameters(names, *keys);
        allow_keys(keys, names);
        keys_refuse(keys, "problem", "%s", cause->message);
    }
    return task;
}

/* `own` is the folder whose file this is, or NULL. */
static void read_group(Keys *keys, Suite *suite, const Task *own) {
    if (strchr(keys->group, '/') != NULL) {
        keys_refuse(keys, NULL, "a name cannot have '/', which comes before the size in a series");
    }
    const Task *task = own == NULL || keys_has(keys, "problem") ? read_task(keys) : own;
    if (task == NULL) {
        return;
    }
    if (own != NULL && task != own) {
        keys_refuse(keys, "problem",
                    "the workloads here are this folder's, so leave 'problem' out");
    }
    if (task->problem == NULL) {
        read_folder_group(keys, suite, task);
        return;
    }
    GPtrArray *names = new_names(known_keys + HEADING_KEYS);
    add_family_parameters(names, task->problem);
    allow_keys(keys, names);
    if (keys_has(keys, "files")) {
        read_files(keys, suite, task);
        return;
    }
    Workload *workload = suite_add(suite, keys->group, task);
    read_family(keys, workload);
    read_race(keys, workload);
}

/* Adds those of the workloads from `first` on. */
static void count_swept_points(Keys *keys, const Suite *suite, guint first, double *points) {
    for (guint i = first; i < suite->workloads->len; i++) {
        const double count = sweep_count(suite_workload(suite, i));
        *points += count > 1 ? count : 0;
    }
    if (*points > MOST_SWEPT_POINTS) {
        keys_refuse(
            keys, NULL,
            "its lists bring the suite's sweeps to %.0f cases, and the limit is %d; shorten a list",
            *points, MOST_SWEPT_POINTS);
    }
}

/* A default may be for any workload's parameter. */
static void allow_heading_keys(Keys *keys, const Task *own) {
    GPtrArray *names =
        new_names(strcmp(keys->group, PROBLEM_GROUP) == 0 ? problem_keys : WORDS(NULL));
    g_autoptr(GPtrArray) usual = own != NULL ? new_folder_names(known_keys) : new_names(known_keys);
    for (guint i = 0; i < usual->len; i++) {
        add_names(names, WORDS(g_ptr_array_index(usual, i)));
    }
    if (own == NULL) {
        add_family_parameters(names, NULL);
    }
    g_auto(GStrv) groups = g_key_file_get_groups(keys->file->values, NULL);
    for (char **group = groups; *group != NULL; group++) {
        add_generator_parameters(names, (Keys){keys->file, keys->path, *group, *group, NULL});
    }
    allow_keys(keys, names);
}

/* The format comes first, so that a newer file is named as such and not by its new keys. */
static void read_heading(Keys *keys, Suite *suite, const Task *own) {
    int64_t format = own != NULL ? SUITE_FORMAT : 0;
    keys_whole(keys, "format", (WholeRange){1, INT32_MAX}, &format);
    if (format == 0) {
        keys_refuse(keys, NULL, "a suite file starts with [suite] and 'format = %d'", SUITE_FORMAT);
    } else if (format != SUITE_FORMAT) {
        keys_refuse(keys, "format",
                    "the file has format %" PRId64 ", and this gridlab reads format %d", format,
                    SUITE_FORMAT);
    }
    allow_heading_keys(keys, own);
    keys_text(keys, "summary", &suite->summary);
    int64_t rounds = suite->rounds;
    keys_whole(keys, "rounds", ROUNDS_RANGE, &rounds);
    suite->rounds = (uint32_t)rounds;
}

static Suite *read_suite(const KeyFile *file, const char *path, const Task *own, GError **error) {
    g_autoptr(Suite) suite = suite_new();
    const char *heading = own != NULL ? heading_of(file) : "suite";
    Keys keys = {.file = file, .path = path, .group = heading, .fallback = heading};
    read_heading(&keys, suite, own);
    g_auto(GStrv) groups = g_key_file_get_groups(file->values, NULL);
    if (own == NULL && g_strv_length(groups) < 2) {
        keys_refuse(&keys, NULL, "no workload follows");
    }
    double points = 0;
    for (char **group = groups; *group != NULL && keys.error == NULL; group++) {
        keys.group = *group;
        if (strcmp(*group, heading) == 0) {
            continue;
        }
        if (own != NULL && is_heading(*group)) {
            keys_allow_only(&keys, problem_keys);
            continue;
        }
        const guint first = suite->workloads->len;
        read_group(&keys, suite, own);
        count_swept_points(&keys, suite, first, &points);
    }
    if (own != NULL && suite->workloads->len == 0) {
        keys.group = heading;
        if (keys_has(&keys, "generate")) {
            keys_refuse(&keys, "generate",
                        "'generate' needs a workload: put it under a line such as [random]");
        }
        add_saved_inputs(&keys, suite, own);
    }
    return keys_finish(&keys, error) ? g_steal_pointer(&suite) : NULL;
}

Suite *suite_parse(const GString *text, const char *path, GError **error) {
    g_autoptr(KeyFile) file = key_file_parse(text, path, error);
    return file != NULL ? read_suite(file, path, NULL, error) : NULL;
}

Suite *suite_of_folder(const Task *task, GError **error) {
    if (task->suite_file != NULL) {
        return read_suite(task->suite_file, task->suite_path, task, error);
    }
    Suite *suite = suite_new();
    add_saved_inputs(&(Keys){0}, suite, task);
    return suite;
}

Suite *suite_of_folder_required(const Task *task, GError **error) {
    Suite *suite = suite_of_folder(task, error);
    if (suite != NULL && suite->workloads->len == 0) {
        failure(error, EXIT_USAGE,
                "%s has no inputs. Save one as data/NAME.in, or add a workload with "
                "'generate = PROGRAM {size} {seed}' to %s",
                task->folder, task->suite_path);
        g_clear_pointer(&suite, suite_free);
    }
    return suite;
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

GStrv suite_builtin_names(void) {
    g_autofree char *folder = paths_data("suites");
    g_autoptr(GPtrArray) paths = file_list(folder, EXTENSION);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *name = g_path_get_basename(g_ptr_array_index(paths, i));
        name[strlen(name) - strlen(EXTENSION)] = '\0';
        g_strv_builder_add(names, name);
    }
    return g_strv_builder_end(names);
}

Suite *suite_load(const char *name, GError **error) {
    g_auto(GStrv) builtin = suite_builtin_names();
    g_autofree char *relative = g_strconcat("suites/", name, EXTENSION, NULL);
    g_autofree char *path =
        g_strv_contains((const char *const *)builtin, name) ? paths_data(relative) : g_strdup(name);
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
        const Task *task = folder_open(folder, error);
        return task != NULL ? suite_of_folder_required(task, error) : NULL;
    }
    return read_suite(file, path, NULL, error);
}
