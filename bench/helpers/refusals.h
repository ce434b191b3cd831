/* The lines that the helper `refusals` writes. */
#pragma once

#define REFUSED_NETWORK "gridlab-refused-network"
#define REFUSED_PROCESS "gridlab-refused-process"

/* A path follows. A missed one is relative, and was not in the program's own folder. */
#define REFUSED_FILE "gridlab-refused-file "
#define MISSED_FILE "gridlab-missed-file "
