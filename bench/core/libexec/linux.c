#define _GNU_SOURCE
#include "bench/core/libexec/linux.h"

#include <dirent.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, counted from the one after the program's name. */
enum {
    STATE_FIELD = 0,
    PARENT_FIELD = 1,
    FIRST_CPU_FIELD = 11,
    LAST_CPU_FIELD = 14,
    THREADS_FIELD = 17,
    RESIDENT_FIELD = 21,
};

enum { MOST_BYTES = 1024, MOST_PROCESSES = 4096 };

void linux_end_with_parent(int signal_number) {
    prctl(PR_SET_PDEATHSIG, signal_number);
}

void linux_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

int32_t linux_landlock_version(void) {
    const uint32_t ask_version = 1;
    const int32_t version = (int32_t)syscall(SYS_landlock_create_ruleset, NULL, 0, ask_version);
    return version > 0 ? version : 0;
}

size_t linux_read_memory(pid_t thread, uint64_t address, void *copy, size_t bytes) {
    const struct iovec here = {copy, bytes};
    const struct iovec there = {(void *)(uintptr_t)address, bytes};
    const ssize_t length = process_vm_readv(thread, &here, 1, &there, 1, 0);
    return length > 0 ? (size_t)length : 0;
}

bool linux_read_path(pid_t thread, uint64_t address, char path[PATH_MAX]) {
    return memchr(path, '\0', linux_read_memory(thread, address, path, PATH_MAX)) != NULL;
}

bool linux_sees_processes(void) {
    return access("/proc/thread-self/children", R_OK) == 0;
}

static int open_file(int64_t process, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)process, name);
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* The text is empty if the process is gone. */
static void read_text(int descriptor, char text[MOST_BYTES]) {
    const ssize_t length = descriptor >= 0 ? pread(descriptor, text, MOST_BYTES - 1, 0) : 0;
    text[length > 0 ? length : 0] = '\0';
}

static void read_file(int64_t process, const char *name, char text[MOST_BYTES]) {
    const int descriptor = open_file(process, name);
    read_text(descriptor, text);
    if (descriptor >= 0) {
        close(descriptor);
    }
}

static Schedule parse_schedule(char *text) {
    const uint64_t ran_ns = strtoull(text, &text, 10);
    return (Schedule){ran_ns, strtoull(text, NULL, 10)};
}

int linux_schedule_open(pid_t process) {
    return open_file(process, "schedstat");
}

Schedule linux_schedule_read(int descriptor) {
    char text[MOST_BYTES];
    read_text(descriptor, text);
    return parse_schedule(text);
}

Schedule linux_schedule(pid_t process) {
    char text[MOST_BYTES];
    read_file(process, "schedstat", text);
    return parse_schedule(text);
}

static const char *find_field(const char *line, int32_t field) {
    const char *at = strrchr(line, ')');
    for (int32_t skipped = 0; at != NULL && skipped <= field; skipped++) {
        at = strchr(at + 1, ' ');
    }
    return at != NULL ? at + 1 : "";
}

static int64_t parse_field(const char *line, int32_t field) {
    return strtoll(find_field(line, field), NULL, 10);
}

static int64_t read_field(int64_t process, int32_t field) {
    char line[MOST_BYTES];
    read_file(process, "stat", line);
    return parse_field(line, field);
}

uint32_t linux_count_threads(void) {
    return (uint32_t)read_field(getpid(), THREADS_FIELD);
}

/* A process that is gone has the parent 0, which ends the walk as process 1 does. */
bool linux_is_descendant(pid_t id) {
    for (uint32_t steps = 0; id > 1 && steps < MOST_PROCESSES; steps++) {
        id = (pid_t)read_field(id, PARENT_FIELD);
        if (id == getpid()) {
            return true;
        }
    }
    return false;
}

/* Calls `visit` for each thread of a process. */
static void visit_threads(int64_t process, void (*visit)(int64_t process, int64_t thread, void *),
                          void *context) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task", (int)process);
    DIR *threads = opendir(path);
    if (threads == NULL) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(threads)) != NULL;) {
        const int64_t thread = strtoll(entry->d_name, NULL, 10);
        if (thread > 0) {
            visit(process, thread, context);
        }
    }
    closedir(threads);
}

typedef struct {
    pid_t processes[MOST_PROCESSES];
    size_t count;
} Family;

static void add_children(int64_t process, int64_t thread, void *context) {
    Family *family = context;
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/task/%d/children", (int)process, (int)thread);
    FILE *children = fopen(path, "re");
    if (children == NULL) {
        return;
    }
    for (char word[16]; family->count < MOST_PROCESSES && fscanf(children, "%15s", word) == 1;) {
        family->processes[family->count++] = (pid_t)strtol(word, NULL, 10);
    }
    fclose(children);
}

/* Parents come before their children. */
static void visit_descendants(void (*visit)(int64_t process, Consumption *sum), Consumption *sum) {
    Family family;
    family.count = 0;
    visit_threads(getpid(), add_children, &family);
    for (size_t i = 0; i < family.count; i++) {
        visit_threads(family.processes[i], add_children, &family);
        visit(family.processes[i], sum);
    }
}

static uint64_t bytes_of(int64_t pages) {
    return (uint64_t)(pages * sysconf(_SC_PAGESIZE));
}

/* /proc/PID/stat sums the times of all threads, but has only the first thread's state. So the other
 * threads' states are read one by one. */
static void add_state(int64_t process, int64_t thread, void *context) {
    (void)process;
    Consumption *sum = context;
    char line[MOST_BYTES];
    if (!sum->awake) {
        read_file(thread, "stat", line);
        sum->awake = *find_field(line, STATE_FIELD) == 'R';
    }
}

/* The fields are user and system time, of the process and of the children that it has reaped. */
static void add_consumption(int64_t process, Consumption *sum) {
    char line[MOST_BYTES];
    read_file(process, "stat", line);
    sum->resident_bytes += bytes_of(parse_field(line, RESIDENT_FIELD));
    for (int32_t field = FIRST_CPU_FIELD; field <= LAST_CPU_FIELD; field++) {
        sum->cpu_ns += (uint64_t)(parse_field(line, field) * (1000000000 / sysconf(_SC_CLK_TCK)));
    }
    const uint32_t threads = (uint32_t)parse_field(line, THREADS_FIELD);
    sum->threads += threads;
    sum->awake |= *find_field(line, STATE_FIELD) == 'R';
    if (threads > 1 && !sum->awake) {
        visit_threads(process, add_state, sum);
    }
}

static void add_share(int64_t process, Consumption *sum) {
    char text[MOST_BYTES];
    read_file(process, "smaps_rollup", text);
    const char *share = strstr(text, "\nPss:");
    sum->resident_bytes += share != NULL ? 1024 * strtoull(share + strlen("\nPss:"), NULL, 10)
                                         : bytes_of(read_field(process, RESIDENT_FIELD));
}

Consumption linux_consumption(uint64_t memory_limit) {
    Consumption sum = {0};
    visit_descendants(add_consumption, &sum);
    if (memory_limit != 0 && sum.resident_bytes > memory_limit) {
        sum.resident_bytes = 0;
        visit_descendants(add_share, &sum);
    }
    return sum;
}

static void kill_process(int64_t process, Consumption *unused) {
    (void)unused;
    kill((pid_t)process, SIGKILL);
}

void linux_kill_descendants(void) {
    visit_descendants(kill_process, NULL);
}
