#include "bench/kattis/verification_text.h"

#include <math.h>

#include "bench/core/base/csv_writer.h"
#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/kattis/limit_range.h"
#include "bench/kattis/package_task.h"

enum { SHOWN_INVALID = 10 };

bool submission_is_as_stated(const Verification *verification, const SubmissionResult *result) {
    return expectation_is_met(result->expected, verification_verdicts(verification, result));
}

/* The index of the first trial with one of those verdicts. If there is none, it is the number of
 * trials. */
static guint first_among(const Verification *verification, const SubmissionResult *result,
                         CaseVerdicts wanted) {
    guint index = 0;
    while (index < result->trials->len &&
           (verification_verdict(verification, submission_trial(result, index)) & wanted) == 0) {
        index++;
    }
    return index;
}

const Trial *verification_first_surprise(const Verification *verification,
                                         const SubmissionResult *result) {
    const guint index = first_among(verification, result, ~result->expected.permitted);
    return index < result->trials->len ? submission_trial(result, index) : NULL;
}

/* The index of the trial that stands for the submission. That is the first with a failure that is
 * not permitted, else the first with a failure that is required, else the first with any failure.
 * If none failed, it is the number of trials. */
static guint deciding_trial(const Verification *verification, const SubmissionResult *result) {
    const CaseVerdicts failures = ~(CaseVerdicts)CASE_ACCEPTED;
    const CaseVerdicts in_order[] = {~result->expected.permitted & failures,
                                     result->expected.required & failures, failures};
    guint index = result->trials->len;
    for (size_t i = 0; index == result->trials->len && i < G_N_ELEMENTS(in_order); i++) {
        index = first_among(verification, result, in_order[i]);
    }
    return index;
}

const char *submission_verdict(const Verification *verification, const SubmissionResult *result) {
    if (result->skip_reason != NULL) {
        return "skipped";
    }
    if (result->trials->len == 0) {
        return case_verdict_name(CASE_NOT_COMPILED);
    }
    const guint index = deciding_trial(verification, result);
    return case_verdict_name(
        index < result->trials->len
            ? verification_verdict(verification, submission_trial(result, index))
            : CASE_ACCEPTED);
}

/* Why it got that verdict, in words that follow its name. A new string. */
static char *cause_of(const Verification *verification, const SubmissionResult *result) {
    if (result->skip_reason != NULL) {
        return g_strdup(result->skip_reason);
    }
    if (result->trials->len == 0) {
        return g_strdup(result->subject->unfit.detail);
    }
    const guint index = deciding_trial(verification, result);
    if (index == result->trials->len) {
        return g_strdup_printf("passes every case, in at most %s",
                               format_time(submission_slowest(result)->seconds * 1e9).text);
    }
    const Trial *trial = submission_trial(result, index);
    const char *name = verification_test(verification, index)->input->name;
    if (verification_verdict(verification, trial) == CASE_TOO_SLOW) {
        return g_strdup_printf("takes %s on %s", cpu_time_text(&trial->time).text, name);
    }
    return g_strdup_printf("%s, on %s", trial->outcome.detail, name);
}

static double peak_bytes(const SubmissionResult *result) {
    double peak = NAN;
    for (guint i = 0; i < result->trials->len; i++) {
        peak = fmax(peak, (double)submission_trial(result, i)->report.peak_bytes);
    }
    return peak;
}

static const char *slowest_case(const Verification *verification, const SubmissionResult *result) {
    return result->trials->len > 0 ? verification_test(verification, result->slowest)->input->name
                                   : "";
}

static bool differs(const Verification *verification, const SubmissionResult *result) {
    return result->skip_reason == NULL && !submission_is_as_stated(verification, result);
}

static void append_csv(const Verification *verification, GString *out) {
    g_string_append(out, VERIFICATION_CSV_HEADER);
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        const CpuTime *slowest = submission_slowest(result);
        g_autofree char *expected = expectation_describe(result->expected);
        g_autofree char *cause = cause_of(verification, result);
        const char *as_stated = differs(verification, result) ? "no" : "yes";
        csv_add_text(out, result->name);
        csv_add_term(out, submission_verdict(verification, result));
        csv_add_term(out, expected);
        const bool counts = result->skip_reason == NULL && expectation_is_stated(result->expected);
        csv_add_term(out, counts ? as_stated : "");
        csv_add_text(out, cause);
        csv_add_number(out, slowest != NULL ? round(slowest->seconds * 1e9) : NAN);
        csv_add_term(out, slowest != NULL && slowest->is_cut_off ? "yes" : "no");
        csv_add_text(out, slowest_case(verification, result));
        csv_add_number(out, round(verification->limit * 1e9));
        csv_add_number(out, peak_bytes(result));
        csv_end_row(out);
    }
}

static void append_table(const Verification *verification, TextStyle style, GString *out) {
    TextTable table = text_table_with_header(
        "lllrrl", WORDS("submission", "expected", "verdict", "slowest", "of the limit", "on"));
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        const CpuTime *slowest = submission_slowest(result);
        g_autofree char *name = format_printable(result->name, false);
        g_autofree char *on = format_printable(slowest_case(verification, result), false);
        g_autofree char *expected = expectation_describe(result->expected);
        text_table_add(&table, "%s", name);
        text_table_add(&table, "%s", expected);
        text_table_add(&table, "%s%s", submission_verdict(verification, result),
                       differs(verification, result) ? " (DIFFERS)" : "");
        text_table_add(&table, "%s", slowest != NULL ? cpu_time_text(slowest).text : "");
        text_table_add(&table, "%s",
                       slowest != NULL ? cpu_time_share(slowest, verification->limit).text : "");
        text_table_add(&table, "%s", on);
    }
    text_table_finish(&table, style, out);
}

/* Takes the text, which may quote the package's. */
static void append_cause(char *text, TextStyle style, GString *out) {
    g_autofree char *printable = format_printable(text, false);
    text_remark(style, out, "%s", printable);
    g_free(text);
}

static void append_source_line(const SourceLine *line, TextStyle style, GString *out) {
    if (source_line_known(line)) {
        text_remark(style, out, "  %s: %s: %s", line->where, line->what, line->code);
    }
}

static void append_causes(const Verification *verification, TextStyle style, GString *out) {
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        if (result->skip_reason != NULL || differs(verification, result)) {
            g_autofree char *cause = cause_of(verification, result);
            append_cause(g_strdup_printf("%s: %s %s.",
                                         result->skip_reason != NULL ? "Skipped" : "Differs",
                                         result->name, cause),
                         style, out);
            append_source_line(&result->diagnosis.fault, style, out);
            for (size_t line = 0; line < HOT_LINES; line++) {
                append_source_line(&result->diagnosis.hot_lines[line], style, out);
            }
        }
    }
    for (guint i = 0; i < MIN(verification->tests.invalid->len, SHOWN_INVALID); i++) {
        const InvalidCase *invalid = package_invalid_case(&verification->tests, i);
        append_cause(
            g_strdup_printf("Invalid, and so not run: %s. %s", invalid->name, invalid->objection),
            style, out);
    }
}

static void describe_inputs(const Verification *verification, GString *text) {
    const PackageTests *tests = &verification->tests;
    if (tests->validators == 0) {
        g_string_append(text, " The inputs were not validated: no validator can run here.");
    } else if (tests->invalid->len == 0) {
        g_string_append(
            text, tests->validators == package_of(verification->task)->validators->len
                      ? " Every input is valid."
                      : " The inputs were only partly validated: some validator cannot run here.");
    } else {
        g_string_append_printf(text, " The validators refuse %s.",
                               counted(tests->invalid->len, "input").text);
    }
    if (tests->compared > 0) {
        g_string_append_printf(text,
                               " Of %u in data/ that generators.yaml makes, %u came out the same.",
                               tests->compared, tests->equal);
    }
}

static void append_tally(const Verification *verification, TextStyle style, GString *out) {
    guint skipped = 0;
    guint unstated = 0;
    guint different = 0;
    for (guint i = 0; i < verification->results->len; i++) {
        const SubmissionResult *result = verification_result(verification, i);
        skipped += result->skip_reason != NULL ? 1 : 0;
        unstated += result->skip_reason == NULL && !expectation_is_stated(result->expected) ? 1 : 0;
        different += differs(verification, result) ? 1 : 0;
    }
    const guint ran = verification->results->len - skipped - unstated;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%u of %s got the stated verdict, on %s", ran - different,
                    counted(ran, "submission").text,
                    counted(package_of(verification->task)->cases->len, "case").text);
    if (unstated > 0) {
        g_string_append_printf(text, "; none is stated for %u more", unstated);
    }
    if (skipped > 0) {
        g_string_append_printf(text, "; %u more cannot run here", skipped);
    }
    describe_inputs(verification, g_string_append_c(text, '.'));
    text_paragraph(text->str, style, out);
}

GString *verification_text(const Verification *verification, OutputFormat format) {
    GString *out = g_string_new(NULL);
    if (format == OUTPUT_CSV) {
        append_csv(verification, out);
        return out;
    }
    const TextStyle style = output_style(format);
    append_table(verification, style, out);
    g_autoptr(GString) causes = g_string_new(NULL);
    append_causes(verification, style, causes);
    if (causes->len > 0) {
        g_string_append_printf(out, "\n%s", causes->str);
    }
    g_autofree char *limit = limit_describe(verification);
    g_autofree char *range =
        verification->results->len > 1 ? limit_range_describe(verification) : NULL;
    g_autofree char *both = g_strjoin(" ", limit, range, NULL);
    g_autofree char *printable = format_printable(both, false);
    text_paragraph(printable, style, out);
    append_tally(verification, style, out);
    return out;
}

bool verification_is_as_stated(const Verification *verification) {
    for (guint i = 0; i < verification->results->len; i++) {
        if (differs(verification, verification_result(verification, i))) {
            return false;
        }
    }
    return verification->tests.invalid->len == 0;
}
