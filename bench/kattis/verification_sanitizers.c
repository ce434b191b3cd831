#include "bench/kattis/verification_sanitizers.h"

#include "bench/core/base/files.h"
#include "bench/core/base/sorting.h"
#include "bench/core/subject/runner.h"
#include "bench/core/task/cached_output.h"
#include "bench/judge/diagnose/sanitizer_report.h"
#include "bench/judge/diagnose/sanitizers.h"
#include "bench/kattis/package_task.h"

enum { MOST_TESTS = 8 };

typedef struct {
    const Verification *verification;
    GPtrArray *subjects;
    GPtrArray *inputs;
} Search;

static gint by_bytes(gconstpointer one, gconstpointer other) {
    return smaller_first((*(const Input *const *)one)->bytes,
                         (*(const Input *const *)other)->bytes);
}

/* Evenly from the smallest to the largest. */
static GPtrArray *choose_inputs(const Verification *verification) {
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (guint i = 0; i < verification->tests.valid->len; i++) {
        g_ptr_array_add(all, verification_test(verification, i)->input);
    }
    g_ptr_array_sort(all, by_bytes);
    const guint count = MIN(all->len, MOST_TESTS);
    GPtrArray *chosen = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        g_ptr_array_add(chosen, g_ptr_array_index(all, i * (all->len - 1) / MAX(count - 1, 1)));
    }
    return chosen;
}

typedef struct {
    const Subject *subject;
    const GPtrArray *inputs;
} Trying;

/* The first finding; or an empty text. */
static GString *run_sanitized(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    const Trying *trying = context;
    g_autofree char *trouble = NULL;
    g_autoptr(Subject) sanitized = NULL;
    if (!sanitizers_open(trying->subject, SEARCH_BLOCKS, &sanitized, &trouble, error) ||
        sanitized == NULL) {
        return NULL;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; text->len == 0 && i < trying->inputs->len; i++) {
        const Input *input = g_ptr_array_index(trying->inputs, i);
        const RunnerSpec spec = {.subject = sanitized,
                                 .mode = RUN_AS_PROCESS,
                                 .limits = subject_limits_by_wall(sanitized, SANITIZED_SECONDS)};
        g_auto(Runner) runner = {0};
        if (!runner_run(&runner, spec, input->path, error)) {
            return NULL;
        }
        const SanitizerFinding finding = sanitizer_report_read(sanitized, runner.child->messages);
        if (source_line_known(&finding.line) && !finding.may_be_allowed) {
            g_string_printf(text, "%s, on %s: %s", finding.line.where, input->name,
                            finding.line.what);
        }
    }
    return g_steal_pointer(&text);
}

static bool search_subject(void *context, guint index, GError **error) {
    const Search *search = context;
    const Subject *subject = g_ptr_array_index(search->subjects, index);
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "sanitized %s %s", subject->name, subject->fingerprint);
    for (guint i = 0; i < search->inputs->len; i++) {
        const Input *input = g_ptr_array_index(search->inputs, i);
        g_string_append_printf(key, " %s %s", input->name, input->hash);
    }
    g_autoptr(GError) cause = NULL;
    g_autofree char *path = cached_output(key->str, run_sanitized,
                                          &(Trying){subject, search->inputs}, &(double){0}, &cause);
    if (cause != NULL) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    g_autofree char *finding = path != NULL ? file_line(path, 1) : NULL;
    if (finding != NULL && *finding != '\0') {
        tree_warn(&package_of(search->verification->task)->tree, "undefined behaviour at %s",
                  finding);
    }
    return true;
}

bool verification_warn_of_undefined(const Verification *verification, GError **error) {
    g_autoptr(GPtrArray) subjects = g_ptr_array_new();
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        if (expectation_is_accepted(result->expected) && result->readings->len > 0 &&
            sanitizers_take(result->subject)) {
            g_ptr_array_add(subjects, result->subject);
        }
    }
    g_autoptr(GPtrArray) inputs = choose_inputs(verification);
    return package_stage(subjects->len, search_subject, &(Search){verification, subjects, inputs},
                         "trying the accepted ones under the sanitizers", error);
}
