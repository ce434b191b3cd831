#include "bench/judge/check/judging.h"

#include <math.h>

#include "bench/core/subject/rebuild.h"
#include "bench/judge/check/judgement_text.h"
#include "bench/judge/check/kind.h"

/* Stands for the number of random inputs until an option or the kind of task sets it. */
enum { OPEN_CASES = INT32_MAX };

Judging judging_new(Opening opening) {
    return (Judging){.opening = opening, .cases = OPEN_CASES, .seed = 1};
}

/* The first of these kinds that takes a task judges it. The last one takes every task. */
static const JudgeKind *const kinds[] = {&builtin_judge, &folder_judge};

static const JudgeKind *kind_for(const Task *task) {
    size_t index = 0;
    while (index + 1 < COUNT_OF(kinds) && !kinds[index]->takes(task)) {
        index++;
    }
    return kinds[index];
}

void judging_set_task(Judging *judging, const Task *task) {
    judging->task = task;
    judging->kind = kind_for(task);
    if (judging->cases == OPEN_CASES) {
        judging->cases = judging->kind->usual_cases;
    }
    if (judging->settings.time_factor == 0) {
        judging->settings.time_factor = judging->kind->usual_time_factor;
    }
}

bool judging_prepare(Judging *judging, GError **error) {
    return judging->kind->make_tests(judging, error);
}

const Test *judging_first_dispute(const Judging *judging) {
    for (guint i = 0; i < judging->tests->len; i++) {
        if (tests_at(judging->tests, i)->answer.dispute != NULL) {
            return tests_at(judging->tests, i);
        }
    }
    return NULL;
}

void judging_clear(Judging *judging) {
    g_clear_pointer(&judging->tests, g_ptr_array_unref);
    g_clear_pointer(&judging->suite, suite_free);
}

static bool judge(const Judging *judging, Subject *subject, Judgement *judgement, GError **error) {
    g_auto(SubjectCheck)
        check = {.judging = judging, .subject = subject, .failure.outcome = subject->unfit};
    if (outcome_ok(&subject->unfit) && !check_subject(&check, error)) {
        return false;
    }
    *judgement =
        (Judgement){.subject = subject_ref(subject),
                    .outcome = check.failure.outcome,
                    .cause = verdict_cause(&check),
                    .report = verdict_report(&check),
                    .failing = check.failure.test != NULL ? test_ref(check.failure.test) : NULL,
                    .slowest_ns = (uint64_t)round(check.slowest_seconds * 1e9),
                    .peak_bytes = check.peak_bytes};
    return true;
}

/* Replaces a judgement that passed with that of another build, if that build fails. */
static bool judge_build(const Judging *judging, const ListedCompiler *listed, Judgement *judgement,
                        GError **error) {
    const Rebuild rebuild = {.subject = judgement->subject, .compiler = listed->line};
    g_autofree char *key = rebuild_key(rebuild);
    if (key == NULL) {
        return true;
    }
    g_autoptr(Subject) subject = rebuild_make(rebuild, error);
    Judgement found = {0};
    if (subject == NULL || !judge(judging, subject, &found, error)) {
        return false;
    }
    if (judgement_passed(&found)) {
        judgement_clear(&found);
        return true;
    }
    g_autofree char *cause = found.cause;
    g_autofree char *report = found.report;
    found.cause = g_strdup_printf("with %s: %s", listed->as_written, cause);
    found.report = g_strdup_printf("%sThis is the build with %s. The first build passed.\n", report,
                                   listed->as_written);
    judgement_clear(judgement);
    *judgement = found;
    return true;
}

/* The installed compilers that the suite's workloads sweep, each once. */
static GPtrArray *list_compilers(const Suite *suite) {
    GPtrArray *compilers = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint w = 0; suite != NULL && w < suite->workloads->len; w++) {
        const GArray *swept = suite_workload(suite, w)->compilers;
        for (guint i = 0; swept != NULL && i < swept->len; i++) {
            ListedCompiler *listed = &g_array_index(swept, ListedCompiler, i);
            if (listed->is_installed && g_hash_table_add(seen, (gpointer)listed->line.words)) {
                g_ptr_array_add(compilers, listed);
            }
        }
    }
    return compilers;
}

bool judging_check(const Judging *judging, const char *given, Judgement *judgement,
                   GError **error) {
    g_autoptr(Subject) subject = task_open_subject(judging->task, given, judging->opening, error);
    if (subject == NULL) {
        return false;
    }
    if (!subject_is_user_code(subject)) {
        subject->language = language_named("c"); /* gridlab's own variants get the limits of C */
        return judge(judging, subject, judgement, error);
    }
    g_autoptr(GPtrArray) compilers = list_compilers(judging->suite);
    bool ran = judge(judging, subject, judgement, error);
    for (guint i = 0; ran && judgement_passed(judgement) && i < compilers->len; i++) {
        ran = judge_build(judging, g_ptr_array_index(compilers, i), judgement, error);
    }
    return ran;
}

void judgement_clear(Judgement *judgement) {
    g_clear_pointer(&judgement->subject, subject_unref);
    g_clear_pointer(&judgement->cause, g_free);
    g_clear_pointer(&judgement->report, g_free);
    g_clear_pointer(&judgement->failing, test_unref);
}
