/* Ctrl-C and its like ask a command to stop, so that it can keep its results and clean up. */
#pragma once

#include "bench/core/base/failure.h"

void interrupt_catch(void);
bool interrupt_seen(void);

/* Returns false, with an error, once a stop was asked for. */
bool interrupt_check(GError **error);

/* Lets children start again after a stop was asked for, so that a user's --cleanup can run. Another
 * Ctrl-C stops that too. */
void interrupt_forget(void);

/* A forked copy of gridlab calls this. It then ignores Ctrl-C, and its parent ends it. */
void interrupt_leave_to_parent(void);

/* Returns a descriptor for poll, which becomes readable once a stop was asked for. It is -1 before
 * interrupt_catch. */
int interrupt_descriptor(void);
