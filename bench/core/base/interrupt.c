#include "bench/core/base/interrupt.h"

#include <glib-unix.h>
#include <signal.h>

static volatile sig_atomic_t seen;
static int wake_up[2] = {-1, -1};

static void on_signal(int number) {
    if (seen == 0) {
        seen = number;
        close(wake_up[1]); /* poll reports the other end as closed from now on */
    }
}

void interrupt_catch(void) {
    g_unix_open_pipe(wake_up, FD_CLOEXEC, NULL);
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGPIPE, &action, NULL);
    if (signal(SIGHUP, SIG_IGN) != SIG_IGN) { /* nohup stays in force */
        sigaction(SIGHUP, &action, NULL);
    }
}

bool interrupt_seen(void) {
    return seen != 0;
}

bool interrupt_check(GError **error) {
    return seen == 0 || failure(error, EXIT_INTERRUPTED, "interrupted");
}

void interrupt_forget(void) {
    if (seen != 0) {
        close(wake_up[0]);
        g_unix_open_pipe(wake_up, FD_CLOEXEC, NULL);
        seen = 0;
    }
}

void interrupt_leave_to_parent(void) {
    close(wake_up[1]);
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
}

int interrupt_descriptor(void) {
    return wake_up[0];
}
