/* Making a seccomp filter, which lets through every system call that none of its rules matches. */
#pragma once

#include <seccomp.h>
#include <stdbool.h>

typedef struct {
    scmp_filter_ctx context;
    int failure; /* the first, as a negative errno */
} Filter;

Filter filter_new(void);

/* `action` is one of libseccomp's, and `condition` may be NULL. Within one filter, no use of a call
 * may match two rules whose actions differ: libseccomp does not promise which of them wins. */
void filter_add(Filter *filter, int call, uint32_t action, const struct scmp_arg_cmp *condition);

/* Puts this process and all that it starts under the filter, for good. False after a failure of
 * this step or an earlier one, with errno set. */
bool filter_load(Filter *filter);
