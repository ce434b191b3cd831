/* The options that `bench`, `diff` and `explain` take where no problem is named. This file turns
 * them and the command's words into contestants, and into the suite that those race on.
 *
 * The values of --set either race each other, as contestants of their own, or are the axis of a
 * sweep, at each point of which all the commands race. */
#pragma once

#include "bench/lab/plan/choices.h"

/* Start from `Commands commands = {0}`. It must outlive the subjects that are opened with it. */
typedef struct {
    /* As the options give them. Each text and each list may be NULL. */
    GStrv settings, names, setups, prepares, cleanups;
    const char *shell;
    bool ignores_failure, is_confined;
    bool are_benchmarks; /* they are Google Benchmark programs */
    const char *filter;  /* of their benchmarks */

    /* From commands_expand. There is one of `options` for each of `words`. */
    GStrv words;
    CommandOptions *options;
    bool is_swept; /* the values are the axis of a sweep */

    /* What those options point into. */
    Suite *values; /* one workload, with a parameter for each --set */
    GStrv shell_words;
    GPtrArray *filled_names;
} Commands;

/* Checks the options against each other, and makes the contestants. The values race each other if
 * `values_race`, which needs one word. `has_input` says whether {input} has anything to stand for.
 */
bool commands_expand(Commands *commands, GStrv words, bool values_race, bool has_input,
                     GError **error);

static inline const Task *commands_task(const Commands *commands) {
    return commands->are_benchmarks ? task_of_benchmarks() : task_of_commands();
}

/* A workload for each of `inputs`, or one without an input if that is NULL. Google Benchmark
 * programs, which the choices have, are asked for their workloads instead. NULL after a failure. */
Suite *commands_suite(const Commands *commands, GStrv inputs, const Choices *choices,
                      GError **error);

void commands_clear(Commands *commands);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Commands, commands_clear)
