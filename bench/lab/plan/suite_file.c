#include "bench/lab/plan/suite_file.h"

#include <inttypes.h>

#include "bench/core/base/files.h"
#include "bench/core/base/words.h"
#include "bench/core/task/generator.h"
#include "bench/lab/plan/sweep.h"
#include "bench/lab/plan/workload_keys.h"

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

/* For a group whose task is not known: the parameters of every built-in problem. */
static void add_family_parameters(GPtrArray *names) {
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        const Problem *problem = problem_at(p);
        for (size_t i = 0; problem_parameter_at(problem, i) != NULL; i++) {
            add_names(names, WORDS(problem->parameters[i].name));
        }
    }
}

/* If the group has `generate`, adds that key and the parameters that its command names. */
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

/* Refuses any other key, and frees the names. */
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
        workload_take_file(keys, workload, *file);
        workload_read_race(keys, workload);
        /* A file that is there but cannot be read is named when it is opened. */
        if (task->real_path != NULL && file_check_readable(workload->files[0], NULL) &&
            !g_file_test(workload->files[0], G_FILE_TEST_IS_REGULAR)) {
            keys_refuse(keys, "files", "there is no file %s", workload->files[0]);
        }
        if (files[1] != NULL) {
            name_file(&workload->name, *file);
            name_file(&workload->description, *file);
        }
    }
}

/* However many saved inputs there are, narrowing their intervals takes no longer than this. */
static const double SECONDS_FOR_SAVED_INPUTS = 30;

void suite_add_saved_inputs(Keys *keys, Suite *suite, const Task *task) {
    const double share = SECONDS_FOR_SAVED_INPUTS / MAX(g_strv_length(task->saved), 1);
    for (char **path = task->saved; *path != NULL; path++) {
        const char *name = *path + strlen(task->given);
        Workload *workload = suite_add(suite, name + strspn(name, "/"), task);
        workload->files = g_strdupv((char *[]){*path, NULL});
        if (keys->file != NULL) {
            workload_read_race(keys, workload);
        } else {
            workload->stopping = FOLDER_STOPPING;
        }
        if (keys->file == NULL || !keys_has(keys, "max_seconds")) {
            workload->stopping.max_seconds = MIN(workload->stopping.max_seconds, share);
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
    GPtrArray *names = new_folder_names(suite_keys + HEADING_KEYS);
    add_generator_parameters(names, *lender);
    const bool was_right = keys->error == NULL;
    allow_keys(keys, names);
    if (was_right && keys->error != NULL) {
        g_autofree char *refusal = keys->error->message;
        keys->error->message =
            g_strconcat(refusal, ". A parameter must stand in braces in 'generate'", NULL);
    }
    if (keys_has(keys, "files")) {
        read_files(keys, suite, task);
    } else if (keys_has(lender, "generate")) {
        Workload *workload = suite_add(suite, keys->group, task);
        workload_read_generator(keys, lender, workload);
        workload_read_race(keys, workload);
    } else if (!is_own_file && *task->saved != NULL) {
        suite_add_saved_inputs(keys, suite, task);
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
    g_autofree char *path = name != NULL ? suite_resolve_path(keys, name) : NULL;
    g_autoptr(GError) cause = NULL;
    const Task *task = NULL;
    gridlab_error unknown;
    if (name == NULL) {
        failure(&cause, EXIT_USAGE, "'problem' is missing");
    } else if (problem_find(name, &unknown) != NULL) {
        task = task_find(name, &cause);
    } else if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
        task = task_find(path, &cause);
    } else if (file_check_usable(path, &cause)) {
        failure(&cause, EXIT_USAGE, "%s; or give a problem's folder", unknown.message);
    }
    if (task == NULL) {
        GPtrArray *names = new_names(suite_keys + HEADING_KEYS);
        add_family_parameters(names);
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
    if (!task_has_families(task)) {
        read_folder_group(keys, suite, task);
        return;
    }
    GPtrArray *names = new_names(suite_keys + HEADING_KEYS);
    add_names(names, (const char *const *)task->parameters);
    allow_keys(keys, names);
    if (keys_has(keys, "files")) {
        read_files(keys, suite, task);
        return;
    }
    Workload *workload = suite_add(suite, keys->group, task);
    workload_read_family(keys, workload);
    workload_read_race(keys, workload);
}

/* Adds the swept points of the workloads from `first` on, and refuses too many. */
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

/* The heading gives defaults, so it may have a key for any workload's parameter. */
static void allow_heading_keys(Keys *keys, const Task *own) {
    GPtrArray *names =
        new_names(strcmp(keys->group, PROBLEM_GROUP) == 0 ? problem_keys : WORDS(NULL));
    g_autoptr(GPtrArray) usual = own != NULL ? new_folder_names(suite_keys) : new_names(suite_keys);
    for (guint i = 0; i < usual->len; i++) {
        add_names(names, WORDS(g_ptr_array_index(usual, i)));
    }
    if (own == NULL) {
        add_family_parameters(names);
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
    /* The workloads read this again, but a mistake is named here even if none inherits it. */
    keys_whole(keys, "rounds", ROUNDS_RANGE, &(int64_t){0});
}

Suite *suite_read(const KeyFile *file, const char *path, const Task *own, GError **error) {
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
        g_autofree char *variant = own != NULL ? task_variant_of_group(file, *group) : NULL;
        if (variant != NULL && file == own->suite_file) {
            continue; /* the task has read it */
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
        suite_add_saved_inputs(&keys, suite, own);
    }
    return keys_finish(&keys, error) ? g_steal_pointer(&suite) : NULL;
}
