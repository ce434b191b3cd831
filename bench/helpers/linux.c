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
enum { PARENT_FIELD = 1, RESIDENT_FIELD = 21 };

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

/* 0 if the process is gone. */
static int64_t read_field(int64_t process, int32_t field) {
    char line[1024];
    snprintf(line, sizeof line, "/proc/%d/stat", (int)process);
    FILE *file = fopen(line, "r");
    if (file == NULL) {
        return 0;
    }
    line[fread(line, 1, sizeof line - 1, file)] = '\0';
    fclose(file);
    const char *at = strrchr(line, ')');
    for (int32_t skipped = 0; at != NULL && skipped <= field; skipped++) {
        at = strchr(at + 1, ' ');
    }
    return at != NULL ? strtoll(at, NULL, 10) : 0;
}

static bool is_descendant(int64_t process) {
    while (process > 1 && (process = read_field(process, PARENT_FIELD)) != getpid()) {
    }
    return process == getpid();
}

static uint64_t visit_descendants(bool kill_them) {
    DIR *processes = opendir("/proc");
    if (processes == NULL) {
        return 0;
    }
    uint64_t pages = 0;
    for (const struct dirent *entry = NULL; (entry = readdir(processes)) != NULL;) {
        const int64_t process = strtoll(entry->d_name, NULL, 10);
        if (is_descendant(process)) {
            pages += (uint64_t)read_field(process, RESIDENT_FIELD);
            kill((pid_t)process, kill_them ? SIGKILL : 0);
        }
    }
    closedir(processes);
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

uint64_t linux_descendants_memory(void) {
    return visit_descendants(false);
}

void linux_kill_descendants(void) {
    visit_descendants(true);
}
