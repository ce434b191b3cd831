/* What `gridlab check` says. The first words are the verdict. */
#pragma once

#include "bench/judge/check/check_subject.h"

/* All of it, for a subject that was checked or does not compile. */
void check_append_report(const SubjectCheck *check, const Subject *subject, GString *out);

/* Why it failed, in one line. A new string, which is empty if nothing is known. */
char *check_brief_cause(const SubjectCheck *check, const Subject *subject);

/* Where the fault was found, and its input if that is short. */
void failing_append(const Failing *failing, GString *out);
