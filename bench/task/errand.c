#include "bench/task/errand.h"

#include "bench/subject/refusal.h"
#include "bench/support/files.h"
#include "bench/support/format.h"

enum { SHOWN_MESSAGES = 600 };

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
    errand->seconds = folder_patience(folder);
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

bool errand_run(Errand *errand, GError **error) {
    const Subject *subject = errand->program->subject;
    RunnerSpec spec = {.subject = subject,
                       .mode = RUN_AS_PROCESS,
                       .limits = subject_limits_by_wall(subject, errand->seconds),
                       .arguments = (const char *const *)errand->arguments->pdata,
                       .readable = (const char *const *)errand->readable->pdata,
                       .kept_folder = errand->kept_folder};
    return runner_run(&errand->runner, spec, errand->input, error);
}

bool errand_blame(const Errand *errand, const Input *input, GError **error) {
    return blame_helper(&errand->runner, errand->role, input->name, errand->input, EXIT_USAGE,
                        error);
}

const char *errand_key(const Errand *errand) {
    return g_checksum_get_string(errand->checksum);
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
