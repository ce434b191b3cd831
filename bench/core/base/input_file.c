#include "bench/core/base/input_file.h"

#include <errno.h>
#include <string.h>

#include "engine/error.h"

gridlab_status input_file_read(const Problem *problem, const char *path, Instance **instance,
                               gridlab_error *error) {
    *instance = NULL;
    const bool named = path != NULL && strcmp(path, "-") != 0;
    FILE *file = named ? fopen(path, "rb") : stdin;
    if (file == NULL) {
        return error_set(error, GRIDLAB_BAD_INPUT, "cannot open %.700s: %s", path, strerror(errno));
    }
    setvbuf(file, NULL, _IONBF, 0); /* the reader has a buffer of its own */
    const gridlab_status status =
        gridlab_read(problem->name, file, named ? path : "standard input", instance, error);
    const bool folder = status == GRIDLAB_IO_ERROR && errno == EISDIR;
    if (named) {
        fclose(file);
    }
    return folder ? GRIDLAB_BAD_INPUT : status;
}
