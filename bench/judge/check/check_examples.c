#include "bench/judge/check/check_examples.h"

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/subject/refusal.h"
#include "bench/core/subject/runner.h"
#include "bench/core/task/verdict.h"
#include "bench/judge/check/excerpt.h"
#include "bench/judge/diagnose/example_shrink.h"

/* One subject on one example. */
typedef struct {
    const Examples *examples;
    const Subject *subject;
    Runner runner; /* its outcome has the verdict */
} Attempt;

static RunnerSpec spec_of(const Attempt *attempt) {
    return runner_spec_as_judged(attempt->subject, attempt->examples->seconds);
}

static bool attempt_example(Attempt *attempt, const Example *example, GError **error) {
    Runner *runner = &attempt->runner;
    if (!runner_run(runner, spec_of(attempt), example->input->path, error)) {
        return false;
    }
    /* The guard looks only now and then. */
    const double taken_ns = (double)report_time_ns(&runner->child->report);
    if (outcome_ok(&runner->outcome) && taken_ns > attempt->examples->seconds * 1e9) {
        runner->outcome =
            outcome_new(OUTCOME_TOO_SLOW, "took %s of CPU time", format_time(taken_ns).text);
    }
    const Submission submission = {example->input, &example->answer, attempt->subject,
                                   runner_output(runner, 0)};
    return task_judge(attempt->examples->task, submission, &runner->outcome, NULL, error);
}

/* What is kept of a failure, since its output may be large. */
typedef struct {
    Attempt *attempt;
    Outcome outcome;
    GString *details;
} FoundFault;

static void record_fault(FoundFault *fault, const Example *example) {
    const Runner *runner = &fault->attempt->runner;
    fault->outcome = runner->outcome;
    g_string_truncate(fault->details, 0);
    g_autoptr(GBytes) input = file_map(example->input->path, NULL);
    const GString *output = runner_output(runner, 0);
    g_autoptr(GBytes) actual = g_bytes_new_static(output->str, output->len);
    excerpt_append_bytes("input", input, fault->details);
    if (runner->outcome.kind == OUTCOME_WRONG) {
        excerpt_append_bytes("expected output", example->answer.bytes, fault->details);
        excerpt_append_bytes("actual output", actual, fault->details);
    }
    excerpt_append_messages(fault->attempt->subject, runner->child->last_messages->str,
                            fault->details);
}

static bool fails_alike(void *context, const Example *candidate, GError **error) {
    FoundFault *fault = context;
    if (!attempt_example(fault->attempt, candidate, error) ||
        fault->attempt->runner.outcome.kind != fault->outcome.kind) {
        return false;
    }
    record_fault(fault, candidate);
    return true;
}

static char *describe_fault(const Attempt *attempt, const Outcome *outcome,
                            const Example *example) {
    if (outcome->kind == OUTCOME_DISPUTED) {
        return g_strdup(outcome->detail); /* which names the input */
    }
    g_autofree char *name = format_printable(example->input->name, false);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s, on %s", outcome->detail, name);
    if (outcome->kind == OUTCOME_TOO_SLOW) {
        g_string_append_printf(text, "; the limit is %s",
                               format_time(attempt->examples->seconds * 1e9).text);
    } else if (outcome->kind == OUTCOME_OUT_OF_MEMORY) {
        g_string_append_printf(text, "; the limit is %s",
                               format_bytes((double)spec_of(attempt).limits.memory_bytes).text);
    }
    return g_string_free(text, FALSE);
}

/* Only a wrong answer and a crash are quick enough to try again and again. */
static bool report_fault(FoundFault *fault, const Example *example, Judgement *judgement,
                         GError **error) {
    const Attempt *attempt = fault->attempt;
    const OutcomeKind kind = fault->outcome.kind;
    const bool flooded = attempt->runner.child->report.ending == ENDING_TOO_MUCH_OUTPUT;
    g_autoptr(Example) smaller = NULL;
    g_autofree char *refusal = NULL;
    if ((kind == OUTCOME_WRONG || kind == OUTCOME_CRASH) && !flooded) {
        if (!refusal_find(spec_of(attempt), example->input->path, &refusal, error) ||
            !examples_shrink(attempt->examples, example, fails_alike, fault, &smaller, error)) {
            return false;
        }
    }
    example = smaller != NULL ? smaller : example;
    g_autofree char *what = describe_fault(attempt, &fault->outcome, example);
    judgement->outcome = fault->outcome;
    judgement->cause = g_strjoin("; ", what, refusal, NULL);
    judgement->report =
        g_strdup_printf("%s: %s\n%s", outcome_name(kind), judgement->cause, fault->details->str);
    judgement->failing_input = file_map(example->input->path, error);
    return judgement->failing_input != NULL;
}

static void report_pass(const Attempt *attempt, const Example *slowest, Judgement *judgement) {
    const guint count = attempt->examples->all->len;
    g_autofree char *name = format_printable(slowest->input->name, false);
    judgement->cause = g_strdup("");
    judgement->report = g_strdup_printf(
        "passed: %s\n  slowest time  %9s  (limit %s), on %s\n  peak memory   %9s  (limit "
        "%s)\n",
        counted(count, "input").text, format_time((double)judgement->slowest_ns).text,
        format_time(attempt->examples->seconds * 1e9).text, name,
        format_bytes((double)judgement->peak_bytes).text,
        format_bytes((double)spec_of(attempt).limits.memory_bytes).text);
}

/* A dispute blames nobody, so the search goes on for a fault that is the subject's own. */
static bool try_all(Attempt *attempt, Judgement *judgement, GError **error) {
    g_autoptr(GString) details = g_string_new(NULL);
    FoundFault fault = {.attempt = attempt, .details = details};
    const Example *failing = NULL;
    const Example *slowest = example_at(attempt->examples, 0);
    for (guint i = 0; i < attempt->examples->all->len; i++) {
        const Example *example = example_at(attempt->examples, i);
        if (!attempt_example(attempt, example, error)) {
            return false;
        }
        const OutcomeKind kind = attempt->runner.outcome.kind;
        const GuardReport *report = &attempt->runner.child->report;
        if (kind == OUTCOME_OK) {
            if (report_time_ns(report) > judgement->slowest_ns) {
                slowest = example;
                judgement->slowest_ns = report_time_ns(report);
            }
            judgement->peak_bytes = MAX(judgement->peak_bytes, report->peak_bytes);
        } else if (kind != OUTCOME_DISPUTED || failing == NULL) {
            failing = example;
            record_fault(&fault, example);
        }
        if (kind != OUTCOME_OK && kind != OUTCOME_DISPUTED) {
            break;
        }
    }
    if (failing != NULL) {
        return report_fault(&fault, failing, judgement, error);
    }
    report_pass(attempt, slowest, judgement);
    return true;
}

bool check_examples(const Examples *examples, const Subject *subject, Judgement *judgement,
                    GError **error) {
    Attempt attempt = {.examples = examples, .subject = subject};
    const bool checked = try_all(&attempt, judgement, error);
    runner_clear(&attempt.runner);
    return checked;
}
