#define _GNU_SOURCE
#include "bench/core/libexec/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#define END_OF_FILE "\004" /* Ctrl-D */

static bool become_input(int master) {
    const char *name = unlockpt(master) == 0 ? ptsname(master) : NULL;
    const int slave = name != NULL ? open(name, O_RDONLY | O_NOCTTY) : -1;
    if (slave < 0) {
        return false;
    }
    const bool is_input = write(master, END_OF_FILE, 1) == 1 && dup2(slave, STDIN_FILENO) >= 0;
    close(slave);
    return is_input;
}

int terminal_open(void) {
    const int master = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (master >= 0 && !become_input(master)) {
        close(master);
        return -1;
    }
    return master;
}

/* A program may also write to the terminal, and would wait for ever if nobody took that text. */
bool terminal_was_read(int master) {
    if (master < 0) {
        return false;
    }
    char written[4096];
    while (read(master, written, sizeof written) > 0) {
    }
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) == 0;
}
