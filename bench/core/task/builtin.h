/* The task of a built-in problem. Its generators and its reference run in this process. */
#pragma once

#include "bench/core/task/task.h"

/* Gives the input its file, in the scratch folder, and the instance's figures. */
bool builtin_write(const Instance *instance, Input *input, GError **error);

/* An input of a family. NULL after a failure. */
Instance *builtin_instance(const Problem *problem, const InputOrder *order, GError **error);

/* The bytes that stand for those numbers. */
GBytes *builtin_answer(const gridlab_answer *numbers);
