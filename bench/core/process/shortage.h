/* What a program lacks through no fault of its own: room in TMPDIR, or what the user's `ulimit`
 * allows. Each check fails with a system failure that names the limit. */
#pragma once

#include "bench/core/process/child.h"

/* Whether TMPDIR has less room than the sandbox lets a program use. */
bool shortage_disk_is_small(void);

/* Whether a program may have less memory or room for files than those limits grant it. */
bool shortage_is_possible(const ChildLimits *limits);

/* Fails if the messages of a program that has failed tell of such a shortage. */
bool shortage_check_messages(const char *messages, const ChildLimits *limits, GError **error);

/* Fails if the program filled the disk, even if it then succeeded, or if the signal of one of the
 * user's limits ended it. */
bool shortage_check_ending(const GuardReport *report, const ChildLimits *limits, GError **error);

/* Fails if an output that went to a file has reached the user's limit on a file's size. Some
 * runtimes let such an output be cut short without any error. */
bool shortage_check_output(uint64_t bytes, const ChildLimits *limits, GError **error);

/* The user's limits on memory and files, as in "ulimit -f (100 KiB)". A new string, which is empty
 * if there are none. */
char *shortage_list_limits(void);
