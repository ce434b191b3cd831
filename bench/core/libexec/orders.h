/* What the guard is told to do. Each member is a NAME=VALUE word of the same name. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Where a confined program may set the modes and times of files. A package's build script may do so
 * in its folder. A compiler may do so anywhere: it runs no user code, and its linker must work even
 * where there is no broker. */
enum { MODES_NOWHERE, MODES_IN_FOLDER, MODES_ANYWHERE };

typedef struct {
    /* Limits, of which 0 is none. Waits for a CPU do not count towards `nanoseconds`. */
    uint64_t nanoseconds, cpu_ns;
    uint64_t memory, file_bytes, folder_bytes, stack, threads;

    uint64_t flush_branches; /* the size of a predictor flush before the program starts */
    /* Unless this is 0, the guard looks now and then whether the program's threads and children
     * sleep. */
    uint64_t watches_sleep;
    /* Unless this is 0, the program's standard input is a terminal that it must not read
     * (terminal.h). */
    uint64_t watches_terminal;
    /* Unless this is 0, the program is one of a user's hooks, such as --setup. The guard and the
     * program then stay in gridlab's session, where sudo finds the user's terminal. What the
     * program leaves running, such as a server, lives on after the report until the guard is
     * stopped. */
    uint64_t is_hook;

    /* Files for its standard input, output and error, and for the report; or NULL. */
    const char *input, *output, *messages, *report;

    /* If this is not NULL, the program starts in an empty folder inside it, which is also its HOME
     * and its TMPDIR. It then gets no variable but those of `set`. */
    const char *folder;
    /* If this is not NULL, the program starts in this very folder instead, and what it leaves there
     * stays. */
    const char *kept_folder;
    /* If this is not NULL, it names a folder, and the folder that the program starts in gets a link
     * to each file there. If the orders give the program no folder, it starts in that one
     * itself. */
    const char *program_files;
    /* These two are flags for a program that has a folder. With the first it starts in the guard's
     * working folder all the same. With the second it is confined as confinement.h says. */
    uint64_t stays_here, confined;
    uint64_t sets_modes; /* one of the three values above */

    /* All of the words, for those that may come many times: `set` has a variable's NAME=VALUE, or
     * only the NAME of one to remove. `read`, `list` and `write` have a path. If any other name
     * comes more than once, its last value counts. */
    char **words;
    char **command;
} Orders;

/* False if the arguments are not as guard.h says. */
bool orders_read(int argc, char **argv, Orders *orders);

/* The value of the word if it has this name, or else NULL. */
char *orders_value(char *word, const char *name);
