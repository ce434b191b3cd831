#include "bench/task/folder_programs.h"

#include <math.h>

#include "bench/subject/refusal.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/paths.h"
#include "bench/task/package_programs.h"

enum { SHOWN_MESSAGES = 600 };

/* In seconds. A contest's generator may search long for a hard input, whatever the time limit. */
enum { USUAL_PATIENCE = 10, PACKAGE_PATIENCE = 120 };

Subject *folder_open_subject(const Folder *folder, const char *given, Opening opening,
                             GError **error) {
    if (opening.rules != RULES_BOJ) {
        failure(error, EXIT_USAGE, "--rules is only for the built-in problems");
        return NULL;
    }
    const char *variant = g_hash_table_lookup(folder->variant_files, given);
    opening.limits = folder->task.limits;
    opening.harness = folder->task.harness;
    opening.wanted = WANTED_PROGRAM;
    if (opening.purpose == PURPOSE_CHECK) {
        opening.purpose = PURPOSE_TIME; /* whose build is kept, and serves the race too */
    }
    Subject *subject =
        folder->task.package != NULL
            ? package_open_subject(folder->task.package, given, variant, opening, error)
            : subject_open(variant != NULL ? variant : given, &opening, error);
    if (subject == NULL || variant == NULL) {
        return subject;
    }
    g_free(subject->name);
    subject->name = g_strjoin("@", given, opening.revision, NULL);
    return subject;
}

/* A script may load the scripts of its kind that lie beside it, and Python the packages there. */
static void add_neighbours(const char *script, GChecksum *checksum) {
    const char *extension = strrchr(strrchr(script, '/'), '.');
    g_autofree char *top = g_path_get_dirname(script);
    g_autoptr(GPtrArray) paths = file_list(top, "");
    for (guint i = 0; extension != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        g_autofree char *package = g_build_filename(path, "__init__.py", NULL);
        if (g_str_has_suffix(path, extension)) {
            file_checksum(path, checksum, NULL);
        } else if (g_file_test(package, G_FILE_TEST_EXISTS) &&
                   !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            g_ptr_array_extend_and_steal(paths, file_list(path, ""));
        }
    }
}

/* Takes the subject. `file` is NULL for a program in PATH, and for a package's, whose fingerprint
 * covers all of its files. */
static Program *new_program(Subject *subject, const char *file) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    if (subject->fingerprint != NULL) {
        g_checksum_update(checksum, (const guchar *)subject->fingerprint, -1);
    }
    if (file != NULL && !subject_takes_recipe(file)) {
        add_neighbours(file, checksum);
    }
    Program *program = g_new(Program, 1);
    *program = (Program){subject, g_strdup(g_checksum_get_string(checksum))};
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
    Subject *subject = folder_open_subject(folder, name, opening, error);
    const char *file = folder->task.package == NULL ? task_file_of(&folder->task, name) : NULL;
    return subject != NULL ? new_program(subject, file) : NULL;
}

/* It is never timed. What is opened for counting is compiled in one layout, and kept. */
static Program *open_helper(const Folder *folder, const char *word, GError **error) {
    Opening opening = {
        .limits = folder->task.limits, .purpose = PURPOSE_COUNT, .wanted = WANTED_PROGRAM};
    opening.limits.megabytes = MAX(opening.limits.megabytes, USUAL_MEGABYTES);
    if (folder->task.package != NULL) {
        opening.limits.output_bytes = MAX(opening.limits.output_bytes, USUAL_OUTPUT_BYTES);
        Subject *subject = package_open_subject(folder->task.package, word, NULL, opening, error);
        return subject != NULL ? new_program(subject, NULL) : NULL;
    }
    g_autofree char *file = folder_file(folder, word);
    g_autofree char *command = g_shell_quote(word);
    Subject *subject = subject_open(file != NULL ? file : command, &opening, error);
    if (subject == NULL) {
        return NULL;
    }
    g_free(subject->name);
    subject->name = g_strdup(word);
    return new_program(subject, file);
}

/* Each has a lock of its own, so that different programs compile side by side. */
typedef struct {
    GMutex lock;
    Program *program; /* NULL until it is opened */
} Slot;

static Slot *slot_for(Folder *folder, const char *name, uint32_t threads) {
    g_autofree char *key = g_strdup_printf("%u %s", threads, name);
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

/* A helper has 0 threads. */
static const Program *open_once(Folder *folder, const char *name, uint32_t threads,
                                GError **error) {
    Slot *slot = slot_for(folder, name, threads);
    g_mutex_lock(&slot->lock);
    if (slot->program == NULL) {
        slot->program = threads > 0 ? open_solution(folder, name, threads, error)
                                    : open_helper(folder, name, error);
    }
    const Program *program = slot->program;
    g_mutex_unlock(&slot->lock);
    return program;
}

const Program *folder_solution(Folder *folder, const char *name, uint32_t threads, GError **error) {
    return open_once(folder, name, MAX(threads, 1), error);
}

const Program *folder_helper(Folder *folder, const char *name, GError **error) {
    return open_once(folder, name, 0, error);
}

/* Keeps the NULL at the end. */
static void add_word(GPtrArray *words, const char *word) {
    g_ptr_array_insert(words, (gint)words->len - 1, g_strdup(word));
}

static GPtrArray *new_words(void) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(words, NULL);
    return words;
}

void errand_add_file(Errand *errand, const char *path) {
    add_word(errand->arguments, path);
    add_word(errand->readable, path);
}

static bool helper_check_compiled(const Subject *subject, const char *role, ExitStatus status,
                                  GError **error) {
    return subject->source.compiler_messages == NULL ||
           failure(error, status, "%s %s does not compile:\n%s", role, subject->name,
                   subject->source.compiler_messages);
}

bool errand_start(Errand *errand, Folder *folder, const char *role, const char *name,
                  GError **error) {
    errand->role = role;
    errand->input = "/dev/null";
    errand->arguments = new_words();
    errand->readable = new_words();
    errand->checksum = g_checksum_new(G_CHECKSUM_SHA256);
    errand->program = folder_helper(folder, name, error);
    if (errand->program == NULL) {
        return false;
    }
    g_checksum_update(errand->checksum, (const guchar *)errand->program->key, -1);
    return helper_check_compiled(errand->program->subject, role, EXIT_USAGE, error);
}

static void add_to_checksum(Errand *errand, const char *word) {
    g_checksum_update(errand->checksum, (const guchar *)word, (gssize)strlen(word) + 1);
}

void errand_add_words(Errand *errand, char *const *words) {
    for (; *words != NULL; words++) {
        add_to_checksum(errand, *words);
        add_word(errand->arguments, *words);
    }
}

bool errand_prepare(Errand *errand, Folder *folder, const char *role, char *const *command,
                    GError **error) {
    if (!errand_start(errand, folder, role, command[0], error)) {
        return false;
    }
    for (char *const *word = command + 1; *word != NULL; word++) {
        add_to_checksum(errand, *word);
        /* A plain word or number stays one, even if a file has that name. */
        g_autofree char *file = strpbrk(*word, "./") != NULL ? folder_file(folder, *word) : NULL;
        if (file == NULL) {
            add_word(errand->arguments, *word);
        } else if (file_checksum(file, errand->checksum, error)) {
            errand_add_file(errand, file);
        } else {
            return false;
        }
    }
    return true;
}

RunnerSpec judged_run(const Subject *subject, double cpu_seconds) {
    RunnerSpec spec = {.subject = subject,
                       .mode = RUN_AS_PROCESS,
                       .limits = subject_limits_of(subject, cpu_seconds)};
    spec.limits.seconds = 1 + 2 * cpu_seconds;
    return spec;
}

double folder_patience(const Folder *folder) {
    return fmax(folder->task.package != NULL ? PACKAGE_PATIENCE : USUAL_PATIENCE,
                3 * folder->task.limits.seconds);
}

bool errand_run(Errand *errand, const Folder *folder, GError **error) {
    const Subject *subject = errand->program->subject;
    const double seconds = errand->is_only_a_try ? USUAL_PATIENCE : folder_patience(folder);
    RunnerSpec spec = {.subject = subject,
                       .mode = RUN_AS_PROCESS,
                       .limits = subject_limits_by_wall(subject, seconds),
                       .arguments = (const char *const *)errand->arguments->pdata,
                       .readable = (const char *const *)errand->readable->pdata,
                       .kept_folder = errand->kept_folder};
    return runner_run(&errand->runner, spec, errand->input, error);
}

void errand_clear(Errand *errand) {
    runner_clear(&errand->runner);
    g_clear_pointer(&errand->arguments, g_ptr_array_unref);
    g_clear_pointer(&errand->readable, g_ptr_array_unref);
    g_clear_pointer(&errand->checksum, g_checksum_free);
}

bool blame_helper(const Runner *runner, const char *role, const char *what, const char *input,
                  ExitStatus status, GError **error) {
    const Subject *subject = runner->spec.subject;
    if (!helper_check_compiled(subject, role, status, error)) {
        return false;
    }
    Outcome outcome = runner->outcome;
    g_autofree char *refusal = NULL;
    if (outcome.kind == OUTCOME_CRASH && !refusal_find(runner->spec, input, &refusal, error)) {
        return false;
    }
    outcome_add_refusal(&outcome, refusal);
    const GString *messages = runner->child->last_messages;
    const char *end =
        messages != NULL ? messages->str + messages->len - MIN(messages->len, SHOWN_MESSAGES) : "";
    g_autofree char *said = g_strstrip(format_printable(end, true));
    return failure(error, status, "%s %s %s on %s: %s%s%s", role, subject->name,
                   outcome.kind == OUTCOME_TOO_SLOW ? "did not finish" : "failed", what,
                   outcome.detail, *said != '\0' ? ". It said:\n" : "", said);
}
