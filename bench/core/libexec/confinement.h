/* The guard's half of the sandbox, which confines a program with Landlock and seccomp. Neither
 * needs root, and nothing can lift them. core/process/sandbox.h is gridlab's half, which decides
 * what the program may reach. docs/sandbox.md says what the two promise. */
#pragma once

#include <sys/resource.h>

#include "bench/core/libexec/broker.h"

typedef struct {
    int32_t version; /* Landlock's */
    int ruleset;
    struct rlimit open_files; /* the limit before the guard raised it; the program gets this */
    Broker broker;
} Confinement;

/* The guard calls this before it forks, to make the rules. The program may change what is in
 * `folder`, and do what the orders' words `read`, `list` and `write` allow for their paths. False
 * after a failure, with errno set. */
bool confinement_prepare(Confinement *confinement, const Orders *orders, const char *folder);

/* The program's process calls this. It confines that process and all that it starts to those rules
 * and its standard streams. False after a failure, with errno set. */
bool confinement_enter(const Confinement *confinement, const Orders *orders);
