/* Running another program within limits, so that nothing of it is left behind. The guard
 * (core/libexec/guard.c) enforces the limits. Output comes through pipes, so a full disk cannot cut
 * it short. */
#pragma once

#include "bench/core/base/condenser.h"
#include "bench/core/libexec/guard.h"
#include "bench/core/process/sandbox.h"

/* A limit of 0 is no limit. */
typedef struct {
    double seconds;        /* without its waits for a CPU */
    double cpu_seconds;    /* of the whole process tree */
    uint64_t memory_bytes; /* resident, of the whole process tree; watching it takes CPU time */
    uint64_t output_bytes; /* for standard output, and for each file that it writes */
    uint64_t stack_bytes;  /* 0 leaves the limit on the stack as gridlab's own is */
} ChildLimits;

typedef struct {
    const char *const *argv;
    const char *input;              /* the file of its standard input; NULL for none */
    const char *const *environment; /* NAME=VALUE, besides gridlab's own; or NULL */
    ChildLimits limits;
    const Access *access; /* NULL for gridlab's own programs and tools, which are not confined */
    const char *const *orders; /* further ones for the guard; or NULL */
    /* gridlab changes a few variables for its children, such as TMPDIR. With this it does not. */
    bool keeps_environment;
    bool condenses_output; /* its standard output may have any size, as condenser.h says */
} ChildCommand;

/* Returns the guard's orders for that command, as core/libexec/orders.h says. */
GStrv child_orders(const ChildCommand *command);

typedef enum { PIPE_OUTPUT, PIPE_MESSAGES, PIPE_REPORT, PIPE_COUNT } ChildPipe;

/* Start from `Child child = {0}`. */
typedef struct {
    GuardReport report;
    GString *output;
    char *messages;         /* the start of its standard error, fit to print */
    GString *last_messages; /* its end, as it was written but for any null bytes */
    uint64_t message_bytes;
    Condenser condenser; /* if the output is condensed */

    /* The rest is used only while the child runs. */
    char *name;
    GPid guard;
    /* The process id of a worker, once that has said it. Every deadline is then extended by the
     * worker's waits for a CPU. */
    GPid program;
    /* The waits by which deadlines have been extended so far. */
    uint64_t granted_ns;
    int requests, pipes[PIPE_COUNT];
    GString *raw_messages;
    ChildLimits limits;
    uint64_t output_limit;
    bool condenses_output;
    Ending stopped_for; /* ENDING_EXITED unless gridlab ended it */
} Child;

/* Fails only if the child cannot be started, if it fails from a shortage as shortage.h has it, or
 * after an interrupt. How the child fared is in `child->report`. */
bool child_run(ChildCommand command, Child *child, GError **error);

/* The same in steps, for a conversation: the child's standard input is what child_send sends. */
bool child_start(ChildCommand command, Child *child, GError **error);
void child_send(const Child *child, const char *text);
/* Returns the child's next line as a new string, without its line break. Returns NULL if the child
 * ended, or was ended because no line came within `seconds`. */
char *child_read_line(Child *child, double seconds);
/* Closes the child's standard input, and waits for the child to end. If it is still running after
 * `seconds`, it is stopped. */
bool child_finish(Child *child, double seconds, GError **error);

/* For a hook, whose guard lives on after its report: waits only for that report. */
bool child_await_report(Child *child, GError **error);

bool child_succeeded(const Child *child);

/* Fails if the guard could not start that program, or was itself stopped. */
bool report_check_started(const GuardReport *report, const char *name, GError **error);

/* A new string, such as "ended by signal 11 (Segmentation fault)". */
char *ending_describe(const GuardReport *report);

/* For a tool that did not succeed, sets a system failure that quotes what the tool said. Returns
 * false. */
bool child_blame_tool(const Child *child, const char *tool, GError **error);

/* Ends the child if it still runs. */
void child_clear(Child *child);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Child, child_clear)
