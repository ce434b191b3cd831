/* Running a C or C++ subject under the sanitizers. */
#pragma once

#include "bench/judge/check_subject.h"

/* On the check's failing input. It sets the line, if they see anything there. */
bool sanitizers_explain(const Batch *plain, SubjectCheck *check, GError **error);

/* On some of the tests, for a subject whose answers were right. A fault becomes the check's
 * failure. */
bool sanitizers_search(const Batch *plain, SubjectCheck *check, GError **error);
