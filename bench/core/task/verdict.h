/* The one place that says whether an output is right, for the judge and the lab alike. The
 * comparison itself is the kind's hook `accepts`: in builtin.c for a built-in problem, in
 * commands_task.c where no problem is named, and in checker.c for any other task. */
#pragma once

#include "bench/core/task/task.h"

/* An output, and what it is held against. It need not come from a contest package's submission. */
typedef struct {
    const Input *input; /* a built-in problem does without, and a command may have none */
    const Answer *answer;
    const Subject *subject; /* that gave the output; or NULL, for any outside program */
    const GString *output;
} Submission;

/* Leaves an outcome alone that is not OK. Otherwise it becomes OUTCOME_WRONG if the output is, and
 * OUTCOME_DISPUTED if only other variants speak against it. `*note` is set if the output is
 * accepted although it differs; `note` may be NULL. Fails if a checker does, or there is no answer.
 */
bool task_judge(const Task *task, Submission submission, Outcome *outcome, const char **note,
                GError **error);

/* The same with the output as its own answer, which shows what is wrong whatever the answer is. */
bool task_judge_alone(const Task *task, const Input *input, const GString *output, Outcome *outcome,
                      GError **error);

/* Adds to a cache's key all that task_judge depends on, besides the output and its subject. The
 * input must have a hash. Fails if the checker cannot be opened. */
bool task_append_judging_key(const Task *task, const Input *input, const Answer *answer,
                             GString *key, GError **error);
