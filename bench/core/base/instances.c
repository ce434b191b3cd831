#include "bench/core/base/instances.h"

#include <stdlib.h>

#include "bench/core/base/files.h"
#include "bench/core/base/input_file.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/scratch.h"

static _Noreturn void out_of_memory(void) {
    say("out of memory");
    scratch_remove();
    exit(EXIT_SYSTEM);
}

Instance *instance_required(Instance *instance) {
    if (instance == NULL) {
        out_of_memory();
    }
    return instance;
}

GString *instance_text(const Instance *instance) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    if (stream == NULL || gridlab_write(instance, stream, NULL) != GRIDLAB_OK ||
        fclose(stream) != 0) {
        out_of_memory();
    }
    GString *text = g_string_new_len(bytes, (gssize)length);
    free(bytes);
    return text;
}

Instance *instance_copy(const Instance *instance) {
    const Problem *problem = instance->problem;
    if (problem->copy != NULL) {
        return instance_required(problem->copy(instance));
    }
    g_autoptr(GString) text = instance_text(instance);
    Instance *copy = NULL;
    gridlab_parse(problem->name, text->str, text->len, &copy, NULL);
    return instance_required(copy);
}

bool instance_write(const Instance *instance, const char *path, GError **error) {
    remove(path); /* some file systems flush a file that is cut to nothing and written again */
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return failure_of_file(error, "write", path);
    }
    if (gridlab_write(instance, file, NULL) != GRIDLAB_OK) {
        failure_of_file(error, "write", path);
        fclose(file);
        return false;
    }
    return fclose(file) == 0 || failure_of_file(error, "write", path);
}

GPtrArray *instance_saved_paths(const Problem *problem, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    const char *const kinds[] = {"cases", "hardest"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        g_autofree char *relative = g_build_filename(kinds[i], problem->name, NULL);
        g_autofree char *folder = paths_data(relative);
        GPtrArray *found = file_list_all(folder, ".in", error);
        if (found == NULL) {
            return NULL;
        }
        g_ptr_array_extend_and_steal(paths, found);
    }
    return g_steal_pointer(&paths);
}

Instance *instance_load(const Problem *problem, const char *path, GError **error) {
    Instance *instance = NULL;
    gridlab_error cause;
    const gridlab_status status = input_file_read(problem, path, &instance, &cause);
    if (status != GRIDLAB_OK) {
        failure_of_library(error, status, &cause);
    }
    return instance;
}
