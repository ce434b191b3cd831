#include "bench/plan/suite.h"

#include <inttypes.h>
#include <math.h>

#include "bench/plan/sweep.h"
#include "bench/subject/subject.h"
#include "bench/support/files.h"
#include "bench/support/key_file.h"
#include "bench/support/paths.h"
#include "variants/variant.h"

enum { LARGEST_FILE = 1 << 20 };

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

Workload *suite_add(Suite *suite, const char *name, const Problem *problem) {
    Workload *workload = g_new(Workload, 1);
    *workload = (Workload){
        .name = g_strdup(name),
        .question = g_strdup(""),
        .problem = problem,
        .sizes = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(int64_t)),
                                     &(int64_t){GRIDLAB_DEFAULT}, 1),
        .parameters = g_ptr_array_new_with_free_func(free_parameter),
        .inputs = 4,
        .variants = g_strsplit("all", ",", -1),
        .peers = g_strsplit("", ",", -1),
        .timers = g_strsplit("kernel", ",", -1),
        .phases = g_strsplit("total", ",", -1),
        .counted_sizes = g_array_new(FALSE, FALSE, sizeof(int64_t)),
        .own_code = g_ptr_array_new_with_free_func((GDestroyNotify)subject_unref),
        .budget_seconds = 10,
        .sample_seconds = 0.004,
        .slice_seconds = 0.0001,
        .stopping = {.max_seconds = 10},
    };
    g_ptr_array_add(suite->workloads, workload);
    return workload;
}

void suite_keep_problem(Suite *suite, const Problem *problem) {
    for (guint i = suite->workloads->len; i-- > 0;) {
        if (suite_workload(suite, i)->problem != problem) {
            g_ptr_array_remove_index(suite->workloads, i);
        }
    }
}

Suite *suite_of_files(const Problem *problem, GStrv paths) {
    Suite *suite = suite_new();
    for (char **path = paths; *path != NULL; path++) {
        Workload *workload = suite_add(suite, *path, problem);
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
            problem_check_shape(workload->problem, size, GRIDLAB_DEFAULT, &cause) != GRIDLAB_OK) {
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
        if (family_set(workload->problem, family, g_array_index(workload->sizes, int64_t, ends[i]),
                       setting, &(FamilySettings){0}, &cause) != GRIDLAB_OK) {
            keys_refuse(keys, name, "%s", cause.message);
        }
    }
}

/* A default in [suite] is for the families that take it. */
static void read_family_parameters(Keys *keys, Workload *workload, const Family *family) {
    for (size_t i = 0; problem_parameter_at(workload->problem, i) != NULL; i++) {
        const char *name = workload->problem->parameters[i].name;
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
    const char *const generated[] = {"family", "sizes", "steps", "inputs"};
    for (size_t i = 0; i < COUNT_OF(generated); i++) {
        refuse_beside_files(keys, generated[i]);
    }
    for (size_t i = 0; problem_parameter_at(workload->problem, i) != NULL; i++) {
        refuse_beside_files(keys, workload->problem->parameters[i].name);
    }
    workload->files = g_new0(char *, 2);
    workload->files[0] = resolve_path(keys, written);
}

static void read_generated(Keys *keys, Workload *workload) {
    const Problem *problem = workload->problem;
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
    int64_t inputs = workload->inputs;
    keys_whole(keys, "inputs", (WholeRange){1, MAX_INPUTS}, &inputs);
    workload->inputs = (uint32_t)inputs;
}

static void read_contestants(Keys *keys, Workload *workload) {
    keys_list(keys, "variants", NULL, &workload->variants);
    keys_list(keys, "peers", NULL, &workload->peers);
    keys_text(keys, "baseline", &workload->baseline);
    keys_flag(keys, "ladder", &workload->is_ladder);
    read_paths(keys, "solvers", &workload->solvers);
    keys_list(keys, "builds", NULL, &workload->recipes);
    if (workload->recipes != NULL && workload->solvers == NULL) {
        keys_refuse(keys, "builds", "'builds' needs 'solvers'");
    }
    gridlab_error cause;
    for (char **name = workload->variants; *name != NULL; name++) {
        if (strcmp(*name, "all") != 0 && !subject_variant_valid(workload->problem, *name, &cause)) {
            keys_refuse(keys, "variants", "%s", cause.message);
        }
    }
    const char *baseline = workload->baseline;
    if (baseline != NULL && !g_strv_contains((const char *const *)workload->peers, baseline) &&
        !subject_variant_valid(workload->problem, baseline, &cause)) {
        keys_refuse(keys, "baseline", "%s", cause.message);
    }
}

static void read_phases(Keys *keys, Workload *workload) {
    keys_list(keys, "phases", NULL, &workload->phases);
    gridlab_error cause;
    for (char **phase = workload->phases; *phase != NULL; phase++) {
        if (!phase_check(workload->problem, *phase, &cause)) {
            keys_refuse(keys, "phases", "%s", cause.message);
        }
    }
}

static void read_stopping(Keys *keys, Stopping *stopping) {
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
    if (!g_strv_contains((const char *const *)workload->timers, "kernel") &&
        !g_strv_contains((const char *const *)workload->phases, "total")) {
        keys_refuse(keys, "phases", "the process timer has only the phase total");
    }
    keys_number(keys, "budget_seconds", SECONDS_RANGE, &workload->budget_seconds);
    keys_number(keys, "sample_seconds", (NumberRange){0.0001, 60}, &workload->sample_seconds);
    keys_number(keys, "slice_seconds", (NumberRange){0.00001, 60}, &workload->slice_seconds);
    read_stopping(keys, &workload->stopping);
    read_counts(keys, workload);
    keys_text(keys, "description", &workload->description);
    keys_text(keys, "question", &workload->question);
}

/* Makes *text "TEXT (FILE)". */
static void name_file(char **text, const char *file) {
    g_autofree char *plain = *text;
    *text = plain != NULL ? g_strdup_printf("%s (%s)", plain, file) : NULL;
}

/* Also allows the parameters of a problem, or of every problem if that is NULL. */
static void allow_keys(Keys *keys, const char *const *known, const Problem *only) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (; *known != NULL; known++) {
        g_ptr_array_add(names, (char *)*known);
    }
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        const Problem *problem = problem_at(p);
        const bool is_wanted = only == NULL || only == problem;
        for (size_t i = 0; is_wanted && problem_parameter_at(problem, i) != NULL; i++) {
            const char *name = problem->parameters[i].name;
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL)) {
                g_ptr_array_add(names, (char *)name);
            }
        }
    }
    g_ptr_array_add(names, NULL);
    keys_allow_only(keys, (const char *const *)names->pdata);
}

/* Each file is a workload of its own, or a large one would hide what happens on the others. */
static void read_group(Keys *keys, Suite *suite) {
    if (strchr(keys->group, '/') != NULL) {
        keys_refuse(keys, NULL, "a name cannot have '/', which comes before the size in a series");
    }
    g_autofree char *name = NULL;
    keys_text(keys, "problem", &name);
    gridlab_error cause;
    const Problem *problem = problem_find(name, &cause);
    if (problem == NULL) {
        allow_keys(keys, known_keys + HEADING_KEYS, NULL);
        keys_refuse(keys, "problem", "%s", name != NULL ? cause.message : "'problem' is missing");
        return;
    }
    allow_keys(keys, known_keys + HEADING_KEYS, problem);
    g_auto(GStrv) files = NULL;
    keys_list(keys, "files", NULL, &files);
    if (files == NULL) {
        Workload *workload = suite_add(suite, keys->group, problem);
        read_generated(keys, workload);
        read_race(keys, workload);
        return;
    }
    for (char **file = files; *file != NULL; file++) {
        Workload *workload = suite_add(suite, keys->group, problem);
        take_file(keys, workload, *file);
        read_race(keys, workload);
        if (files[1] != NULL) {
            name_file(&workload->name, *file);
            name_file(&workload->description, *file);
        }
    }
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

/* The format comes first, so that a newer file is named as such and not by its new keys. */
static void read_heading(Keys *keys, Suite *suite) {
    int64_t format = 0;
    keys_whole(keys, "format", (WholeRange){1, INT32_MAX}, &format);
    if (format == 0) {
        keys_refuse(keys, NULL, "a suite file starts with [suite] and 'format = %d'", SUITE_FORMAT);
    } else if (format != SUITE_FORMAT) {
        keys_refuse(keys, "format",
                    "the file has format %" PRId64 ", and this gridlab reads format %d", format,
                    SUITE_FORMAT);
    }
    allow_keys(keys, known_keys, NULL);
    keys_text(keys, "summary", &suite->summary);
    int64_t rounds = suite->rounds;
    keys_whole(keys, "rounds", ROUNDS_RANGE, &rounds);
    suite->rounds = (uint32_t)rounds;
}

Suite *suite_parse(const GString *text, const char *path, GError **error) {
    g_autoptr(KeyFile) file = key_file_parse(text, path, error);
    if (file == NULL) {
        return NULL;
    }
    Suite *suite = suite_new();
    Keys keys = {.file = file, .path = path, .group = "suite", .fallback = "suite"};
    read_heading(&keys, suite);
    g_auto(GStrv) groups = g_key_file_get_groups(file->values, NULL);
    if (g_strv_length(groups) < 2) {
        keys_refuse(&keys, NULL, "no workload follows");
    }
    double points = 0;
    for (char **group = groups; *group != NULL && keys.error == NULL; group++) {
        keys.group = *group;
        if (strcmp(*group, "suite") != 0) {
            const guint first = suite->workloads->len;
            read_group(&keys, suite);
            count_swept_points(&keys, suite, first, &points);
        }
    }
    if (keys.error != NULL) {
        g_propagate_error(error, keys.error);
        g_clear_pointer(&suite, suite_free);
    }
    return suite;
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
    g_autoptr(GString) text = file_read(path, LARGEST_FILE, error);
    if (text != NULL && text->len == LARGEST_FILE) {
        failure(error, EXIT_USAGE, "%s is too large to be a suite file", path);
        return NULL;
    }
    return text != NULL ? suite_parse(text, path, error) : NULL;
}
