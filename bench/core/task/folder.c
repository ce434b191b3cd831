#include "bench/core/task/folder.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/core/task/checker.h"
#include "bench/core/task/folder_answers.h"
#include "bench/core/task/folder_checker.h"
#include "bench/core/task/folder_contents.h"
#include "bench/core/task/folder_inputs.h"
#include "bench/core/task/folder_saved.h"
#include "bench/kattis/package_task.h"

const char *const problem_keys[] = {"reference", "time_limit", "memory_limit", "unit", "tolerance",
                                    "checker",   NULL};

static const RunLimits USUAL_LIMITS = {
    .seconds = 10, .megabytes = USUAL_MEGABYTES, .output_bytes = USUAL_OUTPUT_BYTES};

static char *object_to_command(const Folder *folder, char *const *command) {
    const char *program = command[0];
    g_autofree char *file = folder_file(folder, program);
    g_autofree char *tool = strchr(program, '/') == NULL ? g_find_program_in_path(program) : NULL;
    if (file != NULL || tool != NULL) {
        return NULL;
    }
    return g_strdup_printf("must start with a file in %s or a program in PATH, and '%s' is neither",
                           folder->task.folder, program);
}

static Subject *open_subject(const Folder *folder, const char *given, const char *variant_file,
                             Opening opening, GError **error) {
    opening.folder =
        variant_file != NULL ? g_hash_table_lookup(folder->variant_folders, given) : opening.folder;
    return subject_open(variant_file != NULL ? variant_file : given, &opening, error);
}

static Subject *open_helper(const Folder *folder, const char *name, Opening opening,
                            GError **error) {
    g_autofree char *file = folder_file(folder, name);
    g_autofree char *command = g_shell_quote(name);
    Subject *subject = subject_open(file != NULL ? file : command, &opening, error);
    if (subject != NULL) {
        g_free(subject->name);
        subject->name = g_strdup(name);
    }
    return subject;
}

static const TaskKind task_kind = {folder_generate, folder_take_file, folder_solve,
                                   checker_accepts};

static const FolderKind folder_kind = {.least_patience = USUAL_PATIENCE,
                                       .open_subject = open_subject,
                                       .open_helper = open_helper,
                                       .object_to_command = object_to_command,
                                       .generator_key = folder_generator_key,
                                       .output_rules = folder_output_rules,
                                       .run_checker = folder_run_checker,
                                       .append_checker_key = folder_append_checker_key};

/* Every one that was begun, since tasks are never freed. */
static GSList *folders;

static Folder *new_folder(void) {
    Folder *folder = g_new(Folder, 1);
    *folder = (Folder){.task = {.kind = &task_kind, .limits = USUAL_LIMITS},
                       .kind = &folder_kind,
                       .variant_files = g_hash_table_new(g_str_hash, g_str_equal),
                       .variant_folders = g_hash_table_new(g_str_hash, g_str_equal),
                       .programs = g_hash_table_new(g_str_hash, g_str_equal),
                       .accepted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .slow_from = g_hash_table_new(g_str_hash, g_str_equal)};
    g_mutex_init(&folder->lock);
    folders = g_slist_prepend(folders, folder);
    return folder;
}

const Task *task_of_files(void) {
    static char *none[] = {NULL};
    Task *task = &new_folder()->task;
    task->name = task->title = "files";
    task->variants = none;
    return task;
}

void task_trust(const Task *task, const Subject *subject, const char *role) {
    if (!task_has_answers(task)) {
        folder_of(task)->trusted = subject_ref(subject);
        folder_of(task)->trusted_role = role;
    }
}

double folder_patience(const Folder *folder) {
    return fmax(folder->kind->least_patience, 3 * folder->task.limits.seconds);
}

char *folder_file(const Folder *folder, const char *word) {
    g_autofree char *path = g_canonicalize_filename(word, folder->real_path);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

/* A file that is out of reach must not pass for a plain word, or for a mistyped name. */
static bool check_named_file(const Folder *folder, Keys *keys, const char *key, const char *word) {
    g_autofree char *path = g_canonicalize_filename(word, folder->real_path);
    g_autoptr(GError) cause = NULL;
    if (strpbrk(word, "./") != NULL && !file_check_usable(path, &cause)) {
        keys_refuse(keys, key, "%s", cause->message);
    }
    return cause == NULL;
}

GStrv folder_read_command(const Task *task, Keys *keys, const char *key) {
    g_autofree char *text = NULL;
    keys_text(keys, key, &text);
    if (text == NULL) {
        return NULL;
    }
    const Folder *folder = folder_of(task);
    g_autofree char *whole = folder_file(folder, text);
    if (whole != NULL) {
        return g_strdupv((char *[]){text, NULL});
    }
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, NULL) || words[0] == NULL) {
        keys_refuse(keys, key, "'%s' must be a program and its arguments, with every quote closed",
                    key);
        return NULL;
    }
    for (char **word = words; *word != NULL; word++) {
        if (g_strv_contains(WORDS("|", "<", ">", "&&", ";"), *word)) {
            keys_refuse(keys, key, "'%s' has a '%s', but no shell runs it; put that in a script",
                        key, *word);
            return NULL;
        }
    }
    for (char **word = words; *word != NULL; word++) {
        if (!check_named_file(folder, keys, key, *word)) {
            return NULL;
        }
    }
    g_autofree char *objection = folder->kind->object_to_command(folder, words);
    if (objection != NULL) {
        keys_refuse(keys, key, "'%s' %s", key, objection);
        return NULL;
    }
    return g_steal_pointer(&words);
}

static void read_reference(Folder *folder, Keys *keys) {
    g_autofree char *name = NULL;
    keys_text(keys, "reference", &name);
    gridlab_error cause;
    if (name == NULL) {
        return;
    }
    if (task_has_variant(&folder->task, name, &cause)) {
        folder->task.baseline = folder->reference = g_steal_pointer(&name);
        return;
    }
    folder->reference = folder_file(folder, name);
    if (folder->reference == NULL && check_named_file(folder, keys, "reference", name)) {
        keys_refuse(keys, "reference", "'reference' must be a variant or a file in the folder: %s",
                    cause.message);
    }
}

static void read_problem_keys(Folder *folder, Keys *keys) {
    Task *task = &folder->task;
    read_reference(folder, keys);
    keys_number(keys, "time_limit", (NumberRange){0.001, 1e6}, &task->limits.seconds);
    int64_t megabytes = task->limits.megabytes;
    keys_whole(keys, "memory_limit", (WholeRange){1, 1 << 24}, &megabytes);
    task->limits.megabytes = (uint32_t)megabytes;
    char *unit = NULL;
    keys_text(keys, "unit", &unit);
    task->unit = unit;
    double tolerance = 0;
    keys_number(keys, "tolerance", (NumberRange){0, 1}, &tolerance);
    folder->comparison = (WordComparison){
        .has_tolerance = tolerance > 0, .absolute = tolerance, .relative = tolerance};
    folder->checker = folder_read_command(task, keys, "checker");
    if (folder->checker != NULL && keys_has_own(keys, "tolerance")) {
        keys_refuse(keys, "tolerance", "give 'tolerance' or 'checker', not both");
    }
}

/* Its workloads are for lab/plan/suite.c, which also refuses the keys that neither knows. */
static bool read_problem_file(Folder *folder, GError **error) {
    Task *task = &folder->task;
    if (!file_check_usable(task->suite_path, error)) {
        return false;
    }
    if (!g_file_test(task->suite_path, G_FILE_TEST_EXISTS)) {
        return *task->variants != NULL || *task->saved != NULL ||
               failure(error, EXIT_USAGE,
                       "%s is no problem's folder: it has no " PROBLEM_FILE ", no variants/ and no "
                       "NAME.in. 'gridlab init FOLDER' makes one",
                       task->folder);
    }
    task->suite_file = key_file_load(task->suite_path, error);
    if (task->suite_file == NULL) {
        return false;
    }
    Keys keys = {task->suite_file, task->suite_path, PROBLEM_GROUP, PROBLEM_GROUP, NULL};
    read_problem_keys(folder, &keys);
    return keys_finish(&keys, error);
}

static bool read_folder(Folder *folder, GError **error) {
    return folder_find_saved(folder, error) && folder_find_contents(folder, error) &&
           read_problem_file(folder, error);
}

/* Results would take a folder with a built-in problem's name for that problem. */
static char *name_folder(const char *real_path) {
    g_autofree char *base = g_path_get_basename(real_path);
    g_autofree char *name = format_name(base);
    return g_strconcat(problem_find(name, NULL) != NULL ? "./" : "", name, NULL);
}

const Task *folder_open(const char *path, GError **error) {
    g_autofree char *real_path = file_real_path(path);
    if (real_path == NULL) {
        failure_of_file(error, "open", path);
        return NULL;
    }
    for (const GSList *known = folders; known != NULL; known = known->next) {
        const Folder *folder = known->data;
        if (folder->task.name != NULL && g_strcmp0(folder->real_path, real_path) == 0) {
            return &folder->task;
        }
    }
    Folder *folder = new_folder();
    Task *task = &folder->task;
    folder->real_path = g_steal_pointer(&real_path);
    task->folder = g_strdup(path);
    task->suite_path = g_build_filename(path, PROBLEM_FILE, NULL);
    g_autofree char *package_file = g_build_filename(path, PACKAGE_FILE, NULL);
    if (!file_check_usable(package_file, error)) {
        return NULL;
    }
    const bool is_package = g_file_test(package_file, G_FILE_TEST_EXISTS);
    if (is_package ? !package_task_read(folder, error) : !read_folder(folder, error)) {
        return NULL;
    }
    sandbox_hide(path);
    task->name = task->title = name_folder(folder->real_path);
    return task;
}
