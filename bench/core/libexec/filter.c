#include "bench/core/libexec/filter.h"

#include <errno.h>
#include <stddef.h>

enum { SEARCH_AS_A_TREE = 2 };

/* Without the attribute SSB, some kernels turn on a mitigation that halves the speed of whatever
 * has a filter. */
Filter filter_new(void) {
    scmp_filter_ctx context = seccomp_init(SCMP_ACT_ALLOW);
    if (context == NULL) {
        return (Filter){NULL, -ENOMEM};
    }
    seccomp_attr_set(context, SCMP_FLTATR_CTL_SSB, 1);
    seccomp_attr_set(context, SCMP_FLTATR_CTL_OPTIMIZE, SEARCH_AS_A_TREE);
    return (Filter){context, 0};
}

void filter_add(Filter *filter, int call, uint32_t action, const struct scmp_arg_cmp *condition) {
    if (filter->failure == 0) {
        filter->failure =
            seccomp_rule_add_array(filter->context, action, call, condition != NULL, condition);
    }
}

bool filter_load(Filter *filter) {
    if (filter->failure == 0) {
        filter->failure = seccomp_load(filter->context);
    }
    errno = -filter->failure;
    return filter->failure == 0;
}
