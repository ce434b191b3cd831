#include "bench/lab/worker/rebuilt.h"

#include <dlfcn.h>
#include <string.h>

#include "bench/lab/worker/variables.h"
#include "engine/error.h"
#include "variants/solvers.h"

static void *load(const char *library) {
    void *handle = dlopen(library, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
    if (handle == NULL) {
        handle = dlopen(library, RTLD_NOW | RTLD_LOCAL);
        if (handle != NULL) {
            variables_touch_pages(handle);
        }
    }
    return handle;
}

gridlab_status rebuilt_find(const char *library, const Variant **variant, gridlab_error *error) {
    void *handle = load(library);
    const Solvers *const *table = handle != NULL ? dlsym(handle, "gridlab_solvers") : NULL;
    if (table == NULL) {
        return error_set(error, GRIDLAB_IO_ERROR, "cannot load the variants: %s", dlerror());
    }
    for (const Variant *const *other = (*table)->variants; *other != NULL; other++) {
        if (strcmp((*other)->name, (*variant)->name) == 0) {
            *variant = *other;
            return GRIDLAB_OK;
        }
    }
    return error_set(error, GRIDLAB_IO_ERROR,
                     "the sources have no variant %s any more; build gridlab again",
                     (*variant)->name);
}
