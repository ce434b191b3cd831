/* The sampler stops threads with ptrace, which a parent may do without privileges, also in a
 * container and in the sandbox. perf_event_open is refused to users on Debian and Ubuntu and by
 * Docker, a preloaded library misses static programs, and the CPU-time timers fire only on the
 * kernel's tick. */
#define _GNU_SOURCE
#include "bench/core/libexec/sampler.h"

#include <elfutils/libdwfl.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/predictor.h"

enum { MOST_THREADS = 4096, SAMPLER_FAILED = 125, SHORTEST_SLICE_NS = 100000 };

/* A deeper stack loses its outermost calls. */
enum { MOST_CALLERS = 256 };

typedef struct {
    uint64_t turns; /* how often it had been given a CPU, when it was last seen without one */
    pid_t id;
    bool asked;     /* the sampler has asked it to stop for a sample */
    bool has_begun; /* it has had its first stop, which comes before it runs any code */
    Dwfl *unwinder; /* which knows the files of its process; or NULL */
    char *map;      /* from which it knows them; or NULL */
} TracedThread;

static TracedThread threads[MOST_THREADS];
static size_t thread_count;
static FILE *samples;
static uint64_t unwinding_ns; /* for which the sampler has held threads up, since follow looked */
static const volatile char *mark; /* or NULL */

static _Noreturn void fail(const char *action) {
    fprintf(stderr, "cannot %s: %s\n", action, strerror(errno));
    _exit(SAMPLER_FAILED);
}

static FILE *open_fact(pid_t thread, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/%s", thread, thread, name);
    return fopen(path, "re");
}

/* Reads one of the thread's files in /proc, and returns what follows the last `after` in it. The
 * text lasts until the next call. */
static const char *read_fact(pid_t thread, const char *name, char after) {
    static char text[512];
    FILE *file = open_fact(thread, name);
    if (file == NULL) {
        return "";
    }
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    const char *found = strrchr(text, after);
    return found != NULL ? found + 1 : "";
}

/* Returns how often the thread has been given a CPU, or 0 if the kernel does not count that. */
static uint64_t count_turns(pid_t thread) {
    return strtoull(read_fact(thread, "schedstat", ' '), NULL, 10);
}

/* Returns the kernel's letter for the thread's state, such as R for running or ready; or 0 if the
 * thread is gone. */
static char state_of(pid_t thread) {
    const char *rest = read_fact(thread, "stat", ')');
    if (*rest == '\0') {
        return '\0';
    }
    return rest[1];
}

static bool is_marked(void) {
    return mark == NULL || *mark != 0;
}

/* Whether the program sleeps, or waits for a disk, a pipe or a lock, with no thread left to run. A
 * thread that only lacks a CPU is ready. One that is stopped (t) or has ended (Z) is held up by the
 * sampler, since its parent hears of it only after the sampler has.
 *
 * The threads are read one after the other, and one may wake another in between. So none may have
 * had a CPU since ask_running_threads saw it, which shows that they all slept at one moment. */
static bool is_waiting(void) {
    bool sleeps = false;
    for (const TracedThread *thread = threads; thread < threads + thread_count; thread++) {
        const char state = state_of(thread->id);
        if (thread->asked || state == 'R' || state == 't' || state == 'Z' ||
            count_turns(thread->id) != thread->turns) {
            return false;
        }
        sleeps |= state == 'S' || state == 'D';
    }
    return sleeps;
}

/* A thread that has not had a CPU since its last sample is still at the same place. On a busy
 * machine, stopping it again would keep it there for ever. */
static void ask_running_threads(void) {
    for (TracedThread *thread = threads; thread < threads + thread_count; thread++) {
        const uint64_t turns = count_turns(thread->id);
        if (!thread->has_begun || thread->asked || (turns != 0 && turns == thread->turns)) {
            continue;
        }
        if (state_of(thread->id) == 'R') {
            thread->asked = ptrace(PTRACE_INTERRUPT, thread->id, NULL, NULL) == 0;
        } else {
            thread->turns = turns;
        }
    }
}

/* Returns the map of the thread's memory as a new string, or NULL. */
static char *read_map(pid_t thread) {
    FILE *file = open_fact(thread, "maps");
    if (file == NULL) {
        return NULL;
    }
    char *map = NULL;
    if (getdelim(&map, &(size_t){0}, '\0', file) < 0) {
        free(map);
        map = NULL;
    }
    fclose(file);
    return map;
}

/* A line of a map, which is "START-END RIGHTS OFFSET DEVICE INODE PATH". */
typedef struct {
    uint64_t start, end, offset;
    const char *path; /* it ends with the line */
} Mapping;

static bool has_address(const Mapping *mapping, uint64_t address) {
    return mapping->start <= address && address < mapping->end;
}

static bool find_mapping(const char *map, uint64_t address, Mapping *mapping) {
    for (const char *end = NULL; (end = strchr(map, '\n')) != NULL; map = end + 1) {
        char *rest = NULL;
        mapping->start = strtoull(map, &rest, 16);
        mapping->end = strtoull(rest + 1, &rest, 16);
        if (has_address(mapping, address)) {
            mapping->offset = strtoull(rest + strlen(" r-xp"), &rest, 16);
            mapping->path = rest + strcspn(rest, "/[\n");
            return true;
        }
    }
    return false;
}

/* One sample, as it is being written. */
typedef struct {
    const char *map;
    Mapping last;    /* of the place that was written last */
    unsigned frames; /* that the unwinder has seen so far */
} Unwinding;

/* Returns false if nothing is mapped at that address. */
static bool write_place(Unwinding *unwinding, const char *prefix, uint64_t address) {
    Mapping *mapping = &unwinding->last;
    const bool is_same_file = has_address(mapping, address);
    if (!is_same_file && !find_mapping(unwinding->map, address, mapping)) {
        return false;
    }
    fprintf(samples, "%s%" PRIx64, prefix, address - mapping->start + mapping->offset);
    if (!is_same_file) {
        fprintf(samples, " %.*s", (int)strcspn(mapping->path, "\n"), mapping->path);
    }
    fputc('\n', samples);
    return true;
}

/* The tables for unwinding are in the program's own files, so no separate file is looked for. */
static int find_no_debugging_file(Dwfl_Module *module, void **data, const char *name,
                                  Dwarf_Addr base, const char *file, const char *link,
                                  GElf_Word checksum, char **found) {
    (void)module, (void)data, (void)name, (void)base, (void)file, (void)link, (void)checksum;
    *found = NULL;
    return -1;
}

/* The first frame is the sample itself. Any other has the address after its call, which may belong
 * to the next line. */
static int write_caller(Dwfl_Frame *frame, void *context) {
    Unwinding *unwinding = context;
    Dwarf_Addr address = 0;
    if (!dwfl_frame_pc(frame, &address, NULL) ||
        (unwinding->frames > 0 && !write_place(unwinding, SAMPLER_CALLER, address - 1))) {
        return DWARF_CB_ABORT;
    }
    return unwinding->frames++ < MOST_CALLERS ? DWARF_CB_OK : DWARF_CB_ABORT;
}

static void forget_files(TracedThread *thread) {
    dwfl_end(thread->unwinder);
    free(thread->map);
    thread->unwinder = NULL;
    thread->map = NULL;
}

/* Takes the thread's present map. The program may have loaded a library, and a solver is loaded
 * anew for each solve. So after any change the files are reported again, and libdw keeps what it
 * has read of those that it knew. */
static void learn_files(TracedThread *thread, char *map) {
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_linux_proc_find_elf,
                                             .find_debuginfo = find_no_debugging_file};
    const bool is_new = thread->map == NULL;
    const bool has_changed = is_new || strcmp(map, thread->map) != 0;
    free(thread->map);
    thread->map = map;
    if (is_new) {
        thread->unwinder = dwfl_begin(&callbacks);
    }
    if (thread->unwinder == NULL || !has_changed) {
        return;
    }
    dwfl_report_begin(thread->unwinder);
    dwfl_linux_proc_report(thread->unwinder, thread->id);
    dwfl_report_end(thread->unwinder, NULL, NULL);
    if (is_new) {
        dwfl_linux_proc_attach(thread->unwinder, thread->id, true);
    }
}

/* libdw unwinds by the tables that every program has for exceptions, and needs no frame pointers.
 * Where it cannot go on, the stack just ends. */
static void write_sample(TracedThread *thread) {
    const uint64_t started = clock_ns(CLOCK_MONOTONIC);
    struct __ptrace_syscall_info state;
    const bool is_stopped = ptrace(PTRACE_GET_SYSCALL_INFO, thread->id, sizeof state, &state) > 0;
    char *map = is_stopped ? read_map(thread->id) : NULL;
    if (map == NULL) {
        return;
    }
    learn_files(thread, map);
    Unwinding unwinding = {.map = map};
    if (write_place(&unwinding, "", state.instruction_pointer) && thread->unwinder != NULL) {
        dwfl_getthread_frames(thread->unwinder, thread->id, write_caller, &unwinding);
    }
    fflush(samples);
    unwinding_ns += clock_ns(CLOCK_MONOTONIC) - started;
}

/* Returns the thread's entry, which is added if it is new. Returns NULL if the list is full, and
 * that thread then runs without being sampled. */
static TracedThread *find_thread(pid_t id) {
    for (size_t i = 0; i < thread_count; i++) {
        if (threads[i].id == id) {
            return &threads[i];
        }
    }
    if (thread_count == MOST_THREADS) {
        return NULL;
    }
    threads[thread_count] = (TracedThread){.id = id};
    return &threads[thread_count++];
}

static void take_stop(pid_t id, int status) {
    const int event = status >> 16;
    const bool is_trap = WSTOPSIG(status) == SIGTRAP;
    TracedThread *thread = find_thread(id);
    if (thread != NULL) {
        if (thread->asked && event == PTRACE_EVENT_STOP && is_marked()) {
            write_sample(thread);
        }
        if (event == PTRACE_EVENT_EXEC) {
            forget_files(thread);
        }
        thread->asked = false; /* any other stop takes the place of the one that was asked for */
        thread->has_begun = true;
        thread->turns = count_turns(id);
    }
    /* A new thread may need a CPU for long before its first stop. Its parent must not seem to be
     * waiting alone meanwhile. */
    unsigned long child = 0;
    if ((event == PTRACE_EVENT_CLONE || event == PTRACE_EVENT_FORK ||
         event == PTRACE_EVENT_VFORK) &&
        ptrace(PTRACE_GETEVENTMSG, id, NULL, &child) == 0 && state_of((pid_t)child) != '\0') {
        find_thread((pid_t)child);
    }
    if (event == PTRACE_EVENT_STOP && !is_trap) {
        ptrace(PTRACE_LISTEN, id, NULL, NULL); /* a signal stopped it, so it stays stopped */
    } else {
        const uintptr_t passed_on = event == 0 ? (uintptr_t)WSTOPSIG(status) : 0;
        ptrace(PTRACE_CONT, id, NULL, passed_on);
    }
}

static _Noreturn void end_like(int status) {
    if (fclose(samples) != 0) {
        fail("write the samples");
    }
    if (WIFSIGNALED(status)) {
        signal(WTERMSIG(status), SIG_DFL);
        raise(WTERMSIG(status));
    }
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : SAMPLER_FAILED);
}

static void take_events(pid_t program) {
    int status = 0;
    for (pid_t id = 0; (id = waitpid(-1, &status, WNOHANG | __WALL)) > 0;) {
        if (WIFSTOPPED(status)) {
            take_stop(id, status);
        } else if (id == program) {
            end_like(status);
        } else {
            TracedThread *ended = find_thread(id);
            if (ended != NULL) {
                forget_files(ended);
                *ended = threads[--thread_count];
            }
        }
    }
}

/* Where it shares a CPU with the program, a short time slice lets the sampler in at once. */
static void become_punctual(void) {
    const struct {
        uint32_t size, policy;
        uint64_t flags;
        int32_t nice;
        uint32_t priority;
        uint64_t runtime, deadline, period;
    } wish = {.size = sizeof wish, .nice = nice(0), .runtime = SHORTEST_SLICE_NS};
    syscall(SYS_sched_setattr, 0, &wish, 0);
    prctl(PR_SET_TIMERSLACK, 1UL);
}

/* The pauses are random, so that they cannot keep step with a loop. The time spent on unwinding is
 * no part of a pause, or a deep stack would leave the program no time to run. */
static _Noreturn void follow(pid_t program, uint64_t period_ns) {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    srand48(program);
    for (uint64_t last = clock_ns(CLOCK_MONOTONIC);;) {
        const uint64_t due =
            clock_ns(CLOCK_MONOTONIC) + (uint64_t)((double)period_ns * (0.5 + drand48()));
        unwinding_ns = 0;
        take_events(program);
        for (uint64_t now = 0; (now = clock_ns(CLOCK_MONOTONIC)) < due + unwinding_ns;) {
            const struct timespec pause = timespec_of(due + unwinding_ns - now);
            if (sigtimedwait(&signals, NULL, &pause) > 0) {
                take_events(program);
            }
        }
        ask_running_threads();
        const uint64_t now = clock_ns(CLOCK_MONOTONIC);
        if (is_marked() && is_waiting()) {
            fprintf(samples, SAMPLER_WAITING "%" PRIu64 "\n", now - last - unwinding_ns);
        }
        last = now;
    }
}

static void share_mark(void) {
    const int descriptor = memfd_create("mark", 0);
    if (descriptor < 0 || ftruncate(descriptor, 1) != 0) {
        fail("share memory");
    }
    mark = mmap(NULL, 1, PROT_READ, MAP_SHARED, descriptor, 0);
    char number[16];
    snprintf(number, sizeof number, "%d", descriptor);
    if (mark == MAP_FAILED || setenv(SAMPLER_MARK, number, 1) != 0) {
        fail("share memory");
    }
}

/* The child waits until it is traced. It joins `threads` at its first stop, which is its exec. */
static pid_t start(char **command, uint64_t flush_branches) {
    int gate[2];
    const pid_t program = pipe2(gate, O_CLOEXEC) == 0 ? fork() : -1;
    if (program < 0) {
        fail("start a process");
    }
    if (program == 0) {
        char go = 0;
        close(gate[1]);
        if (read(gate[0], &go, 1) != 1) {
            _exit(SAMPLER_FAILED);
        }
        predictor_flush(flush_branches);
        execvp(command[0], command);
        fail("start the program");
    }
    const uintptr_t options = PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE |
                              PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL;
    if (ptrace(PTRACE_SEIZE, program, NULL, options) != 0 || write(gate[1], "", 1) != 1) {
        fail("use ptrace");
    }
    return program;
}

int main(int argc, char **argv) {
    if (argc < 6) {
        fputs("usage: sampler FILE PERIOD_NS FLUSH_BRANCHES SCOPE PROGRAM [ARGUMENT...]\n", stderr);
        return SAMPLER_FAILED;
    }
    samples = fopen(argv[1], "ae");
    if (samples == NULL) {
        fail("write the samples");
    }
    if (strcmp(argv[4], SAMPLER_MARKED) == 0) {
        share_mark();
    }
    const pid_t program = start(argv + 5, strtoull(argv[3], NULL, 10));
    become_punctual();
    follow(program, strtoull(argv[2], NULL, 10));
}
