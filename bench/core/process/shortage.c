#include "bench/core/process/shortage.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>

#include "bench/core/base/format.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"

/* A compiler or a traceback may quote any words from a source. Such a line is indented, or starts
 * with its place in the source. */
#define NOT_QUOTED "(?m)^(?! {3}| *\\d+ \\||.*:\\d+:\\d+: (error|warning|note)).*"

#define LACKS_DISK NOT_QUOTED "(No space left on device|Disk quota exceeded)"
#define LACKS_FILE_SIZE NOT_QUOTED "(File size limit exceeded|File too large)"
/* A thread cannot start if there is no room for its stack. Node's heap has a limit of its own. */
#define LACKS_MEMORY                                                                               \
    NOT_QUOTED "(?i)(Cannot allocate memory|(?<!heap )out of memory|memory exhausted|bad_alloc|"   \
               "\\bMemoryError|memory allocation of|failed to (reserve|map segment)|"              \
               "Resource temporarily unavailable|can't start new thread|native thread)"

/* The sandbox lets a program keep this much in its folder. */
enum { ROOMY_DISK_BYTES = 256 << 20 };

typedef struct {
    int resource;
    const char *option, *subject;
} UserLimit;

static const UserLimit ADDRESS_SPACE = {RLIMIT_AS, "-v", "virtual memory"};
static const UserLimit DATA = {RLIMIT_DATA, "-d", "a program's data"};
static const UserLimit FILE_SIZE = {RLIMIT_FSIZE, "-f", "the size of a file"};
static const UserLimit STACK = {RLIMIT_STACK, "-s", "the stack"};
static const UserLimit CPU_TIME = {RLIMIT_CPU, "-t", "CPU time"};

static struct rlimit value_of(const UserLimit *limit) {
    struct rlimit value = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(limit->resource, &value);
    return value;
}

static bool is_set(const UserLimit *limit) {
    return value_of(limit).rlim_cur != RLIM_INFINITY;
}

/* The guard puts gridlab's own limit in the user's place, unless the hard one forbids that. */
static bool files_are_limited(const ChildLimits *limits) {
    return is_set(&FILE_SIZE) &&
           (limits->output_bytes == 0 || value_of(&FILE_SIZE).rlim_max < limits->output_bytes);
}

/* NULL if memory has no limit. */
static const UserLimit *memory_limit(void) {
    const UserLimit *lower =
        value_of(&DATA).rlim_cur < value_of(&ADDRESS_SPACE).rlim_cur ? &DATA : &ADDRESS_SPACE;
    return is_set(lower) ? lower : NULL;
}

/* A program's files are gone by the time that it has ended, so a disk that it filled is no longer
 * full. The test is therefore whether it could have filled the disk. */
bool shortage_disk_is_small(void) {
    return scratch_free_bytes() < ROOMY_DISK_BYTES;
}

static char *name_limit(const UserLimit *limit) {
    const struct rlimit value = value_of(limit);
    const double amount = (double)(limit == &STACK ? value.rlim_max : value.rlim_cur);
    return g_strdup_printf(
        "ulimit %s (%s)", limit->option,
        (limit == &CPU_TIME ? format_time(amount * 1e9) : format_bytes(amount)).text);
}

/* `remark` follows the sentence that names the limit. */
static bool blame_limit(const UserLimit *limit, const char *remark, GError **error) {
    g_autofree char *name = name_limit(limit);
    return failure(error, EXIT_SYSTEM,
                   "a program ran into your limit on %s, %s.%s Raise that limit to get a verdict",
                   limit->subject, name, remark);
}

static bool blame_memory_limit(const ChildLimits *limits, GError **error) {
    const uint64_t stack = MIN(limits->stack_bytes, value_of(&STACK).rlim_max);
    g_autofree char *remark = g_strdup_printf(" Each thread sets aside %s for its stack.",
                                              format_bytes((double)stack).text);
    return blame_limit(memory_limit(), stack != 0 ? remark : "", error);
}

bool shortage_is_possible(const ChildLimits *limits) {
    return memory_limit() != NULL || files_are_limited(limits) || shortage_disk_is_small();
}

/* The sanitizers cannot start under any limit on memory, and a check then does without them. */
bool shortage_check_messages(const char *messages, const ChildLimits *limits, GError **error) {
    if (files_are_limited(limits) && pattern_found(LACKS_FILE_SIZE, messages)) {
        return blame_limit(&FILE_SIZE, "", error);
    }
    if (memory_limit() != NULL && pattern_found(LACKS_MEMORY, messages) &&
        !pattern_found("Sanitizer|ASan", messages)) {
        return blame_memory_limit(limits, error);
    }
    return !shortage_disk_is_small() || !pattern_found(LACKS_DISK, messages) ||
           scratch_check_space(messages, error);
}

/* The kernel enforces the limit on CPU time by counting timer ticks. On a busy machine those can
 * add up to well over the exact time in the report, so half of the limit counts as near it. */
static bool is_near_cpu_limit(const GuardReport *report) {
    return (double)report->cpu_ns >= 0.5e9 * (double)value_of(&CPU_TIME).rlim_cur;
}

bool shortage_check_ending(const GuardReport *report, const ChildLimits *limits, GError **error) {
    if (report->filled_disk) {
        return scratch_check_space(g_strerror(ENOSPC), error);
    }
    const bool is_signalled = report->ending == ENDING_SIGNALLED ||
                              report->ending == ENDING_TOO_MUCH_OUTPUT ||
                              report->ending == ENDING_OUT_OF_CPU;
    const int number = is_signalled ? report->code : 0;
    if (number == SIGXFSZ && files_are_limited(limits)) {
        return blame_limit(&FILE_SIZE, "", error);
    }
    const bool was_killed = number == SIGKILL && report->ending == ENDING_SIGNALLED;
    if ((number == SIGXCPU || was_killed) && is_near_cpu_limit(report)) {
        return blame_limit(&CPU_TIME, "", error);
    }
    const rlim_t most_stack = value_of(&STACK).rlim_max;
    if (number == SIGSEGV && most_stack < limits->stack_bytes && report->peak_bytes >= most_stack) {
        return blame_limit(&STACK, " It may also have crashed by itself.", error);
    }
    return true;
}

bool shortage_check_output(uint64_t bytes, const ChildLimits *limits, GError **error) {
    return !files_are_limited(limits) || bytes < value_of(&FILE_SIZE).rlim_cur ||
           blame_limit(&FILE_SIZE, "", error);
}

char *shortage_list_limits(void) {
    GString *list = g_string_new(NULL);
    const UserLimit *const all[] = {&ADDRESS_SPACE, &DATA, &FILE_SIZE};
    for (size_t i = 0; i < G_N_ELEMENTS(all); i++) {
        if (is_set(all[i])) {
            g_autofree char *name = name_limit(all[i]);
            g_string_append_printf(list, "%s%s", list->len > 0 ? " and " : "", name);
        }
    }
    return g_string_free(list, FALSE);
}
