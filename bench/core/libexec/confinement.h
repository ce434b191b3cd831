/* Confining a program, with Landlock and seccomp. Neither needs root, and nothing can lift them.
 * docs/sandbox.md says what they promise. */
#pragma once

#include <sys/resource.h>

#include "bench/core/libexec/broker.h"

typedef struct {
    int32_t version; /* Landlock's */
    int ruleset;
    struct rlimit open_files; /* the guard's limit before it raised that, for the program */
    Broker broker;
} Confinement;

/* In the guard, before it forks: makes the rules. The program may change what is in `folder`, and
 * do what the orders' words `read`, `list` and `write` allow for their paths. False after a
 * failure, with errno set. */
bool confinement_prepare(Confinement *confinement, const Orders *orders, const char *folder);

/* In the program's process: confines it and all that it starts to those rules and its standard
 * streams. False after a failure, with errno set. */
bool confinement_enter(const Confinement *confinement, const Orders *orders);
