#include "bench/core/task/helper_run.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/subject/refusal.h"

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

void helper_run_add_file(HelperRun *helper, const char *path) {
    add_word(helper->arguments, path);
    add_word(helper->readable, path);
}

static bool helper_check_compiled(const Subject *subject, const char *role, GError **error) {
    return subject->compiler_messages == NULL ||
           failure(error, EXIT_USAGE, "%s %s does not compile:\n%s", role, subject->name,
                   subject->compiler_messages);
}

bool helper_run_start(HelperRun *helper, Folder *folder, const char *role, const char *name,
                      GError **error) {
    helper->role = role;
    helper->input = "/dev/null";
    helper->seconds = folder_patience(folder);
    helper->arguments = new_words();
    helper->readable = new_words();
    helper->checksum = g_checksum_new(G_CHECKSUM_SHA256);
    helper->program = folder_helper(folder, name, error);
    if (helper->program == NULL) {
        return false;
    }
    g_checksum_update(helper->checksum, (const guchar *)helper->program->key, -1);
    return helper_check_compiled(helper->program->subject, role, error);
}

static void add_to_checksum(HelperRun *helper, const char *word) {
    g_checksum_update(helper->checksum, (const guchar *)word, (gssize)strlen(word) + 1);
}

void helper_run_add_words(HelperRun *helper, char *const *words) {
    for (; *words != NULL; words++) {
        add_to_checksum(helper, *words);
        add_word(helper->arguments, *words);
    }
}

bool helper_run_prepare(HelperRun *helper, Folder *folder, const char *role, char *const *command,
                        GError **error) {
    if (!helper_run_start(helper, folder, role, command[0], error)) {
        return false;
    }
    for (char *const *word = command + 1; *word != NULL; word++) {
        add_to_checksum(helper, *word);
        /* A plain word or number stays one, even if a file has that name. */
        g_autofree char *file = strpbrk(*word, "./") != NULL ? folder_file(folder, *word) : NULL;
        if (file == NULL) {
            add_word(helper->arguments, *word);
        } else if (file_checksum(file, helper->checksum, error)) {
            helper_run_add_file(helper, file);
        } else {
            return false;
        }
    }
    return true;
}

bool helper_run_run(HelperRun *helper, GError **error) {
    const Subject *subject = helper->program->subject;
    RunnerSpec spec = {.subject = subject,
                       .mode = RUN_AS_PROCESS,
                       .limits = subject_limits_by_wall(subject, helper->seconds),
                       .arguments = (const char *const *)helper->arguments->pdata,
                       .readable = (const char *const *)helper->readable->pdata,
                       .kept_folder = helper->kept_folder};
    return runner_run(&helper->runner, spec, helper->input, error);
}

bool helper_run_blame(const HelperRun *helper, const Input *input, GError **error) {
    return blame_helper(&helper->runner, helper->role, input->name, helper->input, error);
}

const char *helper_run_key(const HelperRun *helper) {
    return g_checksum_get_string(helper->checksum);
}

void helper_run_clear(HelperRun *helper) {
    runner_clear(&helper->runner);
    g_clear_pointer(&helper->arguments, g_ptr_array_unref);
    g_clear_pointer(&helper->readable, g_ptr_array_unref);
    g_clear_pointer(&helper->checksum, g_checksum_free);
}

bool blame_helper(const Runner *runner, const char *role, const char *what, const char *input,
                  GError **error) {
    const Subject *subject = runner->spec.subject;
    if (!helper_check_compiled(subject, role, error)) {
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
    return failure(error, EXIT_USAGE, "%s %s %s on %s: %s%s%s", role, subject->name,
                   outcome.kind == OUTCOME_TOO_SLOW ? "did not finish" : "failed", what,
                   outcome.detail, *said != '\0' ? ". It said:\n" : "", said);
}
