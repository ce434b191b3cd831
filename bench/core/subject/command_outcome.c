#include "bench/core/subject/command_outcome.h"

#include <errno.h>

#include "bench/core/base/format.h"

/* The exit statuses that a shell gives to its own findings. */
enum { SHELL_NOT_FOUND = 127, SHELL_FIRST_SIGNAL = 129, SHELL_LAST_SIGNAL = 159 };

enum { SHOWN_LETTERS = 160 };

static bool has_shell(const Subject *subject) {
    return subject->command->shell != NULL && subject->source == NULL;
}

/* Whether the command itself chose to end with a status other than 0. */
static bool reports_failure(const Subject *subject, const GuardReport *report) {
    const bool stands_for_signal = has_shell(subject) && report->code >= SHELL_FIRST_SIGNAL &&
                                   report->code <= SHELL_LAST_SIGNAL;
    return report->ending == ENDING_EXITED && report->code != 0 && !stands_for_signal;
}

Outcome command_outcome(const Subject *subject, const GuardReport *report) {
    const bool is_excused = subject->command != NULL && subject->command->ignores_failure &&
                            reports_failure(subject, report);
    return is_excused ? (Outcome){OUTCOME_OK, ""} : outcome_of_ending(report);
}

/* Returns a new string that is fit to print, and empty if there are no messages. */
static char *last_line(const char *messages) {
    g_autofree char *all = g_strchomp(g_strdup(messages));
    const char *line_break = strrchr(all, '\n');
    g_autofree char *printable = format_printable(line_break != NULL ? line_break + 1 : all, false);
    return format_shortened(g_strstrip(printable), SHOWN_LETTERS);
}

/* A pipe ends with the status of its last command, so a missing command earlier in it shows only in
 * the shell's messages. Returns that message as a new string, or NULL. */
static char *find_missing_command(const Subject *subject, const Child *child) {
    g_autofree char *shell = g_path_get_basename(subject->command->shell[0]);
    g_autofree char *start = g_strconcat(shell, ":", NULL);
    g_auto(GStrv) lines = g_strsplit(child->messages, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        if (strstr(*line, start) != NULL && strstr(*line, " not found") != NULL) {
            return last_line(*line);
        }
    }
    const bool says_so =
        child->report.ending == ENDING_EXITED && child->report.code == SHELL_NOT_FOUND;
    return says_so ? last_line(child->last_messages->str) : NULL;
}

bool command_check_run(const Subject *subject, const Child *child, GError **error) {
    const GuardReport *report = &child->report;
    if (subject->command == NULL) {
        return true;
    }
    if (report->ending == ENDING_READ_TERMINAL) {
        return failure(error, EXIT_USAGE,
                       "'%s' reads the terminal, so it cannot be timed. Give it a file with "
                       "--input FILE, or add </dev/null to the command if it needs none",
                       subject->name);
    }
    if (report->ending == ENDING_NOT_STARTED &&
        (report->code == ENOENT || report->code == EACCES)) {
        return failure(error, EXIT_USAGE, "cannot run %s: %s", child->name,
                       g_strerror(report->code));
    }
    g_autofree char *missing =
        has_shell(subject) && child->messages != NULL ? find_missing_command(subject, child) : NULL;
    return missing == NULL || failure(error, EXIT_USAGE, "a command in '%s' is not found%s%s",
                                      subject->name, *missing != '\0' ? ": " : "", missing);
}

void command_add_advice(const Subject *subject, const GuardReport *report, const char *messages,
                        Outcome *outcome) {
    if (subject->command == NULL || outcome->kind != OUTCOME_CRASH) {
        return;
    }
    if (messages == NULL) {
        *outcome = outcome_new(OUTCOME_CRASH,
                               "%s when it was run again; if each run needs a fresh start, add "
                               "--prepare",
                               outcome->detail);
        return;
    }
    g_autofree char *said = last_line(messages);
    if (*said != '\0') {
        *outcome = outcome_new(OUTCOME_CRASH, "%s, and said '%s'", outcome->detail, said);
    }
    if (reports_failure(subject, report)) {
        *outcome = outcome_new(OUTCOME_CRASH, "%s; to time it all the same, add --ignore-failure",
                               outcome->detail);
    }
}
