#include "bench/core/task/folder.h"

#include <math.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/words.h"

/* Every one that was begun, since tasks are never freed. One that could not be read has no name. */
static GSList *folders;

static Folder *folder_new(const TaskKind *kind, size_t size) {
    Folder *folder = g_malloc0(size);
    *folder = (Folder){.task = task_empty(kind),
                       .least_patience = USUAL_PATIENCE,
                       .variant_files = g_hash_table_new(g_str_hash, g_str_equal),
                       .variant_folders = g_hash_table_new(g_str_hash, g_str_equal),
                       .programs = g_hash_table_new(g_str_hash, g_str_equal),
                       .accepted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                       .slow_from = g_hash_table_new(g_str_hash, g_str_equal)};
    folder->task.limits = USUAL_LIMITS;
    g_mutex_init(&folder->lock);
    folders = g_slist_prepend(folders, folder);
    return folder;
}

/* Results would take a folder with a built-in problem's name for that problem. */
static char *name_folder(const char *real_path) {
    g_autofree char *base = g_path_get_basename(real_path);
    g_autofree char *name = format_name(base);
    return g_strconcat(problem_find(name, NULL) != NULL ? "./" : "", name, NULL);
}

const Task *folder_open(const char *path, const TaskKind *kind, size_t size, FolderReader *read,
                        GError **error) {
    g_autofree char *real_path = file_real_path(path);
    if (real_path == NULL) {
        failure_of_file(error, "open", path);
        return NULL;
    }
    for (const GSList *known = folders; known != NULL; known = known->next) {
        const Folder *folder = known->data;
        if (folder->task.name != NULL && g_strcmp0(folder->task.real_path, real_path) == 0) {
            return &folder->task;
        }
    }
    Folder *folder = folder_new(kind, size);
    Task *task = &folder->task;
    task->real_path = g_steal_pointer(&real_path);
    task->given = g_strdup(path);
    task->suite_path = g_build_filename(path, PROBLEM_FILE, NULL);
    task->race.decides = true;
    if (!read(folder, error)) {
        return NULL;
    }
    sandbox_hide(path);
    task->has_answers |= *task->variants != NULL;
    task->name = task->title = name_folder(task->real_path);
    return task;
}

double folder_patience(const Folder *folder) {
    return fmax(folder->least_patience, 3 * folder->task.limits.seconds);
}

char *folder_file(const Folder *folder, const char *word) {
    g_autofree char *path = g_canonicalize_filename(word, folder->task.real_path);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

bool folder_check_named_file(const Folder *folder, Keys *keys, const char *key, const char *word) {
    g_autofree char *path = g_canonicalize_filename(word, folder->task.real_path);
    g_autoptr(GError) cause = NULL;
    if (strpbrk(word, "./") != NULL && !file_check_usable(path, &cause)) {
        keys_refuse(keys, key, "%s", cause->message);
    }
    return cause == NULL;
}

GStrv folder_read_command(const Task *task, Keys *keys, const char *key, CommandObjector *object) {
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
        if (!folder_check_named_file(folder, keys, key, *word)) {
            return NULL;
        }
    }
    g_autofree char *objection = object(folder, words);
    if (objection != NULL) {
        keys_refuse(keys, key, "'%s' %s", key, objection);
        return NULL;
    }
    return g_steal_pointer(&words);
}

const char *folder_variant_file(const Task *task, const char *name) {
    return g_hash_table_lookup(folder_of(task)->variant_files, name);
}

Subject *folder_open_subject(const Task *task, const char *given, Opening opening, GError **error) {
    if (opening.rules != RULES_BOJ) {
        failure(error, EXIT_USAGE, "--rules is only for the built-in problems");
        return NULL;
    }
    const char *variant = folder_variant_file(task, given);
    opening.limits = task->limits;
    opening.harness = task->harness;
    opening.wanted = WANTED_PROGRAM;
    if (opening.purpose == PURPOSE_CHECK) {
        opening.purpose = PURPOSE_TIME; /* That build is cached, so it serves the race too. */
    }
    Subject *subject = task->kind->open_program(task, given, variant, opening, error);
    if (subject == NULL || variant == NULL) {
        return subject;
    }
    g_free(subject->name);
    subject->name = g_strjoin("@", given, opening.revision, NULL);
    return subject;
}

/* Takes the subject. One that is unfit may have no fingerprint. */
static Program *new_program(Subject *subject) {
    Program *program = g_new(Program, 1);
    *program = (Program){subject, subject->fingerprint != NULL ? subject->fingerprint : "unfit"};
    return program;
}

static const Build *own_build(Folder *folder, GError **error) {
    g_mutex_lock(&folder->lock);
    if (folder->build == NULL) {
        folder->build = build_open(paths_root(), error);
    }
    const Build *build = folder->build;
    g_mutex_unlock(&folder->lock);
    return build;
}

static Program *open_solution(Folder *folder, const char *name, uint32_t threads, GError **error) {
    const Build *build = own_build(folder, error);
    if (build == NULL) {
        return NULL;
    }
    const Opening opening = {.defaults = {build, isa_best(), threads}, .purpose = PURPOSE_TIME};
    Subject *subject = folder_open_subject(&folder->task, name, opening, error);
    return subject != NULL ? new_program(subject) : NULL;
}

/* Python and Perl otherwise put the items of a set or a hash in a new order at each run, so that a
 * generator would make another input of the same seed. */
static void fix_hash_seeds(Subject *subject) {
    subject->environment = g_environ_setenv(subject->environment, "PYTHONHASHSEED", "0", TRUE);
    subject->environment = g_environ_setenv(subject->environment, "PERL_HASH_SEED", "0", TRUE);
}

/* A helper is never timed, so it is opened as if for counting, which compiles it in one layout only
 * and caches that. */
static Program *open_helper(const Folder *folder, const char *word, GError **error) {
    Opening opening = {
        .limits = folder->task.limits, .purpose = PURPOSE_COUNT, .wanted = WANTED_PROGRAM};
    opening.limits.megabytes = MAX(opening.limits.megabytes, USUAL_MEGABYTES);
    opening.limits.output_bytes = MAX(opening.limits.output_bytes, USUAL_OUTPUT_BYTES);
    Subject *subject = folder->task.kind->open_helper(&folder->task, word, opening, error);
    if (subject == NULL) {
        return NULL;
    }
    fix_hash_seeds(subject);
    return new_program(subject);
}

/* Each program has a lock of its own, so that different programs compile side by side. */
typedef struct {
    GMutex lock;
    Program *program; /* NULL until it is opened */
} Slot;

static Slot *slot_for(Folder *folder, const char *key) {
    g_mutex_lock(&folder->lock);
    Slot *slot = g_hash_table_lookup(folder->programs, key);
    if (slot == NULL) {
        slot = g_new0(Slot, 1);
        g_mutex_init(&slot->lock);
        g_hash_table_insert(folder->programs, g_strdup(key), slot);
    }
    g_mutex_unlock(&folder->lock);
    return slot;
}

const Program *folder_solution(Folder *folder, const char *name, uint32_t threads, GError **error) {
    threads = MAX(threads, 1);
    g_autofree char *key = g_strdup_printf("solution %u %s", threads, name);
    Slot *slot = slot_for(folder, key);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&slot->lock);
    if (slot->program == NULL) {
        slot->program = open_solution(folder, name, threads, error);
    }
    return slot->program;
}

const Program *folder_helper(Folder *folder, const char *name, GError **error) {
    g_autofree char *key = g_strconcat("helper ", name, NULL);
    Slot *slot = slot_for(folder, key);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&slot->lock);
    if (slot->program == NULL) {
        slot->program = open_helper(folder, name, error);
    }
    return slot->program;
}

Subject *folder_variant(const Task *task, const char *name, VariantDefaults defaults,
                        GError **error) {
    const Program *program = folder_solution(folder_of(task), name, defaults.threads, error);
    return program != NULL ? subject_ref(program->subject) : NULL;
}
