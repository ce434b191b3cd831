/* The one way to run a subject: open it, have it solve its inputs, and close it. Whether it is a
 * process or a worker is decided here, and so are its limits and its sandbox.
 *
 * These fail only if the machine, a tool or a harness does. A failure of the subject goes into
 * `outcome`, after which the runner does nothing more. Nothing here looks at an answer. */
#pragma once

#include "bench/core/subject/worker.h"

/* Where an output goes that nobody reads. It is not /dev/null, since programs such as grep and tar
 * notice that one, and then skip most of their work. */
#define DISCARDED_OUTPUT "/dev/zero"

typedef enum {
    RUN_AS_USUAL,   /* a program as a process for each input, and anything else in one worker */
    RUN_AS_PROCESS, /* a variant too runs as a process */
    RUN_TOGETHER,   /* a program's inputs in one process, if it has `many_inputs_argv` */
} RunMode;

typedef struct {
    const Subject *subject;
    const GPtrArray *paths; /* of the inputs; NULL stands in it for a test that has none */
    RunMode mode;
    /* Of each process. In a worker, `seconds` is for each request. */
    ChildLimits limits;

    /* For a process. Each list ends with NULL, or is NULL. */
    const char *const *arguments;
    const char *const *readable;    /* the files that those name */
    const char *const *environment; /* NAME=VALUE, besides the subject's own */
    const char *kept_folder;        /* as in access_keep_folder; or NULL */
    const Settings *swept;          /* as in subject_values; or NULL */
    bool discards_output;           /* into DISCARDED_OUTPUT */
    bool needs_lines;               /* so a command's output is not condensed to its words */
    bool is_first_run; /* so a command without input is watched for reading the terminal */

    /* For a worker. */
    Phase phase;         /* without a name, the whole solve */
    double load_seconds; /* the allowance for reading the inputs, if they are large */
    uint64_t addresses;  /* the seed of lab/worker/addresses.h; or 0, for random ones */

    /* The input that a user's library solves each time it is loaded; or NULL. */
    const char *warm_up;
    bool may_crash; /* on that input, so a crash is not looked into */

    bool counts_usage;           /* allocations, heap and stack, through core/libexec/usage.h */
    const char *const *wrapper;  /* a tool's command to run it under; or NULL */
    const char *writable_folder; /* where that tool, or the subject, may write; or NULL */
} RunnerSpec;

/* Start from `Runner runner = {0}`. */
typedef struct {
    RunnerSpec spec;
    Outcome outcome;
    bool not_loaded; /* it failed before it saw any input */

    /* Of one solve, from the last runner_solve or runner_time. */
    Sample sample;
    double cost_ns; /* with any untimed preparation, and without waits for a CPU */
    bool has_threads;

    /* From runner_collect: each input's first output, which is empty if there was none. If a later
     * solve gave another, `changed_input` counts from 1. */
    GPtrArray *outputs; /* of GString */
    guint changed_input;
    GString *changed_to;
    guint changes_seen; /* of that input */

    /* Its last process. The report and the messages are whole after runner_close. */
    Child *child;

    Worker worker;
    Child process;
    char *output_folder;  /* of a worker with a harness */
    char *library_folder; /* with the copies that a worker loads in a round */
    GStrv library_copies;
} Runner;

bool runner_open(Runner *runner, RunnerSpec spec, GError **error);

/* The two halves of runner_open, for starting several workers side by side. */
bool runner_start(Runner *runner, RunnerSpec spec, GError **error);
bool runner_await(Runner *runner, GError **error);

/* Solves each input once. */
bool runner_solve(Runner *runner, GError **error);

/* Times one slice. A process takes only `only_input` from it, and is timed by its guard. */
bool runner_time(Runner *runner, Slice slice, GError **error);

bool runner_collect(Runner *runner, GError **error);

/* Sets `changed_input` and `changed_to` to the next changed output. After the last one,
 * `changed_input` is 0. Behind a harness every change is reported, since several outputs may be
 * right. For a built-in problem only the first is. */
bool runner_next_change(Runner *runner, GError **error);

/* Lets a worker end by itself. */
bool runner_close(Runner *runner, GError **error);

/* Opens, solves, collects and closes, for one input in place of the spec's `paths`. */
bool runner_run(Runner *runner, RunnerSpec spec, const char *path, GError **error);

/* Ends whatever still runs. The runner can then be opened again. */
void runner_clear(Runner *runner);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Runner, runner_clear)

static inline GString *runner_output(const Runner *runner, guint input) {
    return g_ptr_array_index(runner->outputs, input);
}

/* The worker's last reply. */
static inline const Message *runner_reply(const Runner *runner) {
    return &runner->worker.reply;
}

/* For a timer that starts a process itself. runner_orders returns the guard's orders for one run on
 * the input at `path`, followed by those in `more`. runner_prepare runs the user's hooks, and must
 * come right before that run. */
GStrv runner_orders(const RunnerSpec *spec, const char *path, uint32_t layout,
                    const char *const *more);
bool runner_prepare(const RunnerSpec *spec, const char *path, GError **error);
