#include "bench/judge/check/judgement_text.h"

#include "bench/core/base/format.h"
#include "bench/core/compile/toolchain.h"
#include "bench/judge/check/excerpt.h"
#include "bench/judge/check/kind.h"

/* Writing more bytes than this on standard error takes a noticeable time. */
enum { MANY_MESSAGES = 1 << 20 };

static const char *limit_name(const SubjectCheck *check) {
    return check->judging->kind->has_judges_limits ? "judge's limit" : "limit";
}

static void append_line(const char *label, const SourceLine *line, GString *out) {
    if (source_line_known(line)) {
        g_string_append_printf(out, "%s%s: %s\n    %s\n", label, line->where, line->what,
                               line->code);
    }
}

static void append_hot_lines(const Diagnosis *diagnosis, const char *title, GString *out) {
    if (source_line_known(&diagnosis->hot_lines[0])) {
        g_string_append_printf(out, "%s:\n", title);
    }
    for (size_t i = 0; i < HOT_LINES; i++) {
        append_line("  ", &diagnosis->hot_lines[i], out);
    }
}

static void append_allowance(const Subject *subject, GString *out) {
    if (language_time_is_guessed(subject->language, &subject->limits)) {
        g_string_append_printf(out,
                               "The limits include extra time and memory for %s; the judge's own "
                               "allowance may differ.\n",
                               subject->language->name);
    }
}

static void append_notes(const SubjectCheck *check, GString *out) {
    append_line("warning: ", &check->diagnosis.warning, out);
    if (check->is_also_slow) {
        g_string_append(out, "warning: it is also too slow on a large input.\n");
    }
    if (check->depends_on_build) {
        g_string_append(out, "warning: built with other flags, it gave a wrong answer. Look for a "
                             "variable that is read before it is set.\n");
    }
    if (check->refusal != NULL) {
        g_string_append_printf(out, "note: %s.\n", check->refusal);
    }
    if (check->diagnosis.no_sanitizers != NULL) {
        g_autofree char *cause = format_printable(check->diagnosis.no_sanitizers, false);
        g_string_append_printf(out,
                               "note: the sanitizers cannot run here, so a bad access may go "
                               "unseen: %s\n",
                               cause);
    }
    const SourcePart *source = check->subject->source;
    for (guint i = 0; source != NULL && i < source->notes->len; i++) {
        g_autofree char *note = format_printable(g_ptr_array_index(source->notes, i), false);
        g_string_append_printf(out, "note: %s\n", note);
    }
}

/* ", on NAME", or nothing for a test without an input. */
static void append_input_name(const Test *test, GString *out) {
    if (test->input != NULL) {
        g_autofree char *name = format_printable(test->input->name, false);
        g_string_append_printf(out, ", on %s", name);
    }
}

static void append_pass(const SubjectCheck *check, GString *out) {
    const ChildLimits limits = subject_limits(check->subject);
    g_string_append_printf(out, "passed: %s", counted(check->passed, "input").text);
    if (check->sanitized > 0) {
        g_string_append_printf(out, ", and %u of them again under the sanitizers",
                               check->sanitized);
    }
    if (check->judging->task->any_output) {
        g_string_append(out, "; no output was checked");
    }
    g_string_append_printf(out, "\n  slowest time  %9s  (%s %s)",
                           format_time(check->slowest_seconds * 1e9).text, limit_name(check),
                           format_time(limits.cpu_seconds * 1e9).text);
    append_input_name(check->slowest, out);
    g_string_append_printf(out, "\n  peak memory   %9s  (%s %s)\n",
                           format_bytes((double)check->peak_bytes).text, limit_name(check),
                           format_bytes((double)limits.memory_bytes).text);
    append_allowance(check->subject, out);
    if (subject_check_is_over_limit(check)) {
        g_string_append_printf(out, "warning: that time is over the %s.%s\n", limit_name(check),
                               check->judging->kind->has_judges_limits
                                   ? " This machine is not the judge's, but it may fail there."
                                   : "");
    }
    append_hot_lines(&check->diagnosis, "Where its time goes", out);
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

static char *describe_slowness(const SubjectCheck *check) {
    const CpuTime time = check->failure.time;
    const double limit = subject_limits(check->subject).cpu_seconds;
    const char *bound = time.is_cut_off ? "over " : "";
    return g_strdup_printf("it takes %s%s of CPU time, %s%.1f times the %s of %s", bound,
                           format_time(time.seconds * 1e9).text, bound, time.seconds / limit,
                           limit_name(check), format_time(limit * 1e9).text);
}

static char *describe_endless(const Trial *failure) {
    const Formatted used = format_time((double)failure->report.cpu_ns);
    if (trial_waited(failure)) {
        return g_strdup_printf("it waits for something; in %s it used %s of CPU time",
                               format_time((double)failure->report.wall_ns).text, used.text);
    }
    return g_strdup_printf(
        "it was still running after %s of CPU time, on an input that needs far less", used.text);
}

/* What went wrong on the failing input. A new string, which may be empty. */
static char *describe_failure(const SubjectCheck *check) {
    const Trial *failure = &check->failure;
    const JudgeKind *kind = check->judging->kind;
    switch (failure->outcome.kind) {
    case OUTCOME_TOO_SLOW:
        return describe_slowness(check);
    case OUTCOME_ENDLESS:
        return describe_endless(failure);
    case OUTCOME_OUT_OF_MEMORY:
        return g_strdup_printf(
            "%s; the %s is %s", failure->outcome.detail, limit_name(check),
            format_bytes((double)subject_limits(check->subject).memory_bytes).text);
    case OUTCOME_UNDEFINED:
        return g_strdup("the answers are right here, but only by luck");
    case OUTCOME_WRONG:
        if (failure->report.ending == ENDING_EXITED && kind->describe_wrong_output != NULL) {
            return kind->describe_wrong_output(check);
        }
        /* fall through */
    default:
        return g_strdup(failure->outcome.detail);
    }
}

/* What follows the verdict on its line. A new string, which may be empty. The words of a dispute
 * name their input already. */
static char *describe_verdict(const SubjectCheck *check) {
    const Trial *failure = &check->failure;
    if (failure->test == NULL || failure->outcome.kind == OUTCOME_DISPUTED) {
        return g_strdup(failure->outcome.detail);
    }
    g_autofree char *what = describe_failure(check);
    GString *text = g_string_new(what);
    if (check->judging->kind->names_failing_input) {
        append_input_name(failure->test, text);
    }
    return g_string_free(text, FALSE);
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

static void append_faster_language(const SubjectCheck *check, GString *out) {
    const Language *faster = language_named(check->subject->language->faster);
    const Trial *trial = &check->faster;
    g_string_append_printf(out, "Judges also offer %s, which runs the same file faster. ",
                           faster->name);
    if (trial->test != NULL && outcome_ok(&trial->outcome)) {
        g_string_append_printf(out, "Here it takes %s on that input. ",
                               format_time(trial->time.seconds * 1e9).text);
    }
    g_autofree char *tool = g_find_program_in_path(faster->tool);
    g_autofree char *install =
        tool == NULL ? g_strdup_printf("install %s and ", faster->package) : g_strdup("");
    g_string_append_printf(out, "To check with it, %sgive the file with --language %s.\n", install,
                           faster->option);
}

static void append_use_of_time(const SubjectCheck *check, GString *out) {
    const bool is_slow = check->failure.outcome.kind == OUTCOME_TOO_SLOW;
    if (is_slow && check->passed > 0) {
        g_string_append_printf(out, "It was right on %s%s that it finished.\n",
                               check->passed > 1 ? "all " : "the ",
                               counted(check->passed, "other input").text);
    }
    append_hot_lines(&check->diagnosis, is_slow ? "Where its time goes" : "Where it is stuck", out);
    if (is_slow && check->judging->kind->has_judges_limits &&
        check->subject->language->faster != NULL) {
        append_faster_language(check, out);
    }
    if (is_slow || check->failure.outcome.kind == OUTCOME_OUT_OF_MEMORY) {
        append_allowance(check->subject, out);
    }
}

static void append_failure(const SubjectCheck *check, GString *out) {
    g_autofree char *detail = describe_verdict(check);
    g_string_append_printf(out, "%s%s%s\n", outcome_name(check->failure.outcome.kind),
                           *detail != '\0' ? ": " : "", detail);
    append_cause(&check->cause, out);
    append_line("", &check->diagnosis.fault, out);
    append_use_of_time(check, out);
    append_notes(check, out);
    if (check->failure.test != NULL) {
        check->judging->kind->append_evidence(check, out);
        excerpt_append_messages(check->subject, check->failure.messages, out);
    }
}

char *verdict_report(const SubjectCheck *check) {
    GString *out = g_string_new(NULL);
    const char *compiler_messages = check->subject->compiler_messages;
    if (compiler_messages != NULL) {
        g_string_append(out, "does not compile\n");
        excerpt_append("compiler's messages", compiler_messages, EXCERPT_START, out);
    } else if (outcome_ok(&check->failure.outcome)) {
        append_pass(check, out);
        append_notes(check, out);
    } else {
        append_failure(check, out);
    }
    return g_string_free(out, FALSE);
}

char *verdict_cause(const SubjectCheck *check) {
    const char *const *mistakes = check->cause.mistakes;
    const Diagnosis *diagnosis = &check->diagnosis;
    if (check->subject->compiler_messages != NULL) {
        return first_error(check->subject->compiler_messages);
    }
    if (outcome_ok(&check->failure.outcome)) {
        if (!subject_check_is_over_limit(check)) {
            return g_strdup("");
        }
        return g_strdup(check->judging->kind->has_judges_limits
                            ? "over the judge's time limit on this machine"
                            : "over the time limit");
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
    if (source_line_known(&diagnosis->fault)) {
        return g_strconcat(diagnosis->fault.where, ": ", diagnosis->fault.what, NULL);
    }
    if (check->failure.outcome.kind == OUTCOME_ENDLESS &&
        source_line_known(&diagnosis->hot_lines[0])) {
        return g_strconcat("it is stuck at ", diagnosis->hot_lines[0].where, NULL);
    }
    return describe_verdict(check);
}
