/* Habits of reading and printing that fail a program whose simulation may well be right. */
#include <glib-unix.h>
#include <sys/ioctl.h>

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/subject/answers.h"
#include "bench/judge/diagnose/invisible.h"
#include "bench/judge/diagnose/source_line.h"
#include "bench/judge/kinds/builtin_judge.h"

/* A pipe holds at least this much without a reader. */
enum { PIPE_BYTES = 4096 };

/* A habit is tried on the small tests, with one in STRIDE of the random ones. It is named if it
 * fits LEAST_PERCENT of those whose answer is not 0, and is given up after MOST_MISMATCHES tests
 * that it does not fit. */
enum { STRIDE = 4, MOST_MISMATCHES = 20, LEAST_PERCENT = 80 };

static bool accepts(const Trial *trial, const GString *output) {
    const gridlab_answer expected = builtin_test_numbers(trial->test);
    return builtin_would_accept(trial->test, &expected, output);
}

static bool is_right(const Trial *trial) {
    return outcome_ok(&trial->outcome);
}

static bool is_right_after_label(const Trial *trial) {
    const char *start = trial->output->str + strspn(trial->output->str, " \t\r\n");
    if (!g_str_has_prefix(start, "#1") || !g_ascii_isspace(start[2])) {
        return false;
    }
    g_autoptr(GString) rest = g_string_new(start + strlen("#1"));
    return trial->outcome.kind == OUTCOME_WRONG && accepts(trial, rest);
}

static bool is_right_among_more(const Trial *trial) {
    const gridlab_answer expected = builtin_test_numbers(trial->test);
    return trial->outcome.kind == OUTCOME_WRONG && trial->report.ending == ENDING_EXITED &&
           answer_is_buried(&expected, trial->output);
}

static bool is_right_but_for_status(const Trial *trial) {
    return trial->outcome.kind == OUTCOME_CRASH && trial->report.ending == ENDING_EXITED &&
           *trial->messages == '\0' && accepts(trial, trial->output);
}

static bool is_right_but_for_invisible(const Trial *trial) {
    g_autoptr(GString) visible = invisible_blank(trial->output);
    return trial->outcome.kind == OUTCOME_WRONG && accepts(trial, visible);
}

/* A program that printed nothing because of an exception does not have this habit. */
static bool is_silent(const Trial *trial) {
    return trial->outcome.kind == OUTCOME_WRONG &&
           strspn(trial->output->str, " \t\r\n") == trial->output->len &&
           !messages_name_exception(trial->messages);
}

typedef struct {
    const char *before; /* what the program is given before the input; or NULL */
    bool (*fits)(const Trial *trial);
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
    const Examination *examination;
    const Habit *habit;
    LikelyCause cause;
    guint telling, telling_matched; /* the tests whose answer is not 0, and those of them it fits */
} HabitScore;

/* A brief run, on the input with the habit's text before it. The trial's test is the plain one. */
static bool run_with_habit(const HabitScore *score, const Test *test, Trial *trial,
                           GError **error) {
    const Batch *batch = score->examination->batch;
    GString *text = instance_text(builtin_test_instance(test));
    g_string_prepend(text, score->habit->before != NULL ? score->habit->before : "");
    g_autoptr(Test) given = test_new(input_new(test->input->name));
    given->text = g_string_free_to_bytes(text);
    given->answer.bytes = g_bytes_ref(test->answer.bytes);
    if (!trial_run(batch->task, batch->subject, given,
                   builtin_brief_seconds(score->examination, test), trial, error)) {
        return false;
    }
    test_unref(trial->test);
    trial->test = test_ref(test);
    return true;
}

static bool run_in_batch(const Batch *batch, const Test *test, Trial *trial, GError **error) {
    return run_with_habit(batch->context, test, trial, error);
}

/* An answer of 0 tells little, since a program that has read nonsense often prints that too. */
static bool count_match(void *context, const Trial *trial) {
    HabitScore *score = context;
    const bool is_telling = builtin_test_numbers(trial->test).values[0] != 0;
    const bool matches =
        score->habit->fits(trial) || (is_right(trial) && !score->habit->admits_no_exception);
    score->cause.compared++;
    if (is_telling) {
        score->telling++;
    }
    if (matches) {
        score->cause.matched++;
    }
    if (matches && is_telling) {
        score->telling_matched++;
    }
    return score->cause.compared - score->cause.matched < MOST_MISMATCHES;
}

static bool is_shown(const HabitScore *score) {
    if (score->habit->admits_no_exception) {
        return score->cause.matched == score->cause.compared;
    }
    return score->telling > 0 && 100 * score->telling_matched >= LEAST_PERCENT * score->telling;
}

/* A habit is named even where a few answers are wrong besides, because it hides every other fault.
 */
static bool try_habit(const Examination *examination, const Habit *habit, const Trial *failure,
                      LikelyCause *cause, GError **error) {
    HabitScore score = {
        .examination = examination,
        .habit = habit,
        .cause = {.mistakes = {habit->mistake}, .rules = {habit->rule}, .is_habit = true}};
    g_auto(Trial) again = {0};
    if (habit->before != NULL && !run_with_habit(&score, failure->test, &again, error)) {
        return false;
    }
    if (!habit->fits(habit->before != NULL ? &again : failure)) {
        return true;
    }
    const Batch *checked = examination->batch;
    g_autoptr(GPtrArray) small = builtin_tests_thin_out(checked->tests, STRIDE);
    while (small->len > 0 && builtin_test_is_large(tests_at(small, small->len - 1))) {
        g_ptr_array_remove_index(small, small->len - 1);
    }
    g_auto(Batch) batch = {.task = checked->task,
                           .subject = checked->subject,
                           .tests = small,
                           .run = run_in_batch,
                           .watch = count_match,
                           .context = &score};
    if (!batch_run(&batch, "looking for the cause", error)) {
        return false;
    }
    if (is_shown(&score)) {
        *cause = score.cause;
    }
    return true;
}

/* A program that fails as it starts has not read its input either, and that is no habit. */
static bool may_read_elsewhere(const Subject *program, const Trial *failure) {
    if ((failure->outcome.kind == OUTCOME_WRONG && failure->report.ending == ENDING_EXITED) ||
        pattern_found("FileNotFound|ENOENT", failure->messages)) {
        return true;
    }
    g_autoptr(GString) source =
        program->source != NULL ? file_read(program->source->copy, SIZE_MAX, NULL) : NULL;
    return source != NULL &&
           pattern_found("(?m)^[^/\\n]*\\bfreopen(_s)?\\s*\\(.*stdin", source->str);
}

/* Gives the program its input through a pipe, and looks afterwards whether all of it is still
 * there.
 */
static bool leaves_input_unread(const Examination *examination, const Test *test, bool *unread,
                                GError **error) {
    g_autoptr(GString) text = instance_text(builtin_test_instance(test));
    int ends[2];
    if (text->len > PIPE_BYTES || !g_unix_open_pipe(ends, FD_CLOEXEC, NULL)) {
        return true;
    }
    const ssize_t written = write(ends[1], text->str, text->len);
    close(ends[1]);
    g_autofree char *path = g_strdup_printf("/dev/fd/%d", ends[0]);
    const bool possible = g_file_test(path, G_FILE_TEST_EXISTS); /* not without /proc */
    const RunnerSpec spec =
        trial_spec(examination->batch->subject, 2 * builtin_brief_seconds(examination, test));
    g_auto(Runner) runner = {0};
    const bool ran = !possible || runner_run(&runner, spec, path, error);
    int left = 0;
    *unread = possible && ioctl(ends[0], FIONREAD, &left) == 0 && left == written;
    close(ends[0]);
    return ran;
}

bool builtin_find_habit(const Examination *examination, const Trial *failure, LikelyCause *cause,
                        GError **error) {
    bool unread = false;
    if (may_read_elsewhere(examination->batch->subject, failure) &&
        !leaves_input_unread(examination, failure->test, &unread, error)) {
        return false;
    }
    if (unread) {
        *cause =
            (LikelyCause){.mistakes = {"never reads standard input"},
                          .rules = {"The input comes there, so remove any freopen or open of a "
                                    "file such as input.txt."},
                          .is_habit = true};
    }
    bool going = true;
    for (size_t i = 0; going && cause->mistakes[0] == NULL && i < COUNT_OF(habits); i++) {
        going = try_habit(examination, &habits[i], failure, cause, error);
    }
    return going;
}
