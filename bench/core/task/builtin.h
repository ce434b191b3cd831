/* The adapter of a built-in problem. Its generators and its reference run in this process. */
#pragma once

#include "bench/core/task/task.h"

extern const TaskKind builtin_kind;

const Task *task_of_problem(const Problem *problem);

/* The problem of a built-in task, and NULL for any other. Only this kind's adapter may ask. */
const Problem *builtin_problem(const Task *task);

/* Reads --size and --steps within the problem's limits. A NULL text gives GRIDLAB_DEFAULT. */
bool builtin_parse_shape(const Problem *problem, const char *size_text, const char *steps_text,
                         int64_t *size, int64_t *steps, GError **error);

/* An instance of a family. NULL after a failure. */
Instance *builtin_instance(const Problem *problem, const InputOrder *order, GError **error);

/* Writes the instance into the scratch folder. NULL after a failure. */
Input *input_of_instance(const Instance *instance, GError **error);

/* The bytes that stand for those numbers. */
GBytes *builtin_answer(const gridlab_answer *numbers);
