/* The words in which `check` and `grade` give a verdict. Each function returns a new string, for a
 * subject that was checked or that is unfit to run. A verdict on speed is worded in
 * report/text/verdict_text.h. */
#pragma once

#include "bench/judge/check/check_subject.h"

/* The whole report. Its first words are the verdict. */
char *verdict_report(const SubjectCheck *check);

/* Why the subject failed, in one line for a table. It is empty if nothing is known. */
char *verdict_cause(const SubjectCheck *check);
