#include "bench/core/subject/harness_fault.h"

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/subject/runner.h"
#include "bench/core/subject/source_subject.h"
#include "bench/core/subject/user_code.h"

/* How much more time and memory a sanitized program gets. */
enum { SANITIZED_FACTOR = 4 };

/* Whether a frame's path is one of the user's sources. The sanitizers' own sources have relative
 * paths, and a stripped library has no path. */
static bool is_users_file(const char *path) {
    g_autofree char *runners = paths_data("runners");
    return g_path_is_absolute(path) && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           !file_is_within(path, runners) && !file_is_within(path, "/usr/include") &&
           !file_is_within(path, "/usr/lib");
}

/* Returns the first line of the harness that the sanitizers' reports name. It is 0 if no frame is
 * in the harness, or if any is in the variant. Files are matched by name, since the compiler may
 * have been given a copy in UTF-8. */
static guint find_harness_line(const char *harness_name, const char *messages) {
    g_auto(GStrv) lines = g_strsplit(messages, "\n", -1);
    guint found = 0;
    for (char **line = lines; *line != NULL; line++) {
        if (!g_str_has_prefix(*line, SANITIZER_FRAME)) {
            continue;
        }
        char *path = NULL;
        const guint number = (guint)g_ascii_strtoull(*line + strlen(SANITIZER_FRAME), &path, 10);
        if (!is_users_file(g_strchug(path))) {
            continue;
        }
        g_autofree char *name = g_path_get_basename(path);
        if (strcmp(name, harness_name) != 0) {
            return 0;
        }
        if (found == 0) {
            found = number;
        }
    }
    return found;
}

static bool run_sanitized(const Subject *subject, const Subject *sanitized,
                          const char *const *paths, guint count, GError **error) {
    g_autofree char *name = g_path_get_basename(subject->source->harness);
    RunnerSpec spec = {
        .subject = sanitized,
        .mode = RUN_AS_PROCESS,
        .limits = subject_limits_of(sanitized, SANITIZED_FACTOR * subject->limits.seconds)};
    spec.limits.memory_bytes *= SANITIZED_FACTOR;
    for (guint i = 0; i < count; i++) {
        g_auto(Runner) runner = {0};
        if (!runner_run(&runner, spec, paths[i], error)) {
            return false;
        }
        const char *messages = runner.child->last_messages->str;
        if (outcome_ok(&runner.outcome) && strstr(messages, "AddressSanitizer") == NULL) {
            continue;
        }
        /* Where the start of the reports is lost, it may have named the variant. */
        const bool is_whole = runner.child->message_bytes == runner.child->last_messages->len;
        const guint line = is_whole ? find_harness_line(name, messages) : 0;
        if (line == 0) {
            return true;
        }
        g_autofree char *code = file_line(subject->source->harness, line);
        return failure(error, EXIT_USAGE,
                       "the harness crashed in its own code, while it ran %s:\n%s:%u: %s",
                       subject->name, name, line, code != NULL ? g_strstrip(code) : "");
    }
    return true;
}

/* The check needs a build with the sanitizers. One crash that is the variant's own already fails
 * it, so its later crashes are not examined. */
bool harness_fault_check(const Subject *subject, const char *const *paths, guint count,
                         GError **error) {
    SourcePart *source = subject->source;
    if (source == NULL || source->harness == NULL || g_atomic_int_get(&source->owns_its_crashes)) {
        return true;
    }
    g_autoptr(Subject) sanitized =
        subject_reopen(subject, subject->language, PURPOSE_SANITIZE, error);
    if (sanitized == NULL) {
        return false;
    }
    if (outcome_ok(&sanitized->unfit) && !run_sanitized(subject, sanitized, paths, count, error)) {
        return false;
    }
    g_atomic_int_set(&source->owns_its_crashes, TRUE);
    return true;
}
