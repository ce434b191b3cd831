#include "bench/kattis/survey_text.h"

#include <math.h>

#include "bench/core/base/csv_writer.h"
#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/kattis/limit_range.h"

enum { SHOWN_INVALID = 10 };

bool standing_is_as_stated(const Survey *survey, const Standing *standing) {
    return expectation_is_met(standing->expected, survey_verdicts(survey, standing));
}

/* The number of the first reading with one of those verdicts; or that of all readings. */
static guint first_among(const Survey *survey, const Standing *standing, CaseVerdicts wanted) {
    guint index = 0;
    while (index < standing->readings->len &&
           (survey_verdict(survey, standing_reading(standing, index)) & wanted) == 0) {
        index++;
    }
    return index;
}

const PackageTest *survey_first_surprise(const Survey *survey, const Standing *standing) {
    const guint index = first_among(survey, standing, ~standing->expected.permitted);
    return index < standing->readings->len ? survey_test(survey, index) : NULL;
}

/* The first that is not permitted, else the first failure that is required, else any failure. It is
 * the number of all readings if there is none of those. */
static guint deciding_reading(const Survey *survey, const Standing *standing) {
    const CaseVerdicts failures = ~(CaseVerdicts)CASE_ACCEPTED;
    const CaseVerdicts in_order[] = {~standing->expected.permitted & failures,
                                     standing->expected.required & failures, failures};
    guint index = standing->readings->len;
    for (size_t i = 0; index == standing->readings->len && i < G_N_ELEMENTS(in_order); i++) {
        index = first_among(survey, standing, in_order[i]);
    }
    return index;
}

const char *standing_verdict(const Survey *survey, const Standing *standing) {
    if (standing->skip_reason != NULL) {
        return "skipped";
    }
    if (standing->readings->len == 0) {
        return case_verdict_name(CASE_NOT_COMPILED);
    }
    const guint index = deciding_reading(survey, standing);
    return case_verdict_name(index < standing->readings->len
                                 ? survey_verdict(survey, standing_reading(standing, index))
                                 : CASE_ACCEPTED);
}

/* Why it got that verdict, in words that follow its name. A new string. */
static char *cause_of(const Survey *survey, const Standing *standing) {
    if (standing->skip_reason != NULL) {
        return g_strdup(standing->skip_reason);
    }
    if (standing->readings->len == 0) {
        return g_strdup(standing->subject->unfit.detail);
    }
    const guint index = deciding_reading(survey, standing);
    if (index == standing->readings->len) {
        return g_strdup_printf("passes every case, in at most %s",
                               format_time(standing_slowest(standing)->seconds * 1e9).text);
    }
    const Reading *reading = standing_reading(standing, index);
    const char *name = survey_test(survey, index)->input->name;
    if (survey_verdict(survey, reading) == CASE_TOO_SLOW) {
        return g_strdup_printf("takes %s on %s", reading_time(reading).text, name);
    }
    return g_strdup_printf("%s, on %s", reading->outcome.detail, name);
}

static double peak_bytes(const Standing *standing) {
    double peak = NAN;
    for (guint i = 0; i < standing->readings->len; i++) {
        peak = fmax(peak, standing_reading(standing, i)->peak_bytes);
    }
    return peak;
}

static const char *slowest_case(const Survey *survey, const Standing *standing) {
    return standing->readings->len > 0 ? survey_test(survey, standing->slowest)->input->name : "";
}

static bool differs(const Survey *survey, const Standing *standing) {
    return standing->skip_reason == NULL && !standing_is_as_stated(survey, standing);
}

static void append_csv(const Survey *survey, GString *out) {
    g_string_append(out, SURVEY_CSV_HEADER);
    for (guint i = 0; i < survey->standings->len; i++) {
        const Standing *standing = survey_standing(survey, i);
        const Reading *slowest = standing_slowest(standing);
        g_autofree char *expected = expectation_describe(standing->expected);
        g_autofree char *cause = cause_of(survey, standing);
        const char *as_stated = differs(survey, standing) ? "no" : "yes";
        csv_add_text(out, standing->name);
        csv_add_term(out, standing_verdict(survey, standing));
        csv_add_term(out, expected);
        csv_add_term(out, standing->skip_reason == NULL ? as_stated : "");
        csv_add_text(out, cause);
        csv_add_number(out, slowest != NULL ? round(slowest->seconds * 1e9) : NAN);
        csv_add_term(out, slowest != NULL && slowest->is_cut_off ? "yes" : "no");
        csv_add_text(out, slowest_case(survey, standing));
        csv_add_number(out, round(survey->limit * 1e9));
        csv_add_number(out, peak_bytes(standing));
        csv_end_row(out);
    }
}

static void append_table(const Survey *survey, TextStyle style, GString *out) {
    TextTable table = text_table_with_header(
        "lllrrl", WORDS("submission", "expected", "verdict", "slowest", "of the limit", "on"));
    for (guint i = 0; i < survey->standings->len; i++) {
        const Standing *standing = survey_standing(survey, i);
        const Reading *slowest = standing_slowest(standing);
        g_autofree char *name = format_printable(standing->name, false);
        g_autofree char *on = format_printable(slowest_case(survey, standing), false);
        g_autofree char *expected = expectation_describe(standing->expected);
        text_table_add(&table, "%s", name);
        text_table_add(&table, "%s", expected);
        text_table_add(&table, "%s%s", standing_verdict(survey, standing),
                       differs(survey, standing) ? " (DIFFERS)" : "");
        text_table_add(&table, "%s", slowest != NULL ? reading_time(slowest).text : "");
        text_table_add(&table, "%s",
                       slowest != NULL ? reading_share(slowest, survey->limit).text : "");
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

static void append_causes(const Survey *survey, TextStyle style, GString *out) {
    for (guint i = 0; i < survey->standings->len; i++) {
        const Standing *standing = survey_standing(survey, i);
        if (standing->skip_reason != NULL || differs(survey, standing)) {
            g_autofree char *cause = cause_of(survey, standing);
            append_cause(g_strdup_printf("%s: %s %s.",
                                         standing->skip_reason != NULL ? "Skipped" : "Differs",
                                         standing->name, cause),
                         style, out);
        }
    }
    guint invalid = 0;
    for (guint i = 0; i < survey->tests.all->len; i++) {
        const PackageTest *test = package_test(&survey->tests, i);
        if (test->objection != NULL && ++invalid <= SHOWN_INVALID) {
            append_cause(g_strdup_printf("Invalid, and so not run: %s. %s", test->input->name,
                                         test->objection),
                         style, out);
        }
    }
}

static guint count_invalid(const PackageTests *tests) {
    guint count = 0;
    for (guint i = 0; i < tests->all->len; i++) {
        count += package_test(tests, i)->objection != NULL ? 1 : 0;
    }
    return count;
}

static void describe_inputs(const PackageTests *tests, GString *text) {
    guint compared = 0;
    guint equal = 0;
    for (guint i = 0; i < tests->all->len; i++) {
        const PackageTest *test = package_test(tests, i);
        compared += test->was_compared ? 1 : 0;
        equal += test->was_compared && !test->differs ? 1 : 0;
    }
    if (tests->validators == 0) {
        g_string_append(text, " The inputs were not validated: no validator can run here.");
    } else if (count_invalid(tests) == 0) {
        g_string_append(text, " Every input is valid.");
    } else {
        g_string_append_printf(text, " The validators refuse %s.",
                               counted(count_invalid(tests), "input").text);
    }
    if (compared > 0) {
        g_string_append_printf(text,
                               " Of %u in data/ that generators.yaml makes, %u came out the same.",
                               compared, equal);
    }
}

static void append_tally(const Survey *survey, TextStyle style, GString *out) {
    guint skipped = 0;
    guint different = 0;
    for (guint i = 0; i < survey->standings->len; i++) {
        skipped += survey_standing(survey, i)->skip_reason != NULL ? 1 : 0;
        different += differs(survey, survey_standing(survey, i)) ? 1 : 0;
    }
    const guint ran = survey->standings->len - skipped;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%u of %s got the stated verdict, on %s", ran - different,
                    counted(ran, "submission").text, counted(survey->tests.all->len, "case").text);
    if (skipped > 0) {
        g_string_append_printf(text, "; %u more cannot run here", skipped);
    }
    describe_inputs(&survey->tests, g_string_append_c(text, '.'));
    text_paragraph(text->str, style, out);
}

GString *survey_text(const Survey *survey, OutputFormat format) {
    GString *out = g_string_new(NULL);
    if (format == OUTPUT_CSV) {
        append_csv(survey, out);
        return out;
    }
    const TextStyle style = output_style(format);
    append_table(survey, style, out);
    g_autoptr(GString) causes = g_string_new(NULL);
    append_causes(survey, style, causes);
    if (causes->len > 0) {
        g_string_append_printf(out, "\n%s", causes->str);
    }
    g_autofree char *limit = limit_describe(survey);
    g_autofree char *range = survey->standings->len > 1 ? limit_range_describe(survey) : NULL;
    g_autofree char *both = g_strjoin(" ", limit, range, NULL);
    g_autofree char *printable = format_printable(both, false);
    text_paragraph(printable, style, out);
    append_tally(survey, style, out);
    return out;
}

bool survey_is_as_stated(const Survey *survey) {
    for (guint i = 0; i < survey->standings->len; i++) {
        if (differs(survey, survey_standing(survey, i))) {
            return false;
        }
    }
    return count_invalid(&survey->tests) == 0;
}
