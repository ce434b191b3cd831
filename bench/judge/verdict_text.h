/* What `gridlab check` says. The first words are the verdict. */
#pragma once

#include "bench/judge/check_subject.h"

/* All of it, for a subject that was checked or does not compile. */
void check_append_report(const SubjectCheck *check, const Subject *subject, GString *out);

/* Why it failed, in one line. A new string, which is empty if nothing is known. */
char *check_brief_cause(const SubjectCheck *check, const Subject *subject);

/* Where the fault was found, and its input if that is short. */
void failing_append(const Failing *failing, GString *out);

/* A block under that title. Nothing is added for bytes that are NULL, or too many to show. */
void verdict_append_bytes(const char *title, GBytes *bytes, GString *out);

/* A block for the end of a subject's standard error, unless that is NULL or empty. */
void verdict_append_messages(const Subject *subject, const char *messages, GString *out);
