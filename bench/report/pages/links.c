#include "bench/report/pages/links.h"

#include "bench/core/base/words.h"

static char *join(const char *const *parts) {
    GString *id = g_string_new(*parts++);
    for (; *parts != NULL; parts++) {
        g_string_append_c(id, '/');
        g_string_append_uri_escaped(id, *parts, "+@", FALSE);
    }
    return g_string_free(id, FALSE);
}

char *link_to_variant(const char *problem, const char *name) {
    return join(WORDS("variant", problem, name));
}

/* Joined files may have one workload's name with different settings. */
char *link_to_case(const CaseResult *case_result) {
    const char *settings = case_result->settings.count > 0 ? case_result->settings_key : NULL;
    return join(WORDS("workload", case_result->problem, case_result->workload,
                      timer_names[case_result->timer], case_result->phase.name, settings));
}
