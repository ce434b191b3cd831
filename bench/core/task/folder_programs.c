#include "bench/core/task/folder_programs.h"

#include "bench/core/base/paths.h"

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
    Subject *subject = folder->kind->open_subject(folder, given, variant, opening, error);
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
    Subject *subject = folder_open_subject(folder, name, opening, error);
    return subject != NULL ? new_program(subject) : NULL;
}

/* Python and Perl otherwise put the items of a set or a hash in a new order at each run, so that a
 * generator would make another input of the same seed. */
static void fix_hash_seeds(Subject *subject) {
    subject->environment = g_environ_setenv(subject->environment, "PYTHONHASHSEED", "0", TRUE);
    subject->environment = g_environ_setenv(subject->environment, "PERL_HASH_SEED", "0", TRUE);
}

/* It is never timed. What is opened for counting is compiled in one layout, and kept. */
static Program *open_helper(const Folder *folder, const char *word, GError **error) {
    Opening opening = {
        .limits = folder->task.limits, .purpose = PURPOSE_COUNT, .wanted = WANTED_PROGRAM};
    opening.limits.megabytes = MAX(opening.limits.megabytes, USUAL_MEGABYTES);
    opening.limits.output_bytes = MAX(opening.limits.output_bytes, USUAL_OUTPUT_BYTES);
    Subject *subject = folder->kind->open_helper(folder, word, opening, error);
    if (subject == NULL) {
        return NULL;
    }
    fix_hash_seeds(subject);
    return new_program(subject);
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
