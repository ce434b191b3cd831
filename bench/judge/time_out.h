/* A run that was stopped for its time: of a slow program, of one that does not end, or of a right
 * one that was held up. */
#pragma once

#include "bench/judge/check_subject.h"

/* The check has that run as its failure. Afterwards its outcome says which it was. For a subject
 * that is only slow, the result is that of a longer run, which may also show a wrong answer. */
bool time_out_settle(const Batch *batch, SubjectCheck *check, GError **error);

/* For a slow subject: its time in another language that runs the same file, if that is installed.
 */
bool time_out_try_faster(const Batch *batch, SubjectCheck *check, GError **error);
