#include "bench/core/subject/refusal.h"

#include "bench/core/base/format.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/libexec/refusals.h"
#include "bench/core/process/shortage.h"

/* Watching makes each system call slow, and most refusals come at the start. */
static const double LONGEST_SECONDS = 2;

/* Runtimes try these paths when they start, and carry on if they are refused. So a refusal there
 * explains no failure. */
static bool is_probe(const char *path) {
    return pattern_found("^/(proc|sys|run|var|dev/(tty|pts))\\b|/hsperfdata_|/__pycache__|"
                         "/(package\\.json|pyvenv\\.cfg)$|^/(tmp/?)?$",
                         path);
}

/* Describes a file that the subject was refused, or one that it missed and would have found in the
 * working folder or beside its source. NULL for any other line. */
static char *describe_file(const Subject *subject, const char *line) {
    if (g_str_has_prefix(line, REFUSED_FILE) && !is_probe(line + strlen(REFUSED_FILE))) {
        return g_strconcat("access to ", line + strlen(REFUSED_FILE), NULL);
    }
    if (!g_str_has_prefix(line, MISSED_FILE)) {
        return NULL;
    }
    const char *name = line + strlen(MISSED_FILE);
    g_autofree char *folder =
        g_path_get_dirname(subject->source != NULL ? subject->source->file : ".");
    g_autofree char *beside = g_build_filename(folder, name, NULL);
    if (!g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(beside, G_FILE_TEST_EXISTS)) {
        return NULL;
    }
    return g_strdup_printf("%s, since it starts in an empty folder", name);
}

static char *describe(const Subject *subject, const char *line) {
    if (strcmp(line, REFUSED_NETWORK) == 0) {
        return g_strdup("the network");
    }
    if (strcmp(line, REFUSED_PROCESS) == 0) {
        return g_strdup("access to another process");
    }
    if (g_str_has_prefix(line, REFUSED_CALL)) {
        return g_strconcat("the system call ", line + strlen(REFUSED_CALL), NULL);
    }
    return describe_file(subject, line);
}

static bool run_watched(Runner *runner, RunnerSpec spec, const char *path, GError **error) {
    g_autofree char *helper = paths_helper("refusals");
    spec.wrapper = WORDS(helper);
    spec.counts_usage = false;
    return runner_run(runner, spec, path, error);
}

/* A command that runs as typed may change the user's files, so one that has failed is left alone.
 */
static bool may_be_run_again(const Subject *subject) {
    return subject_is_user_code(subject) && !subject_runs_as_typed(subject) &&
           outcome_ok(&subject->unfit);
}

/* A shortage may come at any time, so this run has all of its usual time. */
bool refusal_check_shortage(RunnerSpec spec, const char *path, GError **error) {
    if (!may_be_run_again(spec.subject) || !shortage_is_possible(&spec.limits)) {
        return true;
    }
    g_auto(Runner) runner = {0};
    return run_watched(&runner, spec, path, error) &&
           shortage_check_messages(runner.child->last_messages->str, &spec.limits, error);
}

/* The last refusal is the likeliest cause. */
bool refusal_find(RunnerSpec spec, const char *path, char **refusal, GError **error) {
    if (!refusal_check_shortage(spec, path, error)) {
        return false;
    }
    if (!may_be_run_again(spec.subject) || !sandbox_is_on()) {
        return true;
    }
    spec.limits.seconds = LONGEST_SECONDS;
    spec.limits.cpu_seconds = LONGEST_SECONDS / 2;
    g_auto(Runner) runner = {0};
    if (!run_watched(&runner, spec, path, error)) {
        return false;
    }
    g_auto(GStrv) lines = g_strsplit(runner.child->last_messages->str, "\n", -1);
    for (guint i = g_strv_length(lines); i-- > 0 && *refusal == NULL;) {
        g_autofree char *what = describe(spec.subject, lines[i]);
        if (what != NULL) {
            g_autofree char *printable = format_printable(what, false);
            g_autofree char *shown = format_shortened(printable, 160);
            *refusal = g_strdup_printf("the sandbox refused it %s; " SANDBOX_HINT, shown);
        }
    }
    return true;
}
