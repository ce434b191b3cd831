/* refusals PROGRAM [ARGUMENT...]: runs the program, and says on standard error what the sandbox
 * refused it. Most programs do not tell why a call failed, so this one watches each call. It runs
 * inside the sandbox too. */
#define _GNU_SOURCE
#include "bench/core/libexec/refusals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREAD_PLACES = 1024, MOST_LINES = 200, LOWEST_ADDRESS = 1 << 16 };

typedef struct __ptrace_syscall_info SystemCall;

/* The system call that each thread is in, by the thread's id modulo THREAD_PLACES. If two threads
 * share a place, the worst result is a wrong hint in a message. */
static SystemCall entered[THREAD_PLACES];

/* A path is a call's first argument, or the second after a folder's descriptor. */
static bool read_path(pid_t thread, const SystemCall *call, char path[PATH_MAX]) {
    const uint64_t *arguments = (const uint64_t *)call->entry.args;
    const bool first_is_number = arguments[0] < LOWEST_ADDRESS || (int32_t)arguments[0] == AT_FDCWD;
    const struct iovec here = {path, PATH_MAX - 1};
    const struct iovec there = {(void *)(uintptr_t)arguments[first_is_number ? 1 : 0],
                                PATH_MAX - 1};
    const ssize_t length = process_vm_readv(thread, &here, 1, &there, 1, 0);
    path[length > 0 ? length : 0] = '\0';
    return *path != '\0';
}

/* Returns the name of a call that has no path and that the sandbox may refuse, and NULL for any
 * other call. */
static const char *name_call(uint64_t number) {
#define NAMED(name)                                                                                \
    { SYS_##name, #name }
    static const struct {
        uint64_t number;
        const char *name;
    } calls[] = {NAMED(socket),
                 NAMED(socketpair),
                 NAMED(io_uring_setup),
                 NAMED(shmget),
                 NAMED(msgget),
                 NAMED(semget),
                 NAMED(mq_open),
                 NAMED(setpriority),
                 NAMED(fallocate),
                 NAMED(userfaultfd),
                 NAMED(fchmod),
                 NAMED(fchown),
                 NAMED(prlimit64),
                 NAMED(sched_setaffinity),
                 NAMED(sched_setscheduler),
                 NAMED(sched_setparam),
                 NAMED(sched_setattr),
                 NAMED(tgkill),
                 NAMED(pidfd_send_signal)};
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        if (calls[i].number == number) {
            return calls[i].name;
        }
    }
    return NULL;
}

/* Reports a failed call if the sandbox may be its cause. The C library tries to open a local socket
 * or two for its own purposes, and carries on without them. Those sockets are non-blocking, and are
 * not reported. */
static void report(pid_t thread, const SystemCall *call, int64_t cause) {
    static uint32_t lines;
    char path[PATH_MAX];
    const uint64_t number = call->entry.nr;
    const bool refused = cause == EACCES || cause == EPERM;
    if (lines == MOST_LINES || (!refused && cause != ENOENT)) {
        return;
    }
    const bool is_local = call->entry.args[0] == AF_UNIX;
    if (number == SYS_socket && is_local && (call->entry.args[1] & SOCK_NONBLOCK) != 0) {
        return;
    }
    if (number == SYS_socket && !is_local) {
        fputs("\n" REFUSED_NETWORK "\n", stderr);
    } else if (name_call(number) != NULL) {
        fprintf(stderr, "\n" REFUSED_CALL "%s\n", name_call(number));
    } else if (number == SYS_kill || number == SYS_ptrace) {
        fputs("\n" REFUSED_PROCESS "\n", stderr);
    } else if (read_path(thread, call, path) && (refused || *path != '/')) {
        fprintf(stderr, "\n%s%s\n", refused ? REFUSED_FILE : MISSED_FILE, path);
    } else {
        return;
    }
    lines++;
}

/* Reports a call that failed for lack of memory or of room for a file. Each cause is reported
 * once. */
static void report_shortage(int64_t cause) {
    static const int causes[] = {ENOMEM, ENOSPC, EDQUOT, EFBIG};
    static bool is_told[sizeof causes / sizeof *causes];
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        if (cause == causes[i] && !is_told[i]) {
            fprintf(stderr, "\n" DENIED_ROOM "%s\n", strerror(causes[i]));
            is_told[i] = true;
        }
    }
}

static void take_stop(pid_t thread) {
    SystemCall call;
    if (ptrace(PTRACE_GET_SYSCALL_INFO, thread, sizeof call, &call) <= 0) {
        return;
    }
    if (call.op == PTRACE_SYSCALL_INFO_ENTRY) {
        entered[thread % THREAD_PLACES] = call;
    } else if (call.op == PTRACE_SYSCALL_INFO_EXIT && call.exit.is_error) {
        report(thread, &entered[thread % THREAD_PLACES], -call.exit.rval);
        report_shortage(-call.exit.rval);
    }
}

int main(int argc, char **argv) {
    const pid_t program = argc > 1 ? fork() : -1;
    if (program == 0) {
        ptrace(PTRACE_TRACEME, 0, NULL, NULL);
        execvp(argv[1], argv + 1);
        _exit(127);
    }
    const uintptr_t options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                              PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_EXITKILL;
    int status = 0;
    for (pid_t thread = 0; (thread = waitpid(-1, &status, __WALL)) > 0;) {
        if (!WIFSTOPPED(status)) {
            if (thread == program) {
                break;
            }
            continue;
        }
        uintptr_t passed_on = (uintptr_t)WSTOPSIG(status);
        if (passed_on == (SIGTRAP | 0x80)) {
            take_stop(thread);
            passed_on = 0;
        } else if (passed_on == SIGTRAP || passed_on == SIGSTOP) {
            ptrace(PTRACE_SETOPTIONS, thread, NULL, (void *)options);
            passed_on = 0;
        }
        ptrace(PTRACE_SYSCALL, thread, NULL, (void *)passed_on);
    }
    return program > 0 ? 0 : 2;
}
