/* Running a C or C++ subject under the sanitizers. */
#pragma once

#include "bench/judge/check/check_subject.h"

/* A sanitized run is many times slower, so it is ended after a number of basic blocks, which is no
 * fault. This many take about half a second. The limit on time is for loops in libraries, whose
 * blocks are not counted. */
enum { SEARCH_BLOCKS = 100000000, SANITIZED_SECONDS = 20 };

/* Whether it is a C or C++ source. */
bool sanitizers_take(const Subject *subject);

/* `*sanitized` stays NULL if they do not take it, or if they cannot be compiled here. In the second
 * case `*trouble` is a new string that says why. */
bool sanitizers_open(const Subject *subject, guint blocks, Subject **sanitized, char **trouble,
                     GError **error);

/* On the check's failing input. It sets the line, if they see anything there. */
bool sanitizers_explain(const Batch *plain, SubjectCheck *check, GError **error);

/* On some of the tests, for a subject whose answers were right. A fault becomes the check's
 * failure. With `whole_inputs` none is cut, and each run may be twenty times as long. */
bool sanitizers_search(const Batch *plain, bool whole_inputs, SubjectCheck *check, GError **error);
