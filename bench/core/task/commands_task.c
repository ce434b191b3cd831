/* The adapter for where no problem is named. An input is any file, and two outputs agree if they
 * have the same words. */
#include "bench/core/task/difference.h"
#include "bench/core/task/task.h"

static bool take_file(const Task *task G_GNUC_UNUSED, const char *path, Input *input,
                      GError **error) {
    return input_take_file(input, path, error);
}

static bool accepts(const Task *task G_GNUC_UNUSED, const Input *input G_GNUC_UNUSED,
                    const Answer *answer, const GString *output, Acceptance *acceptance,
                    GError **error G_GNUC_UNUSED) {
    acceptance->is_right = outputs_match(answer->bytes, output, SAME_WORDS);
    return true;
}

static Subject *open_subject(const Task *task, const char *given, Opening opening, GError **error) {
    opening.limits = task->limits;
    opening.wanted = WANTED_PROGRAM;
    return subject_open(given, &opening, error);
}

static const TaskKind commands_kind = {
    .take_file = take_file,
    .accepts = accepts,
    .open_subject = open_subject,
};

static Task task_named(const char *name, Timer timer) {
    Task task = task_empty(&commands_kind);
    task.name = task.title = name;
    task.limits = USUAL_LIMITS;
    task.race.timer = timer_names[timer];
    task.may_take_any_output = true;
    return task;
}

const Task *task_of_commands(void) {
    static Task task;
    if (task.kind == NULL) {
        task = task_named(COMMANDS_NAME, TIMER_PROCESS);
    }
    return &task;
}

const Task *task_of_benchmarks(void) {
    static Task task;
    if (task.kind == NULL) {
        task = task_named(BENCHMARKS_NAME, TIMER_KERNEL);
        task.any_output = true;
    }
    return &task;
}
