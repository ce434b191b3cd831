#include "bench/helpers/linux.h"

#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Fields of /proc/PID/stat, counted from the one after the program's name. */
enum { PARENT_FIELD = 1, FIRST_CPU_FIELD = 11, LAST_CPU_FIELD = 14, RESIDENT_FIELD = 21 };

enum { MOST_BYTES = 1024 };

void linux_end_with_parent(int signal_number) {
    prctl(PR_SET_PDEATHSIG, signal_number);
}

void linux_adopt_orphans(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
}

uint64_t linux_reap(pid_t child, int *status, uint64_t *cpu_ns) {
    struct rusage usage = {0};
    wait4(child, status, 0, &usage);
    *cpu_ns = (uint64_t)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000000 +
              (uint64_t)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1000;
    return (uint64_t)usage.ru_maxrss * 1024;
}

bool linux_sees_processes(void) {
    return access("/proc/self/stat", R_OK) == 0;
}

/* It is empty if the process is gone. */
static void read_file(int64_t process, const char *name, char text[MOST_BYTES]) {
    snprintf(text, MOST_BYTES, "/proc/%d/%s", (int)process, name);
    FILE *file = fopen(text, "r");
    text[file != NULL ? fread(text, 1, MOST_BYTES - 1, file) : 0] = '\0';
    if (file != NULL) {
        fclose(file);
    }
}

static int64_t parse_field(const char *line, int32_t field) {
    const char *at = strrchr(line, ')');
    for (int32_t skipped = 0; at != NULL && skipped <= field; skipped++) {
        at = strchr(at + 1, ' ');
    }
    return at != NULL ? strtoll(at, NULL, 10) : 0;
}

static int64_t read_field(int64_t process, int32_t field) {
    char line[MOST_BYTES];
    read_file(process, "stat", line);
    return parse_field(line, field);
}

static bool is_descendant(int64_t process) {
    while (process > 1 && (process = read_field(process, PARENT_FIELD)) != getpid()) {
    }
    return process == getpid();
}

static void visit_descendants(void (*visit)(int64_t process, Consumption *sum), Consumption *sum) {
    DIR *processes = opendir("/proc");
    if (processes == NULL) {
        return;
    }
    for (const struct dirent *entry = NULL; (entry = readdir(processes)) != NULL;) {
        const int64_t process = strtoll(entry->d_name, NULL, 10);
        if (is_descendant(process)) {
            visit(process, sum);
        }
    }
    closedir(processes);
}

static uint64_t bytes_of(int64_t pages) {
    return (uint64_t)(pages * sysconf(_SC_PAGESIZE));
}

/* The fields are user and system time, of the process and of the children that it has reaped. */
static void add_consumption(int64_t process, Consumption *sum) {
    char line[MOST_BYTES];
    read_file(process, "stat", line);
    sum->resident_bytes += bytes_of(parse_field(line, RESIDENT_FIELD));
    for (int32_t field = FIRST_CPU_FIELD; field <= LAST_CPU_FIELD; field++) {
        sum->cpu_ns += (uint64_t)(parse_field(line, field) * (1000000000 / sysconf(_SC_CLK_TCK)));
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
