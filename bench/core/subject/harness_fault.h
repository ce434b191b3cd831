/* Finding out whether a crash behind a harness is the harness's own. Only the runner uses it. */
#pragma once

#include "bench/core/subject/subject.h"

/* Call this when a subject has crashed on one of these inputs. It runs them under the sanitizers,
 * and fails if the reports name the harness and none of the variant's code, as it would for a
 * checker's crash. In any other case the blame stays with the variant: also if it spoiled the
 * memory on which the harness then crashed, or if the sanitizers cannot examine it. */
bool harness_fault_check(const Subject *subject, const char *const *paths, guint count,
                         GError **error);
