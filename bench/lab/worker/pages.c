/* malloc is told never to return memory to the system. For all other memory the worker defines mmap
 * and munmap, which come before the C library's for every variant and solver. munmap keeps a
 * mapping, and a later mmap of the same size gets it again.
 *
 * The two share a list of mappings. Each entry must stand for plain private memory that is still
 * mapped at its address and is in no other entry, or two callers would get the same bytes. So
 * whatever moves, replaces or unmaps a range of addresses also takes that range off the list. */
#define _GNU_SOURCE
#include "bench/lab/worker/pages.h"

#include <dlfcn.h>
#include <malloc.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdbool.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_MAPPINGS = 64, PAGES_AT_ONCE = 4096 };

typedef struct {
    char *start; /* NULL for an empty place in the list */
    size_t bytes;
    const char *user; /* the code that asked for it; or NULL, once it is given back */
} Mapping;

static Mapping mappings[MOST_MAPPINGS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool keeping;

void pages_keep(void) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
    keeping = true;
}

void pages_take_back(const char *code, size_t bytes) {
    pthread_mutex_lock(&lock);
    for (Mapping *one = mappings; one < mappings + MOST_MAPPINGS; one++) {
        if ((uintptr_t)one->user - (uintptr_t)code < bytes) {
            one->user = NULL;
        }
    }
    pthread_mutex_unlock(&lock);
}

uint64_t pages_faults(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)(usage.ru_minflt + usage.ru_majflt);
}

/* A sanitizer has an mmap of its own, and needs it before this one could run. */
#ifndef GRIDLAB_SANITIZED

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

/* Returns a mapping of that size that was given back, or NULL. Its protection is reset, since its
 * last user may have changed that. */
static char *take_kept(size_t bytes, const char *user) {
    char *found = NULL;
    pthread_mutex_lock(&lock);
    for (Mapping *one = mappings; found == NULL && one < mappings + MOST_MAPPINGS; one++) {
        if (one->start != NULL && one->user == NULL && one->bytes == bytes &&
            mprotect(one->start, bytes, PROT_READ | PROT_WRITE) == 0) {
            one->user = user;
            found = one->start;
        }
    }
    pthread_mutex_unlock(&lock);
    return found;
}

/* If the list is full, the mapping is left out, and munmap later returns it to the system. */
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

/* Takes every mapping that overlaps this range off the list. */
static void remove_from_list(const char *start, size_t bytes) {
    pthread_mutex_lock(&lock);
    for (Mapping *one = mappings; one < mappings + MOST_MAPPINGS; one++) {
        if (one->start != NULL && one->start < start + bytes && start < one->start + one->bytes) {
            *one = (Mapping){0};
        }
    }
    pthread_mutex_unlock(&lock);
}

/* Keeps this range for a later mmap, if it is one whole mapping of the list. */
static bool keep(const char *start, size_t bytes) {
    bool kept = false;
    pthread_mutex_lock(&lock);
    for (Mapping *one = mappings; one < mappings + MOST_MAPPINGS; one++) {
        if (one->start != NULL && one->start == start && one->bytes == bytes) {
            one->user = NULL;
            kept = true;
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
    const char *user = __builtin_return_address(0);
    const bool is_plain_memory =
        keeping && address == NULL && protection == (PROT_READ | PROT_WRITE) &&
        (flags & ~(MAP_NORESERVE | MAP_STACK | MAP_POPULATE)) == (MAP_PRIVATE | MAP_ANONYMOUS);
    char *memory = is_plain_memory ? take_kept(bytes, user) : NULL;
    if (memory != NULL) {
        if ((flags & MAP_STACK) == 0) { /* the stack of an ordinary call is not cleared either */
            clear_touched(memory, bytes);
        }
        return memory;
    }
    memory = next(address, bytes, protection, flags, file, offset);
    if (memory == MAP_FAILED) {
        return memory;
    }
    /* If the list has an entry at these addresses, that mapping was replaced by MAP_FIXED, or was
     * unmapped by a bare system call. */
    remove_from_list(memory, bytes);
    if (is_plain_memory) {
        add_to_list((Mapping){memory, bytes, user});
    }
    return memory;
}

/* Code that is compiled with _FILE_OFFSET_BITS=64 calls mmap by this name. */
#if __WORDSIZE == 64
void *mmap64(void *address, size_t bytes, int protection, int flags, int file, off64_t offset)
    __attribute__((alias("mmap")));
#endif

void *mremap(void *address, size_t bytes, size_t new_bytes, int flags, ...) {
    static void *(*next)(void *, size_t, size_t, int, ...);
    if (next == NULL) {
        *(void **)&next = dlsym(RTLD_NEXT, "mremap");
    }
    va_list more;
    va_start(more, flags);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it misses the va_start above
    void *wanted = (flags & MREMAP_FIXED) != 0 ? va_arg(more, void *) : NULL;
    va_end(more);
    remove_from_list(address, bytes);
    char *memory = next(address, bytes, new_bytes, flags, wanted);
    if (memory != MAP_FAILED) {
        remove_from_list(memory, new_bytes);
    }
    return memory;
}

int munmap(void *address, size_t bytes) {
    static int (*next)(void *, size_t);
    if (next == NULL) {
        *(void **)&next = dlsym(RTLD_NEXT, "munmap");
    }
    if (keep(address, bytes)) {
        return 0;
    }
    remove_from_list(address, bytes);
    return next(address, bytes);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#endif
