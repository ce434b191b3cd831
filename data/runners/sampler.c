/* Linked into a C, C++ or Rust program. Every 10 ms of CPU time it prints the calls that are under
 * way, innermost first, as offsets into the program's file. */
#define _GNU_SOURCE
#include <execinfo.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <unistd.h>

/* The first two frames are the handler and the kernel's call of it. */
enum { OWN_FRAMES = 2, MOST_FRAMES = 16 };

extern const char file_start[] __asm__("__ehdr_start") __attribute__((visibility("hidden")));

static void print_sample(int signal_number) {
    (void)signal_number;
    void *frames[MOST_FRAMES];
    char line[32 + 20 * MOST_FRAMES] = "\ngridlab-sample";
    size_t length = sizeof "\ngridlab-sample" - 1;
    for (int i = OWN_FRAMES, count = backtrace(frames, MOST_FRAMES); i < count; i++) {
        /* A caller's frame has the address after its call. */
        const uintptr_t offset = (uintptr_t)frames[i] - (uintptr_t)file_start - (i > OWN_FRAMES);
        if (offset < UINT32_C(1) << 28) {
            length += (size_t)snprintf(line + length, 20, " 0x%x", (unsigned)offset);
        }
    }
    line[length++] = '\n';
    /* Not through write, which the program may use as the name of its own function. */
    syscall(SYS_write, STDERR_FILENO, line, length);
}

/* The first call of backtrace loads a library, which a handler must not do. */
__attribute__((constructor)) static void start_sampling(void) {
    backtrace((void *[1]){NULL}, 1);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = print_sample, .sa_flags = SA_RESTART},
              NULL);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 10000}, {0, 10000}}, NULL);
}
