/* malloc is told to keep its memory. This program's own mmap and munmap, which come before the C
 * library's for every variant and solver, keep the rest. */
#define _GNU_SOURCE
#include "bench/worker/pages.h"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static bool keeping;

void pages_keep(void) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    keeping = true;
}

uint64_t pages_faults(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)(usage.ru_minflt + usage.ru_majflt);
}

/* A sanitizer has an mmap of its own, and needs it before this one could run. */
#ifndef GRIDLAB_SANITIZED

enum { MOST_MAPPINGS = 64, PAGES_AT_ONCE = 4096 };

typedef struct {
    char *start; /* NULL for an empty place in the list */
    size_t bytes;
    bool in_use;
} Mapping;

static Mapping mappings[MOST_MAPPINGS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Pages that were never touched are zero already, and stay untouched. */
static void clear_touched(char *start, size_t bytes) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    unsigned char resident[PAGES_AT_ONCE];
    for (size_t done = 0; done < bytes; done += page) {
        const size_t index = done / page % PAGES_AT_ONCE;
        if (index == 0) {
            const size_t left = bytes - done;
            mincore(start + done, left < PAGES_AT_ONCE * page ? left : PAGES_AT_ONCE * page,
                    resident);
        }
        if ((resident[index] & 1) != 0) {
            memset(start + done, 0, page);
        }
    }
}

/* One of that size that was given back, or NULL. Its last user may have protected a part of it. */
static char *take_kept(size_t bytes) {
    char *found = NULL;
    pthread_mutex_lock(&lock);
    for (Mapping *one = mappings; found == NULL && one < mappings + MOST_MAPPINGS; one++) {
        if (one->start != NULL && !one->in_use && one->bytes == bytes &&
            mprotect(one->start, bytes, PROT_READ | PROT_WRITE) == 0) {
            one->in_use = true;
            found = one->start;
        }
    }
    pthread_mutex_unlock(&lock);
    return found;
}

/* A full list leaves it out, and it is then given back as usual. */
static void add_to_list(Mapping added) {
    pthread_mutex_lock(&lock);
    for (Mapping *one = mappings; one < mappings + MOST_MAPPINGS; one++) {
        if (one->start == NULL) {
            *one = added;
            break;
        }
    }
    pthread_mutex_unlock(&lock);
}

/* Whether this is one whole mapping of the list. Any that it only overlaps leaves the list. */
static bool keep(const char *start, size_t bytes) {
    bool kept = false;
    pthread_mutex_lock(&lock);
    for (Mapping *one = mappings; one < mappings + MOST_MAPPINGS; one++) {
        if (one->start == start && one->bytes == bytes) {
            one->in_use = false;
            kept = true;
        } else if (one->start < start + bytes && start < one->start + one->bytes) {
            *one = (Mapping){0};
        }
    }
    pthread_mutex_unlock(&lock);
    return kept;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
void *mmap(void *address, size_t bytes, int protection, int flags, int file, off_t offset) {
    static void *(*next)(void *, size_t, int, int, int, off_t);
    if (next == NULL) {
        *(void **)&next = dlsym(RTLD_NEXT, "mmap");
    }
    const bool is_plain_memory =
        keeping && address == NULL && protection == (PROT_READ | PROT_WRITE) &&
        (flags & ~(MAP_NORESERVE | MAP_STACK | MAP_POPULATE)) == (MAP_PRIVATE | MAP_ANONYMOUS);
    char *memory = is_plain_memory ? take_kept(bytes) : NULL;
    if (memory != NULL) {
        if ((flags & MAP_STACK) == 0) { /* no stack is cleared between two calls */
            clear_touched(memory, bytes);
        }
        return memory;
    }
    memory = next(address, bytes, protection, flags, file, offset);
    if (is_plain_memory && memory != MAP_FAILED) {
        add_to_list((Mapping){memory, bytes, true});
    }
    return memory;
}

int munmap(void *address, size_t bytes) {
    static int (*next)(void *, size_t);
    if (next == NULL) {
        *(void **)&next = dlsym(RTLD_NEXT, "munmap");
    }
    return keeping && keep(address, bytes) ? 0 : next(address, bytes);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
