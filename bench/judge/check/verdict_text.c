#include "bench/judge/check/verdict_text.h"

#include "bench/core/base/format.h"
#include "bench/core/compile/fallbacks.h"
#include "bench/core/subject/answers.h"
#include "bench/judge/check/excerpt.h"
#include "bench/judge/diagnose/invisible.h"

/* More than this on standard error costs time on a judge. */
enum { MANY_MESSAGES = 1 << 20 };

static void append_line(const char *label, const SourceLine *line, GString *out) {
    if (source_line_known(line)) {
        g_string_append_printf(out, "%s%s: %s\n    %s\n", label, line->where, line->what,
                               line->code);
    }
}

static void append_hot_lines(const SubjectCheck *check, const char *title, GString *out) {
    if (source_line_known(&check->hot_lines[0])) {
        g_string_append_printf(out, "%s:\n", title);
    }
    for (size_t i = 0; i < HOT_LINES; i++) {
        append_line("  ", &check->hot_lines[i], out);
    }
}

static void append_allowance(const Subject *program, GString *out) {
    if (language_time_is_guessed(program->language, &program->limits)) {
        g_string_append_printf(out,
                               "The limits include extra time and memory for %s; the judge's own "
                               "allowance may differ.\n",
                               program->language->name);
    }
}

static void append_notes(const SubjectCheck *check, const Subject *subject, GString *out) {
    append_line("warning: ", &check->warning, out);
    if (check->also_slow) {
        g_string_append(out, "warning: it is also too slow on a large input.\n");
    }
    if (check->depends_on_build) {
        g_string_append(out, "warning: built with other flags, it gave a wrong answer. Look for a "
                             "variable that is read before it is set.\n");
    }
    if (check->refusal != NULL) {
        g_string_append_printf(out, "note: %s.\n", check->refusal);
    }
    if (check->no_sanitizers != NULL) {
        g_autofree char *cause = format_printable(check->no_sanitizers, false);
        g_string_append_printf(out,
                               "note: the sanitizers cannot run here, so a bad access may go "
                               "unseen: %s\n",
                               cause);
    }
    for (guint i = 0; i < subject->source.notes->len; i++) {
        g_autofree char *note =
            format_printable(g_ptr_array_index(subject->source.notes, i), false);
        g_string_append_printf(out, "note: %s\n", note);
    }
}

static void append_pass(const SubjectCheck *check, const Subject *program, GString *out) {
    const ChildLimits limits = subject_limits(program);
    g_string_append_printf(out, "passed: %u inputs", check->failing.passed);
    if (check->sanitized > 0) {
        g_string_append_printf(out, ", and %u of them again under the sanitizers",
                               check->sanitized);
    }
    g_string_append_printf(out,
                           "\n  slowest time  %9s  (judge's limit %s), on %s\n  peak memory   %9s  "
                           "(judge's limit %s)\n",
                           format_time((double)check->slowest_ns).text,
                           format_time(limits.cpu_seconds * 1e9).text, check->slowest->name,
                           format_bytes((double)check->peak_bytes).text,
                           format_bytes((double)limits.memory_bytes).text);
    append_allowance(program, out);
    if (subject_check_over_limit(check, program)) {
        g_string_append(out,
                        "warning: that time is over the judge's limit. This machine is not the "
                        "judge's, but it may fail there.\n");
    }
    append_hot_lines(check, "Where its time goes", out);
    if (check->left_children) {
        g_string_append(out, "warning: it left a child process running, which was ended.\n");
    }
    if (check->message_bytes > MANY_MESSAGES) {
        g_string_append_printf(out,
                               "note: it writes up to %s on standard error, which takes time.\n",
                               format_bytes((double)check->message_bytes).text);
    }
    if (check->note != NULL) {
        g_string_append_printf(out, "note: %s.\n", check->note);
    }
}

void failing_append(const Failing *failing, GString *out) {
    g_string_append_printf(out, "Found on %s", failing->found_on);
    if (failing->passed > 0) {
        g_string_append_printf(out, ", after it passed %s",
                               counted(failing->passed, "other input").text);
    }
    g_string_append(out, ".\n");
    g_autoptr(GString) text = instance_text(failing->instance);
    if (failing->shrunk && text->len <= EXCERPT_BYTES) {
        excerpt_append("smallest failing input", text->str, EXCERPT_WHOLE, out);
    }
}

/* Of a program that exited. A new string, which may be empty. */
static char *describe_wrong_output(const SubjectCheck *check) {
    const Trial *result = &check->result;
    g_autofree char *invisible = invisible_name(result->output);
    if (invisible != NULL) {
        return g_strdup_printf("its output has %s", invisible);
    }
    if (result->output->len == 0) {
        return g_strdup("it printed nothing");
    }
    if (check->cause.mistakes[0] != NULL && answer_is_buried(&result->expected, result->output)) {
        return g_strdup("the right answer is there, but other output surrounds it");
    }
    return g_strdup("");
}

/* What follows the verdict on its line. A new string, which may be empty. */
static char *describe_verdict(const SubjectCheck *check, const Subject *subject) {
    const Trial *result = &check->result;
    const ChildLimits limits = subject_limits(subject);
    const double seconds = trial_seconds(result);
    const char *bound = result->report.ending == ENDING_EXITED ? "" : "over ";
    if (check->failing.instance == NULL) {
        return g_strdup(result->outcome.detail);
    }
    switch (result->outcome.kind) {
    case OUTCOME_TOO_SLOW:
        return g_strdup_printf("it takes %s%s of CPU time, %s%.1f times the judge's limit of %s",
                               bound, format_time(seconds * 1e9).text, bound,
                               seconds / limits.cpu_seconds,
                               format_time(limits.cpu_seconds * 1e9).text);
    case OUTCOME_ENDLESS:
        return result->report.ending == ENDING_OUT_OF_TIME
                   ? g_strdup_printf("it waits for something; in %s it used %s of CPU time",
                                     format_time((double)result->report.wall_ns).text,
                                     format_time(seconds * 1e9).text)
                   : g_strdup_printf("it was still running after %s of CPU time, on an input that "
                                     "needs far less",
                                     format_time(seconds * 1e9).text);
    case OUTCOME_OUT_OF_MEMORY:
        return g_strdup_printf("%s; the judge's limit is %s", result->outcome.detail,
                               format_bytes((double)limits.memory_bytes).text);
    case OUTCOME_UNDEFINED:
        return g_strdup("the answers are right here, but only by luck");
    case OUTCOME_WRONG:
        if (result->report.ending == ENDING_EXITED) {
            return describe_wrong_output(check);
        }
        /* fall through */
    default:
        return g_strdup(result->outcome.detail);
    }
}

static void append_cause(const LikelyCause *cause, GString *out) {
    for (size_t i = 0; i < COUNT_OF(cause->mistakes) && cause->mistakes[i] != NULL; i++) {
        g_string_append_printf(out, "likely cause: it %s. %s\n", cause->mistakes[i],
                               cause->rules[i]);
    }
    if (cause->mistakes[0] == NULL || cause->compared == 0) {
        return;
    }
    if (cause->matched == cause->compared) {
        g_string_append_printf(
            out, "All else matched: that accounts for its output on all %u inputs compared.\n",
            cause->compared);
    } else {
        g_string_append_printf(
            out, "That accounts for %u of the %u inputs compared, so check it again afterwards.\n",
            cause->matched, cause->compared);
    }
    if (cause->other_judge != NULL) {
        g_string_append_printf(out, "If it is meant for that judge, add --rules %s.\n",
                               cause->other_judge);
    }
}

static void append_faster(const SubjectCheck *check, const Subject *subject, GString *out) {
    const Language *faster = language_named(subject->language->faster);
    const Trial *result = &check->faster;
    g_string_append_printf(out, "Judges also offer %s, which runs the same file faster. ",
                           faster->name);
    if (result->instance != NULL && outcome_ok(&result->outcome)) {
        g_string_append_printf(out, "Here it takes %s on that input. ",
                               format_time(trial_seconds(result) * 1e9).text);
    }
    g_autofree char *tool = g_find_program_in_path(faster->tool);
    g_autofree char *install =
        tool == NULL ? g_strdup_printf("install %s and ", faster->package) : g_strdup("");
    g_string_append_printf(out, "To check with it, %sgive the file with --language %s.\n", install,
                           faster->option);
}

static void append_slowness(const SubjectCheck *check, const Subject *subject, GString *out) {
    const bool slow = check->result.outcome.kind == OUTCOME_TOO_SLOW;
    if (slow) {
        g_string_append_printf(out, "It was right on all %u other inputs that it finished.\n",
                               check->failing.passed);
    }
    append_hot_lines(check, slow ? "Where its time goes" : "Where it is stuck", out);
    if (slow && subject->language->faster != NULL) {
        append_faster(check, subject, out);
    }
    if (slow || check->result.outcome.kind == OUTCOME_OUT_OF_MEMORY) {
        append_allowance(subject, out);
    }
}

static void append_outputs(const SubjectCheck *check, const Subject *subject, GString *out) {
    const Trial *result = &check->result;
    if (check->failing.shrunk && result->output != NULL) {
        g_autofree char *expected = g_strdelimit(answer_format(&result->expected), " ", '\n');
        excerpt_append("expected output", expected, EXCERPT_ENDS, out);
        g_autofree char *actual = invisible_escape(result->output);
        excerpt_append("actual output", actual, EXCERPT_ENDS, out);
    }
    excerpt_append_messages(subject, result->messages, out);
}

void check_append_report(const SubjectCheck *check, const Subject *subject, GString *out) {
    if (subject->source.compiler_messages != NULL) {
        g_string_append(out, "does not compile\n");
        excerpt_append("compiler's messages", subject->source.compiler_messages, EXCERPT_START,
                       out);
        return;
    }
    if (outcome_ok(&check->result.outcome)) {
        append_pass(check, subject, out);
        append_notes(check, subject, out);
        return;
    }
    g_autofree char *detail = describe_verdict(check, subject);
    g_string_append_printf(out, "%s%s%s\n", outcome_name(check->result.outcome.kind),
                           *detail != '\0' ? ": " : "", detail);
    append_cause(&check->cause, out);
    append_line("", &check->line, out);
    append_slowness(check, subject, out);
    append_notes(check, subject, out);
    if (check->failing.instance != NULL) {
        failing_append(&check->failing, out);
        append_outputs(check, subject, out);
    }
}

char *check_brief_cause(const SubjectCheck *check, const Subject *subject) {
    const char *const *mistakes = check->cause.mistakes;
    if (subject->source.compiler_messages != NULL) {
        return first_error(subject->source.compiler_messages);
    }
    if (outcome_ok(&check->result.outcome)) {
        const bool over = subject_check_over_limit(check, subject);
        return g_strdup(over ? "over the judge's time limit on this machine" : "");
    }
    if (mistakes[1] != NULL) {
        return g_strconcat("it ", mistakes[0], ", and ", mistakes[1], NULL);
    }
    if (mistakes[0] != NULL) {
        return g_strconcat("it ", mistakes[0], NULL);
    }
    if (check->refusal != NULL) {
        return g_strdup(check->refusal);
    }
    if (source_line_known(&check->line)) {
        return g_strconcat(check->line.where, ": ", check->line.what, NULL);
    }
    if (check->result.outcome.kind == OUTCOME_ENDLESS && source_line_known(&check->hot_lines[0])) {
        return g_strconcat("it is stuck at ", check->hot_lines[0].where, NULL);
    }
    return describe_verdict(check, subject);
}
