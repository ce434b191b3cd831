#include "bench/judge/diagnose/habits.h"

#include <glib-unix.h>
#include <sys/ioctl.h>

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/subject/answers.h"
#include "bench/core/subject/runner.h"
#include "bench/judge/diagnose/invisible.h"
#include "bench/judge/diagnose/source_line.h"

/* A pipe holds at least this much without a reader. */
enum { PIPE_BYTES = 4096 };

/* A habit is tried on every fourth random input, and must fit most of those that tell. */
enum { STRIDE = 4, MOST_MISMATCHES = 20, LEAST_PERCENT = 80 };

static bool accepts(const Trial *result, const GString *output) {
    return trial_would_pass(result, &result->expected, output);
}

static bool is_right(const Trial *result) {
    return outcome_ok(&result->outcome);
}

static bool is_right_after_label(const Trial *result) {
    const char *start = result->output->str + strspn(result->output->str, " \t\r\n");
    if (!g_str_has_prefix(start, "#1") || !g_ascii_isspace(start[2])) {
        return false;
    }
    g_autoptr(GString) rest = g_string_new(start + strlen("#1"));
    return result->outcome.kind == OUTCOME_WRONG && accepts(result, rest);
}

static bool is_right_among_more(const Trial *result) {
    return result->outcome.kind == OUTCOME_WRONG && result->report.ending == ENDING_EXITED &&
           answer_is_buried(&result->expected, result->output);
}

static bool is_right_but_for_status(const Trial *result) {
    return result->outcome.kind == OUTCOME_CRASH && result->report.ending == ENDING_EXITED &&
           *result->messages == '\0' && accepts(result, result->output);
}

static bool is_right_but_for_invisible(const Trial *result) {
    g_autoptr(GString) visible = invisible_blank(result->output);
    return result->outcome.kind == OUTCOME_WRONG && accepts(result, visible);
}

/* After an exception, the silence is no habit. */
static bool is_silent(const Trial *result) {
    return result->outcome.kind == OUTCOME_WRONG &&
           strspn(result->output->str, " \t\r\n") == result->output->len &&
           !messages_name_exception(result->messages);
}

typedef struct {
    const char *before; /* the input */
    bool (*fits)(const Trial *result);
    const char *mistake, *rule;
    bool admits_no_exception; /* it is named only if it fits every input */
} Habit;

static const Habit habits[] = {
    {.fits = is_silent,
     .mistake = "never prints",
     .rule = "The answer goes to standard output, so look for a missing print or flush, or a "
             "freopen of stdout.",
     .admits_no_exception = true},
    {.fits = is_right_but_for_invisible,
     .mistake = "prints characters that cannot be seen",
     .rule = "A judge sees them, so print only the answer's digits, spaces and line breaks."},
    {.fits = is_right_after_label,
     .mistake = "prints #1 before the answer",
     .rule = "The output is the answer alone."},
    {.fits = is_right_among_more,
     .mistake = "prints more than the answer",
     .rule = "Remove the debug prints, or send them to standard error."},
    {.fits = is_right_but_for_status,
     .mistake = "ends with an exit status other than 0",
     .rule = "A judge calls that a runtime error, so return 0 from main."},
    {.before = "1\n",
     .fits = is_right,
     .mistake = "reads a count of tests first",
     .rule = "The input is one test, with no count before it."},
    {.before = "1\n",
     .fits = is_right_after_label,
     .mistake = "reads a count of tests first, and prints #1 before the answer",
     .rule = "The input is one test, with no count before it, and the output is the answer alone."},
};

typedef struct {
    const Habit *habit;
    LikelyCause cause;
    guint telling, telling_matched;
} Tally;

/* An answer of 0 tells little, since a program that has read nonsense often prints that too. */
static bool count_match(void *context, const Trial *result) {
    Tally *tally = context;
    const bool is_telling = result->expected.values[0] != 0;
    const bool matches =
        tally->habit->fits(result) || (is_right(result) && !tally->habit->admits_no_exception);
    tally->cause.compared++;
    if (is_telling) {
        tally->telling++;
    }
    if (matches) {
        tally->cause.matched++;
    }
    if (matches && is_telling) {
        tally->telling_matched++;
    }
    return tally->cause.compared - tally->cause.matched < MOST_MISMATCHES;
}

static bool is_shown(const Tally *tally) {
    if (tally->habit->admits_no_exception) {
        return tally->cause.matched == tally->cause.compared;
    }
    return tally->telling > 0 && 100 * tally->telling_matched >= LEAST_PERCENT * tally->telling;
}

/* A habit is named even where a few answers are wrong besides, because it hides every other fault.
 */
static bool try_habit(const Batch *plain, const Habit *habit, const Trial *failed,
                      LikelyCause *cause, GError **error) {
    g_auto(Trial) again = {0};
    if (habit->before != NULL &&
        !trial_run(plain->subject, batch_brief_seconds(plain, failed->instance),
                   &(Test){.instance = failed->instance, .before = habit->before}, &again, error)) {
        return false;
    }
    if (!habit->fits(habit->before != NULL ? &again : failed)) {
        return true;
    }
    g_auto(Batch) batch = {.subject = plain->subject,
                           .tests = plain->tests,
                           .cpu_seconds = plain->cpu_seconds,

                           .small_only = true,
                           .stride = STRIDE,
                           .before = habit->before,
                           .brief = true,
                           .small_seconds = plain->small_seconds};
    Tally tally = {habit, {.mistakes = {habit->mistake}, .rules = {habit->rule}}, 0, 0};
    if (!batch_run(&batch, "looking for the cause", count_match, &tally, error)) {
        return false;
    }
    if (is_shown(&tally)) {
        *cause = tally.cause;
    }
    return true;
}

/* A program that fails as it starts has not read its input either, and that is no habit. */
static bool may_read_elsewhere(const Subject *program, const Trial *failed) {
    if ((failed->outcome.kind == OUTCOME_WRONG && failed->report.ending == ENDING_EXITED) ||
        pattern_found("FileNotFound|ENOENT", failed->messages)) {
        return true;
    }
    g_autoptr(GString) source =
        program->source.copy != NULL ? file_read(program->source.copy, SIZE_MAX, NULL) : NULL;
    return source != NULL &&
           pattern_found("(?m)^[^/\\n]*\\bfreopen(_s)?\\s*\\(.*stdin", source->str);
}

/* Gives it the input through a pipe, and looks whether all of that is still there. */
static bool leaves_input_unread(const Batch *batch, const Instance *instance, bool *unread,
                                GError **error) {
    g_autoptr(GString) text = instance_text(instance);
    int ends[2];
    if (text->len > PIPE_BYTES || !g_unix_open_pipe(ends, FD_CLOEXEC, NULL)) {
        return true;
    }
    const ssize_t written = write(ends[1], text->str, text->len);
    close(ends[1]);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", ends[0]);
    const bool possible = g_file_test(path, G_FILE_TEST_EXISTS); /* not without /proc */
    const RunnerSpec spec = {
        .subject = batch->subject,
        .limits = subject_limits_of(batch->subject, 2 * batch_brief_seconds(batch, instance))};
    g_auto(Runner) runner = {0};
    const bool ran = !possible || runner_run(&runner, spec, path, error);
    int left = 0;
    *unread = possible && ioctl(ends[0], FIONREAD, &left) == 0 && left == written;
    close(ends[0]);
    return ran;
}

bool habits_find(const Batch *batch, const Trial *failed, LikelyCause *cause, GError **error) {
    bool unread = false;
    if (may_read_elsewhere(batch->subject, failed) &&
        !leaves_input_unread(batch, failed->instance, &unread, error)) {
        return false;
    }
    if (unread) {
        *cause =
            (LikelyCause){.mistakes = {"never reads standard input"},
                          .rules = {"The input comes there, so remove any freopen or open of a "
                                    "file such as input.txt."}};
    }
    bool going = true;
    for (size_t i = 0; going && cause->mistakes[0] == NULL && i < COUNT_OF(habits); i++) {
        going = try_habit(batch, &habits[i], failed, cause, error);
    }
    return going;
}
