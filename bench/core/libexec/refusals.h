/* The lines that the helper `refusals` writes. */
#pragma once

#define REFUSED_NETWORK "gridlab-refused-network"
#define REFUSED_PROCESS "gridlab-refused-process"

/* The name of a system call follows. */
#define REFUSED_CALL "gridlab-refused-call "

/* The system's words follow, for a call that was denied memory or room for a file. */
#define DENIED_ROOM "gridlab-denied-room "

/* A path follows. A missed one is relative, and was not in the program's own folder. */
#define REFUSED_FILE "gridlab-refused-file "
#define MISSED_FILE "gridlab-missed-file "
