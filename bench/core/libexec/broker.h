/* The broker is the part of the guard that decides the system calls which neither Landlock nor a
 * seccomp filter can judge. A filter sees only a call's numbers, so it cannot tell whose process an
 * id is or where a path leads. It hands such a call to the broker, and the caller waits for the
 * answer. */
#pragma once

#include "bench/core/libexec/orders.h"

typedef struct {
    /* A pair of sockets, through which the program's process sends the guard the listener. Each
     * descriptor is -1 while it is not open. */
    int guard_end, program_end;
    int listener; /* on which the kernel announces the calls */
    int folder;   /* the program's own */
} Broker;

#define NO_BROKER ((Broker){-1, -1, -1, -1})

/* The guard calls this before it forks. Returns false after a failure, with errno set. */
bool broker_open(Broker *broker, const char *folder);

/* The program's process calls this, to hand its calls to the broker from now on. With
 * `decides_signals` they include the calls that send signals. The kernel allows a process one
 * listener, and some containers have taken that one. The calls are then refused instead. False
 * after a failure, with errno set. */
bool broker_attach(const Broker *broker, const Orders *orders, bool decides_signals);

/* The guard polls this descriptor for input, which may be -1. */
int broker_descriptor(const Broker *broker);

/* Deals with the events that poll has reported. It never waits for the program. */
void broker_serve(Broker *broker, int events);
