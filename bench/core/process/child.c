#include "bench/core/process/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <inttypes.h>
#include <math.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "bench/core/base/format.h"
#include "bench/core/base/interrupt.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/linux.h"
#include "bench/core/process/shortage.h"

enum { KEPT_OUTPUT = 256 << 20, KEPT_MESSAGES = 4000, KEPT_LAST_MESSAGES = 1 << 17 };

/* BENCHMARK_* variables are flags to Google Benchmark, and can remove every result. gnuplot fails
 * on a GNUTERM that it lacks. */
static bool is_withheld(const char *variable) {
    return g_str_has_prefix(variable, "BENCHMARK_") || strcmp(variable, "GNUTERM") == 0;
}

/* Whatever a child leaves in TMPDIR goes with the scratch folder. */
static GStrv guard_environment(void) {
    GStrv environment = g_get_environ();
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name != NULL; name++) {
        if (is_withheld(*name)) {
            environment = g_environ_unsetenv(environment, *name);
        }
    }
    g_autofree char *scratch = scratch_path("");
    return g_environ_setenv(environment, "TMPDIR", scratch, TRUE);
}

/* Adds the orders that undo the changes of guard_environment. */
static void restore_environment(GStrvBuilder *orders) {
    g_strv_builder_add(orders, "set=TMPDIR");
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name != NULL; name++) {
        if (is_withheld(*name) || strcmp(*name, "TMPDIR") == 0) {
            g_autofree char *order = g_strjoin("=", "set", *name, g_getenv(*name), NULL);
            g_strv_builder_add(orders, order);
        }
    }
}

static void add_number(GStrvBuilder *orders, const char *name, uint64_t number) {
    g_autofree char *order = g_strdup_printf("%s=%" PRIu64, name, number);
    g_strv_builder_add(orders, order);
}

static void add_each(GStrvBuilder *orders, const char *name, const char *const *values) {
    for (; values != NULL && *values != NULL; values++) {
        g_autofree char *order = g_strjoin("=", name, *values, NULL);
        g_strv_builder_add(orders, order);
    }
}

GStrv child_orders(const ChildCommand *command) {
    const ChildLimits *limits = &command->limits;
    g_autoptr(GStrvBuilder) orders = g_strv_builder_new();
    add_number(orders, "nanoseconds", (uint64_t)(fmin(limits->seconds, 1e9) * 1e9));
    add_number(orders, "cpu_ns", (uint64_t)(fmin(limits->cpu_seconds, 1e9) * 1e9));
    add_number(orders, "memory", limits->memory_bytes);
    add_number(orders, "file_bytes", limits->output_bytes);
    add_number(orders, "stack", limits->stack_bytes);
    sandbox_add_orders(command->access, orders);
    if (command->keeps_environment) {
        restore_environment(orders);
    }
    add_each(orders, "set", command->environment);
    strv_builder_add_all(orders, (char *const *)command->orders);
    g_strv_builder_add(orders, "--");
    g_strv_builder_addv(orders, (const char **)command->argv);
    return g_strv_builder_end(orders);
}

static GStrv guarded(const ChildCommand *command) {
    g_autofree char *guard = paths_helper("guard");
    g_auto(GStrv) orders = child_orders(command);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, guard);
    g_strv_builder_addv(builder, (const char **)orders);
    return g_strv_builder_end(builder);
}

/* `streams` become the guard's descriptors 0 to 3. It starts with SIGTERM blocked, so that even a
 * stop in its first moment gets a report. Returns errno, or 0. */
static int spawn_guard(const ChildCommand *command, const int streams[4], GPid *guard) {
    g_auto(GStrv) argv = guarded(command);
    g_auto(GStrv) environment = guard_environment();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int target = 0; target <= GUARD_REPORT_DESCRIPTOR; target++) {
        posix_spawn_file_actions_adddup2(&actions, streams[target], target);
    }
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGTERM);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &blocked);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int cause = posix_spawn(guard, argv[0], &actions, &attributes, argv, environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return cause;
}

static void close_descriptor(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

/* Requests go through a socket, where writing to a dead child need not raise SIGPIPE. */
static bool open_streams(const char *input, Child *child, int streams[4]) {
    int ends[2] = {-1, -1};
    if (input != NULL) {
        ends[0] = open(input, O_RDONLY | O_CLOEXEC);
    } else {
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
    }
    streams[0] = ends[0];
    child->requests = ends[1];
    bool opened = ends[0] >= 0;
    for (ChildPipe which = 0; which < PIPE_COUNT; which++) {
        opened = opened && g_unix_open_pipe(ends, FD_CLOEXEC, NULL);
        child->pipes[which] = opened ? ends[0] : -1;
        streams[1 + which] = opened ? ends[1] : -1;
    }
    return opened;
}

static void close_streams(Child *child) {
    close_descriptor(&child->requests);
    for (ChildPipe which = 0; which < PIPE_COUNT; which++) {
        close_descriptor(&child->pipes[which]);
    }
}

bool child_start(ChildCommand command, Child *child, GError **error) {
    child_clear(child);
    if (!interrupt_check(error) || !scratch_open(error)) {
        return false;
    }
    int streams[4];
    const int cause = open_streams(command.input, child, streams)
                          ? spawn_guard(&command, streams, &child->guard)
                          : errno;
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) {
        close_descriptor(&streams[i]);
    }
    if (cause != 0) {
        close_streams(child);
        child->guard = 0;
        return failure(error, EXIT_SYSTEM, "cannot start %s through libexec/gridlab/guard: %s",
                       command.argv[0], g_strerror(cause));
    }
    child->name = g_strdup(command.argv[0]);
    child->report.ending = ENDING_STOPPED;
    child->output = g_string_new(NULL);
    child->raw_messages = g_string_new(NULL);
    child->last_messages = g_string_new(NULL);
    child->limits = command.limits;
    child->condenses_output = command.condenses_output;
    child->output_limit =
        command.limits.output_bytes != 0 ? command.limits.output_bytes : KEPT_OUTPUT;
    return true;
}

void child_send(const Child *child, const char *text) {
    send(child->requests, text, strlen(text), MSG_NOSIGNAL);
}

static void stop(Child *child, Ending reason) {
    if (child->stopped_for == ENDING_EXITED) {
        child->stopped_for = reason;
        kill(child->guard, SIGTERM);
    }
}

static void keep_messages(Child *child, char *piece, ssize_t count) {
    for (char *null = piece; (null = memchr(null, '\0', (size_t)(piece + count - null))) != NULL;) {
        *null = ' ';
    }
    g_string_append_len(child->raw_messages, piece,
                        MIN(count, KEPT_MESSAGES - (gssize)child->raw_messages->len));
    GString *last = g_string_append_len(child->last_messages, piece, count);
    g_string_erase(last, 0, MAX((gssize)last->len - KEPT_LAST_MESSAGES, 0));
    child->message_bytes += (uint64_t)count;
}

static void take_bytes(Child *child, ChildPipe which) {
    char piece[1 << 16];
    const ssize_t count = read(child->pipes[which], piece, sizeof piece);
    if (count <= 0 || which == PIPE_REPORT) {
        close_descriptor(&child->pipes[which]);
    }
    if (which == PIPE_REPORT && count == sizeof child->report) {
        memcpy(&child->report, piece, sizeof child->report);
    } else if (which == PIPE_MESSAGES && count > 0) {
        keep_messages(child, piece, count);
    } else if (which == PIPE_OUTPUT && count > 0 && child->condenses_output) {
        condenser_add(&child->condenser, piece, (size_t)count, child->output);
    } else if (which == PIPE_OUTPUT && count > 0) {
        g_string_append_len(child->output, piece, count);
        if (child->output->len >= child->output_limit) {
            stop(child, ENDING_TOO_MUCH_OUTPUT);
            close_descriptor(&child->pipes[which]);
        }
    }
}

/* Returns the seconds that the child's program has waited for a CPU since the last call. */
static double grant_waits(Child *child) {
    const uint64_t before = child->granted_ns;
    if (child->program != 0) {
        child->granted_ns = MAX(before, linux_schedule(child->program).waited_ns);
    }
    return (double)(child->granted_ns - before) / 1e9;
}

/* Waits for one event, and returns false when no more can come. Once the guard has reported, only
 * what is already in the pipes is read: a process that escaped it could hold them open. */
static bool take_event(Child *child, double *deadline) {
    if (clock_seconds() >= *deadline) {
        *deadline += grant_waits(child);
    }
    const bool ended = child->pipes[PIPE_REPORT] < 0;
    const bool stopping = child->stopped_for != ENDING_EXITED;
    struct pollfd watched[PIPE_COUNT + 1] = {
        [PIPE_COUNT] = {ended || stopping ? -1 : interrupt_descriptor(), POLLIN, 0}};
    for (ChildPipe which = 0; which < PIPE_COUNT; which++) {
        watched[which] = (struct pollfd){child->pipes[which], POLLIN, 0};
    }
    const double left = stopping ? INFINITY : fmax(0, *deadline - clock_seconds());
    const int ready = poll(watched, PIPE_COUNT + 1, ended ? 0 : (int)ceil(fmin(left, 1e6) * 1000));
    for (ChildPipe which = 0; ready > 0 && which < PIPE_COUNT; which++) {
        if (watched[which].revents != 0) {
            take_bytes(child, which);
        }
    }
    if (!ended && (interrupt_seen() || left == 0)) {
        stop(child, interrupt_seen() ? ENDING_STOPPED : ENDING_OUT_OF_TIME);
    }
    return !ended || ready != 0;
}

char *child_read_line(Child *child, double seconds) {
    double deadline = clock_seconds() + seconds;
    const char *end = NULL;
    while ((end = memchr(child->output->str, '\n', child->output->len)) == NULL) {
        if (!take_event(child, &deadline)) {
            return NULL;
        }
    }
    if (child->stopped_for != ENDING_EXITED) {
        return NULL;
    }
    char *line = g_strndup(child->output->str, (gsize)(end - child->output->str));
    g_string_erase(child->output, 0, end + 1 - child->output->str);
    return line;
}

static bool check_shortage(const Child *child, GError **error) {
    const bool failed_by_itself =
        child->report.ending <= ENDING_SIGNALLED && !child_succeeded(child);
    return shortage_check_ending(&child->report, &child->limits, error) &&
           (!failed_by_itself ||
            shortage_check_messages(child->last_messages->str, &child->limits, error));
}

static void take_all_events(Child *child, double seconds) {
    double deadline = clock_seconds() + seconds;
    while (take_event(child, &deadline)) {
    }
}

bool child_await_report(Child *child, GError **error) {
    take_all_events(child, INFINITY);
    return interrupt_check(error) && report_check_started(&child->report, child->name, error);
}

bool child_finish(Child *child, double seconds, GError **error) {
    close_descriptor(&child->requests);
    take_all_events(child, seconds);
    close_streams(child);
    condenser_finish(&child->condenser, child->output);
    waitpid(child->guard, NULL, 0);
    child->guard = 0;
    child->messages = g_strstrip(format_printable(child->raw_messages->str, true));
    GuardReport *report = &child->report;
    if (child->stopped_for != ENDING_EXITED) {
        report->ending = child->stopped_for;
    }
    return interrupt_check(error) && report_check_started(report, child->name, error) &&
           check_shortage(child, error);
}

bool report_check_started(const GuardReport *report, const char *name, GError **error) {
    if (report->ending == ENDING_NOT_STARTED) {
        return failure(error, EXIT_SYSTEM, "cannot run %s: %s", name, g_strerror(report->code));
    }
    return report->ending != ENDING_STOPPED ||
           failure(error, EXIT_SYSTEM, "the guard of %s was stopped from outside", name);
}

bool child_run(ChildCommand command, Child *child, GError **error) {
    command.input = command.input != NULL ? command.input : "/dev/null";
    return child_start(command, child, error) && child_finish(child, INFINITY, error);
}

bool child_succeeded(const Child *child) {
    return child->report.ending == ENDING_EXITED && child->report.code == 0;
}

char *ending_describe(const GuardReport *report) {
    switch (report->ending) {
    case ENDING_SIGNALLED:
        return g_strdup_printf("ended by signal %d (%s)", report->code, g_strsignal(report->code));
    case ENDING_OUT_OF_TIME:
        return g_strdup_printf("stopped after %s", format_time((double)report->work_ns).text);
    case ENDING_OUT_OF_CPU:
        return g_strdup_printf("stopped after %s of CPU time",
                               format_time((double)report->cpu_ns).text);
    case ENDING_OUT_OF_MEMORY:
        return g_strdup_printf("stopped at %s of memory",
                               format_bytes((double)report->peak_bytes).text);
    case ENDING_TOO_MUCH_OUTPUT:
        return g_strdup("stopped at the limit on output");
    case ENDING_FOLDER_FULL:
        return g_strdup("stopped at the limit on the files in its folder");
    case ENDING_TOO_MANY_THREADS:
        return g_strdup("stopped at the limit on threads and processes");
    case ENDING_READ_TERMINAL:
        return g_strdup("stopped for reading the terminal");
    default:
        return g_strdup_printf("ended with exit status %d", report->code);
    }
}

bool child_blame_tool(const Child *child, const char *tool, GError **error) {
    g_autofree char *ending = ending_describe(&child->report);
    /* Java complains on standard output. */
    g_autofree char *said =
        g_strstrip(g_strdup_printf("%s\n%.400s", child->messages,
                                   g_str_is_ascii(child->output->str) ? child->output->str : ""));
    if (!scratch_check_space(child->messages, error)) {
        return false;
    }
    const bool was_stopped = child->report.ending > ENDING_NOT_STARTED;
    g_autofree char *limits = shortage_list_limits();
    return failure(error, EXIT_SYSTEM, "%s failed%s%s: it %s%s%s%s", tool,
                   *limits != '\0' ? " under " : "", limits, was_stopped ? "was " : "", ending,
                   *said != '\0' ? ", and said: " : "", said);
}

void child_clear(Child *child) {
    if (child->guard != 0) {
        stop(child, ENDING_STOPPED);
        child_finish(child, INFINITY, NULL);
    }
    if (child->output != NULL) {
        g_string_free(child->output, TRUE);
    }
    if (child->raw_messages != NULL) {
        g_string_free(child->raw_messages, TRUE);
        g_string_free(child->last_messages, TRUE);
    }
    g_free(child->messages);
    g_free(child->name);
    *child = (Child){0};
}
