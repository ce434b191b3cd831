/* What the end of a run means for a user's command, which has no judge to word it. Each function
 * takes any subject, and leaves alone one that has no CommandOptions. */
#pragma once

#include "bench/core/subject/subject.h"

/* As outcome_of_ending, but --ignore-failure excuses an exit status. It excuses no signal. */
Outcome command_outcome(const Subject *subject, const GuardReport *report);

/* Fails if the run shows a mistake in what the user typed: the command was not found, or it read
 * the terminal. */
bool command_check_run(const Subject *subject, const Child *child, GError **error);

/* Adds to a failed command's outcome the last line of its messages, and what the user can do.
 * `messages` is NULL for a timed run, which comes after a run that went well. */
void command_add_advice(const Subject *subject, const GuardReport *report, const char *messages,
                        Outcome *outcome);
