/* The heap is counted by standing between the program and its allocator. The stack is cleared at
 * the start, and its lowest word that is no longer zero shows how deep it has been. */
#define _GNU_SOURCE
#include "bench/core/libexec/usage.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* What `start` leaves uncleared below its own frame, for the functions that it calls. */
enum { PROBE_FRAME_BYTES = 256 };

static struct {
    void *(*malloc)(size_t);
    void *(*calloc)(size_t, size_t);
    void *(*realloc)(void *, size_t);
    void *(*aligned_alloc)(size_t, size_t);
    int (*posix_memalign)(void **, size_t, size_t);
    void (*free)(void *);
    void *(*mmap)(void *, size_t, int, int, int, off_t);
    int (*munmap)(void *, size_t);
} next;

static atomic_int_fast64_t allocations, allocated, held, peak_held;
static bool counting;
static void (*watcher)(const void *caller);
static uintptr_t stack_top;
/* A variant or a solver may map a stack for itself. Its use of that is measured when it unmaps it.
 */
static void *mapped_stack; /* the last one that the program mapped for itself */
static uint64_t mapped_stack_peak;

#define FIND(name) (*(void **)&next.name = dlsym(RTLD_NEXT, #name))

/* dlsym may itself allocate, and copes if that fails. */
static bool ready(void) {
    static bool finding;
    if (next.munmap == NULL && !finding) {
        finding = true;
        FIND(malloc);
        FIND(calloc);
        FIND(realloc);
        FIND(aligned_alloc);
        FIND(posix_memalign);
        FIND(free);
        FIND(mmap);
        FIND(munmap);
    }
    return next.munmap != NULL;
}

#define CALLER __builtin_return_address(0)

static void *counted(void *memory, size_t bytes, const void *caller) {
    if (memory != NULL) {
        if (counting) {
            allocations++;
            allocated += (int64_t)bytes;
            if (watcher != NULL) {
                watcher(caller);
            }
        }
        const int64_t size = (int64_t)malloc_usable_size(memory);
        const int64_t now = atomic_fetch_add(&held, size) + size;
        peak_held = now > peak_held ? now : peak_held;
    }
    return memory;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
void *malloc(size_t bytes) {
    return ready() ? counted(next.malloc(bytes), bytes, CALLER) : NULL;
}

void *calloc(size_t count, size_t bytes) {
    return ready() ? counted(next.calloc(count, bytes), count * bytes, CALLER) : NULL;
}

void *realloc(void *memory, size_t bytes) {
    const size_t before = malloc_usable_size(memory);
    void *moved = ready() ? next.realloc(memory, bytes) : NULL;
    if (moved != NULL || bytes == 0) { /* else the old block stays */
        held -= (int64_t)before;
    }
    return counted(moved, bytes, CALLER);
}

void *aligned_alloc(size_t alignment, size_t bytes) {
    return ready() ? counted(next.aligned_alloc(alignment, bytes), bytes, CALLER) : NULL;
}

int posix_memalign(void **memory, size_t alignment, size_t bytes) {
    const int cause = ready() ? next.posix_memalign(memory, alignment, bytes) : -1;
    counted(cause == 0 ? *memory : NULL, bytes, CALLER);
    return cause;
}

void free(void *memory) {
    if (memory != NULL && ready()) {
        held -= (int64_t)malloc_usable_size(memory);
        next.free(memory);
    }
}

static uintptr_t page_bytes(void) {
    return (uintptr_t)sysconf(_SC_PAGESIZE);
}

/* Returns the lowest address from `low` up whose word is not zero, or `high` if there is none.
 * `low` must start a page. Pages that were never touched are not read. */
static uintptr_t lowest_used(uintptr_t low, uintptr_t high) {
    for (const uintptr_t page = page_bytes(); low < high; low += page) {
        unsigned char resident = 0;
        mincore((void *)low, 1, &resident);
        for (uintptr_t at = low; (resident & 1) != 0 && at < low + page; at += sizeof at) {
            if (*(volatile uintptr_t *)at != 0) {
                return at < high ? at : high;
            }
        }
    }
    return high;
}

void *mmap(void *address, size_t bytes, int protection, int flags, int file, off_t offset) {
    void *memory =
        ready() ? next.mmap(address, bytes, protection, flags, file, offset) : MAP_FAILED;
    mapped_stack = (flags & MAP_STACK) != 0 ? memory : mapped_stack;
    return memory;
}

int munmap(void *address, size_t bytes) {
    if (address == mapped_stack) {
        const uintptr_t top = (uintptr_t)address + bytes;
        const uint64_t used = top - lowest_used((uintptr_t)address, top);
        mapped_stack_peak = used > mapped_stack_peak ? used : mapped_stack_peak;
        mapped_stack = NULL;
    }
    return ready() ? next.munmap(address, bytes) : -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* The stack ends where the pages below it are not mapped. */
static uintptr_t deepest(void) {
    const uintptr_t page = page_bytes();
    uintptr_t low = stack_top / page * page;
    for (unsigned char resident = 0; mincore((void *)(low - page), 1, &resident) == 0;) {
        low -= page;
    }
    return lowest_used(low, stack_top);
}

static void start(void) {
    allocations = allocated = held = peak_held = 0;
    mapped_stack_peak = 0;
    stack_top = (uintptr_t)__builtin_frame_address(0);
    for (uintptr_t at = deepest(); at < stack_top - PROBE_FRAME_BYTES; at += sizeof at) {
        *(volatile uintptr_t *)at = 0;
    }
}

static void count(bool on) {
    counting = on;
}

static Usage stop(void) {
    return (Usage){(uint64_t)allocations, (uint64_t)allocated, (uint64_t)peak_held,
                   stack_top - deepest() + mapped_stack_peak};
}

static void watch(void (*see)(const void *caller)) {
    watcher = see;
}

const UsageProbe gridlab_usage_probe = {start, count, stop, watch};

/* A program's own malloc comes before this file's. One that only takes the address of malloc may
 * have a stub of that name, but its symbol is then undefined. */
static bool program_defines_malloc(void) {
    Dl_info first, here;
    const ElfW(Sym) *symbol = NULL;
    return dladdr1(dlsym(RTLD_DEFAULT, "malloc"), &first, (void **)&symbol, RTLD_DL_SYMENT) != 0 &&
           dladdr(&next, &here) != 0 && first.dli_fbase != here.dli_fbase && symbol != NULL &&
           symbol->st_shndx != SHN_UNDEF;
}

__attribute__((constructor)) static void start_program(void) {
    if (ready() && getenv(USAGE_FILE) != NULL) {
        start();
        count(true);
    }
}

__attribute__((destructor)) static void finish_program(void) {
    const char *path = getenv(USAGE_FILE);
    const int file = path != NULL ? open(path, O_WRONLY | O_CREAT | O_APPEND, 0600) : -1;
    if (file >= 0) {
        Usage usage = stop();
        if (program_defines_malloc()) {
            usage.allocations = USAGE_UNKNOWN;
        }
        if (write(file, &usage, sizeof usage) != sizeof usage) {
            unlink(path);
        }
        close(file);
    }
}
