/* Finding out whether a crash behind a harness is the harness's own. Only the runner uses it. */
#pragma once

#include "bench/core/subject/subject.h"

/* For a subject that crashed on one of these inputs. Fails, as for a checker's crash, if the
 * sanitizers' reports name the harness and none of the variant's code. So a variant that spoils the
 * memory on which the harness then crashes keeps the blame, as does any that they cannot examine.
 */
bool harness_fault_check(const Subject *subject, const char *const *paths, guint count,
                         GError **error);
