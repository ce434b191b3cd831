#define _GNU_SOURCE
#include "bench/lab/worker/solver.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bench/core/libexec/folder.h"
#include "bench/core/libexec/linux.h"
#include "bench/lab/worker/binding.h"
#include "bench/lab/worker/pages.h"
#include "engine/error.h"
#include "variants/parallel.h"

typedef int Solve(const void *input, gridlab_answer *answer);

static const char *library_path;
static void *library;
static Solve *function;

/* Loading a library anew must not cost the next solve page faults (pages.h). So the worker notes
 * which pages of its variables were in use when it was unloaded, and touches them after loading.
 * One note serves all layouts, since their variables lie in the same order. */
static unsigned char *used_pages;
static size_t used_count;

typedef struct {
    char *start;
    size_t pages;
} PageRange;

typedef struct {
    uintptr_t base;
    PageRange code, variables;
} LoadedImage;

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static PageRange segment_between(uintptr_t start, uintptr_t end) {
    const size_t page = page_bytes();
    return (PageRange){(char *)(start / page * page), (end + page - 1) / page - start / page};
}

/* Finds the library's code and its variables. The variables are the last writable segment, without
 * the part at its start that becomes read-only after loading (RELRO). */
static int find_segments(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    LoadedImage *image = context;
    if (object->dlpi_addr != image->base) {
        return 0;
    }
    uintptr_t writable_from = 0;
    uintptr_t writable_to = 0;
    for (size_t i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *header = &object->dlpi_phdr[i];
        const uintptr_t start = image->base + header->p_vaddr;
        const uintptr_t end = start + header->p_memsz;
        if (header->p_type == PT_LOAD && (header->p_flags & PF_W) != 0) {
            writable_from = start > writable_from ? start : writable_from;
            writable_to = end;
        } else if (header->p_type == PT_GNU_RELRO) {
            writable_from = end > writable_from ? end : writable_from;
        } else if (header->p_type == PT_LOAD) {
            image->code = segment_between(image->base, end);
        }
    }
    if (writable_to > writable_from) {
        image->variables = segment_between(writable_from, writable_to);
    }
    return 1;
}

static LoadedImage find_image(void) {
    const struct link_map *map = NULL;
    dlinfo(library, RTLD_DI_LINKMAP, &map);
    LoadedImage image = {.base = map->l_addr};
    dl_iterate_phdr(find_segments, &image);
    return image;
}

static void remember_pages(void) {
    const PageRange variables = find_image().variables;
    if (variables.pages > used_count) {
        free(used_pages);
        used_pages = calloc(variables.pages, 1);
        used_count = used_pages != NULL ? variables.pages : 0;
    }
    if (variables.pages <= used_count) {
        mincore(variables.start, variables.pages * page_bytes(), used_pages);
    }
}

/* Touching a page may hit one of the gaps that AddressSanitizer puts between variables, so this
 * function is not sanitized. */
__attribute__((no_sanitize("address"))) static void touch_pages(void) {
    const LoadedImage image = find_image();
    const size_t page = page_bytes();
#ifdef MADV_POPULATE_READ
    madvise(image.code.start, image.code.pages * page, MADV_POPULATE_READ);
#endif
    for (size_t i = 0; i < min_size(used_count, image.variables.pages); i++) {
        if ((used_pages[i] & 1) != 0) {
            __atomic_fetch_or(image.variables.start + i * page, 0, __ATOMIC_RELAXED);
        }
    }
}

gridlab_status solver_load(const Problem *problem, const char *path, gridlab_error *error) {
    library_path = path;
    library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        return error_set(error, SOLVER_FAULT, "cannot be loaded: %s", dlerror());
    }
    if (!binding_open(library, error)) {
        return SOLVER_FAULT;
    }
    touch_pages();
    if (problem == NULL) {
        return GRIDLAB_OK;
    }
    const uint32_t *version = dlsym(library, "gridlab_solver_version");
    if (version != NULL && *version > GRIDLAB_SOLVER_VERSION) {
        return error_set(error, SOLVER_FAULT,
                         "was built with version %" PRIu32
                         " of gridlab_solver.h, and this gridlab has version %d",
                         *version, GRIDLAB_SOLVER_VERSION);
    }
    char name[128];
    snprintf(name, sizeof name, "gridlab_solve_%s", problem->name);
    *(void **)&function = dlsym(library, name);
    if (function == NULL) {
        return error_set(error, SOLVER_FAULT, "does not define %s as gridlab_solver.h declares it",
                         name);
    }
    return GRIDLAB_OK;
}

gridlab_status solver_find(const char *name, void **found, gridlab_error *error) {
    *found = dlsym(library, name);
    return *found != NULL ? GRIDLAB_OK : error_set(error, SOLVER_FAULT, "does not define %s", name);
}

bool solver_unload(void) {
    parallel_end_threads();
    if (linux_count_threads() > 1) {
        return false;
    }
    remember_pages();
    const PageRange code = find_image().code;
    dlclose(library);
    library = dlopen(library_path, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
    if (library != NULL) {
        return false;
    }
    pages_take_back(code.start, code.pages * page_bytes());
    if (getenv(FOLDER_VARIABLE) != NULL) {
        folder_empty(getenv(FOLDER_VARIABLE));
    }
    return true;
}

/* The struct is made anew for each call, so a solver cannot leave anything in it. */
static gridlab_status solve(InputState *input, gridlab_error *error) {
    const Instance *instance = input->job.instance;
    SolverInput given;
    input->answer = (gridlab_answer){.count = instance->problem->solver_input(instance, &given)};
    const int status = function(&given, &input->answer);
    input->answer.count = min_u32(input->answer.count, COUNT_OF(input->answer.values));
    return status == 0 ? GRIDLAB_OK : error_set(error, SOLVER_FAULT, "returned %d, not 0", status);
}

const PhaseCode solver_code = {.phase = PHASE_TOTAL, .work = solve};
