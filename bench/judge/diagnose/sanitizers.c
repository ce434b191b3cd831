#include "bench/judge/diagnose/sanitizers.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/compile/toolchain.h"
#include "bench/core/subject/source_subject.h"
#include "bench/core/subject/user_code.h"
#include "bench/core/task/cached_output.h"
#include "bench/core/task/verdict.h"

/* A sanitized run is cut off after a number of basic blocks, and USUAL_BLOCKS take about half a
 * second. STOP_SECONDS is for loops inside libraries and for empty loops, whose blocks are not
 * counted. */
enum { USUAL_BLOCKS = 100000000, PATIENT_BLOCKS = 20 * USUAL_BLOCKS, STOP_SECONDS = 20 };

/* A subject that has timed out already may well be in such a loop, and would use up any limit. */
enum { TIMED_OUT_STOP_SECONDS = 2 };

enum { SPREAD_TESTS = 8 };

/* A search's result in the cache, as a GVariant: the finding's place, code and words, whether it is
 * a fault, the index of its test, `finished` and `depends_on_build`. */
#define RESULT_TYPE "(ayayaybuub)"
#define RESULT_FORMAT "(^ay^ay^aybuub)"

bool sanitizers_take(const Subject *subject) {
    return subject->source != NULL && subject->language->recipe != NULL;
}

/* Compiles the subject with the sanitizers. `*sanitized` stays NULL if it is no C or C++ source, or
 * if it cannot be compiled with them. In the second case `*trouble` becomes a new string that says
 * why. */
static bool build(const Subject *subject, bool is_patient, Subject **sanitized, char **trouble,
                  GError **error) {
    if (!sanitizers_take(subject)) {
        return true;
    }
    g_autoptr(Subject) built = subject_reopen(subject, subject->language, PURPOSE_SANITIZE, error);
    if (built == NULL) {
        return false;
    }
    if (built->compiler_messages != NULL) {
        *trouble = first_error(built->compiler_messages);
        return true;
    }
    g_autofree char *blocks = g_strdup_printf("%d", is_patient ? PATIENT_BLOCKS : USUAL_BLOCKS);
    built->environment = g_environ_setenv(built->environment, "GRIDLAB_BLOCKS", blocks, TRUE);
    *sanitized = g_steal_pointer(&built);
    return true;
}

/* data/runners/block_counter.c prints these words before it ends the program. */
static bool was_cut_off(const Trial *trial) {
    return trial_timed_out(trial) || strstr(trial->messages, "gridlab-blocks-spent") != NULL;
}

/* A crash that names a sanitizer, but no frame of any stack, is the sanitizer's own failure to
 * start. Returns its words as a new string, or NULL. */
static char *find_trouble(const Trial *trial) {
    const bool is_theirs = trial->outcome.kind == OUTCOME_CRASH &&
                           strstr(trial->messages, SANITIZER_FRAME) == NULL &&
                           pattern_found("Sanitizer|ASan|lib(a|ub)san", trial->messages);
    return is_theirs ? first_error(trial->messages) : NULL;
}

/* The run gets PATIENT_BLOCKS to reach the fault, unless the subject has timed out. Such a subject
 * would only use them all up. */
bool sanitizers_explain(const Task *task, const Subject *subject, const Trial *failure,
                        SanitizerFinding *finding, char **trouble, GError **error) {
    g_autoptr(Subject) sanitized = NULL;
    if (!build(subject, !trial_timed_out(failure), &sanitized, trouble, error)) {
        return false;
    }
    if (sanitized == NULL) {
        return true;
    }
    g_auto(Trial) trial = {0};
    if (!trial_run(task, sanitized, failure->test,
                   trial_timed_out(failure) ? TIMED_OUT_STOP_SECONDS : STOP_SECONDS, &trial,
                   error)) {
        return false;
    }
    *trouble = find_trouble(&trial);
    *finding = sanitizer_report_read(sanitized, trial.messages);
    return true;
}

/* Reads the sanitizers' report on a subject whose plain build is right. What is otherwise only a
 * warning, such as an overflow, is a fault once it has spoilt the answer of the sanitized build. */
static SanitizerFinding read_finding(const Subject *sanitized, const Trial *trial) {
    SanitizerFinding finding = sanitizer_report_read(sanitized, trial->messages);
    const bool failed =
        trial->outcome.kind == OUTCOME_WRONG || trial->outcome.kind == OUTCOME_CRASH;
    if (failed && !was_cut_off(trial) && source_line_known(&finding.line)) {
        finding.is_fault = true;
    }
    return finding;
}

bool sanitizers_try(const Task *task, const Subject *sanitized, const Test *test,
                    SanitizerFinding *finding, GError **error) {
    g_auto(Trial) trial = {0};
    if (!trial_run(task, sanitized, test, STOP_SECONDS, &trial, error)) {
        return false;
    }
    *finding = read_finding(sanitized, &trial);
    return true;
}

SanitizerPlan sanitizer_plan_spread(const GPtrArray *tests) {
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)tests, NULL, NULL);
    tests_sort_by_size(sorted);
    const guint count = MIN(sorted->len, SPREAD_TESTS);
    GPtrArray *chosen = tests_new();
    for (guint i = 0; i < count; i++) {
        const guint index = i * (sorted->len - 1) / MAX(count - 1, 1);
        g_ptr_array_add(chosen, test_ref(tests_at(sorted, index)));
    }
    return (SanitizerPlan){.tests = chosen, .run = batch_run_once};
}

bool sanitizer_search_build(SanitizerSearch *search, GError **error) {
    return search->sanitized != NULL || build(search->subject, search->plan.is_patient,
                                              &search->sanitized, &search->trouble, error);
}

typedef struct {
    SanitizerSearch *search;
    guint seen; /* the trials so far, which come in the order of the plan's tests */
} Watching;

static bool watch(void *context, const Trial *trial) {
    Watching *watching = context;
    SanitizerSearch *search = watching->search;
    const Test *planned = tests_at(search->plan.tests, watching->seen++);
    search->trouble = find_trouble(trial);
    if (search->trouble != NULL) {
        return false;
    }
    const SanitizerFinding finding = read_finding(search->sanitized, trial);
    const bool is_first_warning =
        search->found_on == NULL && source_line_known(&finding.line) && !finding.may_be_allowed;
    if (finding.is_fault || is_first_warning) {
        search->finding = finding;
        search->found_on = planned;
        g_clear_pointer(&search->shown_by, test_unref);
        search->shown_by = test_ref(trial->test);
    }
    if (trial_ended_by_itself(trial) && !was_cut_off(trial)) {
        search->finished++;
    }
    search->depends_on_build |= !finding.is_fault && trial->outcome.kind == OUTCOME_WRONG;
    return !finding.is_fault && !trial_timed_out(trial) &&
           !(search->plan.ends_when_cut_off && was_cut_off(trial));
}

static bool run_plan(SanitizerSearch *search, GError **error) {
    if (!sanitizer_search_build(search, error)) {
        return false;
    }
    g_auto(Batch) batch = {.task = search->task,
                           .subject = search->sanitized,
                           .tests = search->plan.tests,
                           .limit.stop_seconds = search->has_timed_out && !search->plan.is_patient
                                                     ? TIMED_OUT_STOP_SECONDS
                                                     : STOP_SECONDS,
                           .run = search->plan.run,
                           .watch = watch,
                           .context = &(Watching){.search = search}};
    return search->sanitized == NULL || batch_run(&batch, "under the sanitizers", error);
}

/* A result can be cached only if the subject and every input have a fingerprint. */
static bool can_be_cached(const SanitizerSearch *search) {
    for (guint i = 0; i < search->plan.tests->len; i++) {
        const Input *input = tests_at(search->plan.tests, i)->input;
        if (input == NULL || input->hash == NULL) {
            return false;
        }
    }
    return search->subject->fingerprint != NULL;
}

/* All that the result depends on, or NULL after a failure. The subject's name counts because the
 * finding's place is given by it. The answers and the checker count because a wrong output turns a
 * warning into a fault. */
static char *make_key(const SanitizerSearch *search, GError **error) {
    const Subject *subject = search->subject;
    g_autoptr(GString) key = g_string_new(NULL);
    g_string_printf(key, "sanitizer search %s %s %d %d %u", subject->name, subject->fingerprint,
                    search->plan.is_patient, search->has_timed_out, subject->limits.megabytes);
    for (guint i = 0; i < search->plan.tests->len; i++) {
        const Test *test = tests_at(search->plan.tests, i);
        if (!task_append_judging_key(search->task, test->input, &test->answer, key, error)) {
            return NULL;
        }
    }
    return g_strdup(key->str);
}

/* An OutputMaker. Trouble is not kept, since it is the machine's and may be mended. */
static GString *run_for_cache(void *context, const char *beside G_GNUC_UNUSED, GError **error) {
    SanitizerSearch *search = context;
    if (!run_plan(search, error) || search->trouble != NULL) {
        return NULL;
    }
    guint index = G_MAXUINT;
    g_ptr_array_find(search->plan.tests, search->found_on, &index);
    const SourceLine *line = &search->finding.line;
    g_autoptr(GVariant) result = g_variant_ref_sink(
        g_variant_new(RESULT_FORMAT, line->where, line->code, line->what, search->finding.is_fault,
                      index, search->finished, search->depends_on_build));
    return g_string_new_len(g_variant_get_data(result), (gssize)g_variant_get_size(result));
}

static bool read_from_cache(SanitizerSearch *search, const char *path, GError **error) {
    g_autoptr(GBytes) bytes = file_map(path, error);
    if (bytes == NULL) {
        return false;
    }
    g_autoptr(GVariant) result =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(RESULT_TYPE), bytes, FALSE));
    g_autofree char *where = NULL;
    g_autofree char *code = NULL;
    g_autofree char *what = NULL;
    gboolean is_fault = FALSE;
    gboolean depends_on_build = FALSE;
    guint index = 0;
    g_variant_get(result, RESULT_FORMAT, &where, &code, &what, &is_fault, &index, &search->finished,
                  &depends_on_build);
    search->depends_on_build = depends_on_build != FALSE;
    if (index < search->plan.tests->len) {
        SourceLine *line = &search->finding.line;
        g_strlcpy(line->where, where, sizeof line->where);
        g_strlcpy(line->code, code, sizeof line->code);
        g_strlcpy(line->what, what, sizeof line->what);
        search->finding.is_fault = is_fault != FALSE;
        search->found_on = tests_at(search->plan.tests, index);
        search->shown_by = test_ref(search->found_on);
    }
    return true;
}

bool sanitizer_search_run(SanitizerSearch *search, GError **error) {
    if (!sanitizers_take(search->subject)) {
        return true;
    }
    if (!can_be_cached(search)) {
        return run_plan(search, error);
    }
    g_autofree char *key = make_key(search, error);
    if (key == NULL) {
        return false;
    }
    GError *cause = NULL;
    g_autofree char *path = cached_output(key, run_for_cache, search, &(double){0}, &cause);
    if (cause != NULL) {
        g_propagate_error(error, cause);
        return false;
    }
    const bool has_just_run = search->sanitized != NULL;
    return path == NULL || has_just_run || read_from_cache(search, path, error);
}

void sanitizer_search_clear(SanitizerSearch *search) {
    g_clear_pointer(&search->plan.tests, g_ptr_array_unref);
    g_clear_pointer(&search->shown_by, test_unref);
    g_clear_pointer(&search->sanitized, subject_unref);
    g_clear_pointer(&search->trouble, g_free);
}
