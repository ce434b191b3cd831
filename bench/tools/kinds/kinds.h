/* The kinds of task that the program knows, and what each does for the commands that treat every
 * kind in its own way. A TaskKind cannot hold these hooks, since they need rooms that core/ may not
 * include. */
#pragma once

#include "bench/tools/check.h"
#include "bench/tools/gen.h"
#include "bench/tools/hunt/hunt.h"
#include "bench/tools/run.h"

typedef struct {
    const TaskKind *kind;

    /* Prints what the task has, for `gridlab list`. */
    bool (*list)(const Task *task, GError **error);

    /* Prints one input. */
    bool (*gen)(const Task *task, const GenRequest *request, GError **error);

    /* Refuses the options that make no sense for the kind, and gives the hunt its search. */
    bool (*plan_hunt)(Hunt *hunt, GError **error);

    /* Usually check_programs. */
    bool (*check)(CheckRequest *request, GError **error);

    /* Usually run_race_and_present. */
    RunSteps *run;

    /* NULL if a class can be graded on such a task. Otherwise it fails, and says why. */
    bool (*refuse_grade)(const Task *task, GError **error);
} KindCommands;

extern const KindCommands builtin_commands, package_commands, folder_commands;

/* Hands every kind to task_find. */
void kinds_register(void);

/* For a task that task_find has returned. */
const KindCommands *kind_commands(const Task *task);
