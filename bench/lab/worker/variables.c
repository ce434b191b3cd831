#define _GNU_SOURCE
#include "bench/lab/worker/variables.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "engine/common.h"
#include "engine/random.h"

/* Reading or touching a whole page may hit one of the gaps that AddressSanitizer puts between
 * variables. */
#define NOT_SANITIZED __attribute__((no_sanitize("address")))

/* Asking whether a word is an address takes a system call. After this many, the search gives up. */
enum { MOST_ADDRESS_CHECKS = 1 << 16 };

typedef struct {
    uintptr_t base;
    PageRange code, variables;
    const char *thread_variables; /* NULL until this thread has used one */
    size_t thread_bytes;
} LoadedImage;

static size_t page_bytes(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static PageRange pages_between(uintptr_t start, uintptr_t end) {
    const size_t page = page_bytes();
    const uintptr_t first = start / page * page;
    return (PageRange){(char *)first, round_up(end, page) - first};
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
            image->code = pages_between(image->base, end);
        } else if (header->p_type == PT_TLS) {
            image->thread_variables = object->dlpi_tls_data;
            image->thread_bytes = object->dlpi_tls_data != NULL ? header->p_memsz : 0;
        }
    }
    if (writable_to > writable_from) {
        image->variables = pages_between(writable_from, writable_to);
    }
    return 1;
}

static const struct link_map *object_of(void *library) {
    const struct link_map *object = NULL;
    dlinfo(library, RTLD_DI_LINKMAP, &object);
    return object;
}

static LoadedImage image_of(const struct link_map *object) {
    LoadedImage image = {.base = object->l_addr};
    dl_iterate_phdr(find_segments, &image);
    return image;
}

PageRange variables_code_pages(void *library) {
    return image_of(object_of(library)).code;
}

/* ---- Keeping their pages ---- */

static unsigned char *used_pages;
static size_t used_count;

void variables_note_pages(void *library) {
    const PageRange variables = image_of(object_of(library)).variables;
    const size_t pages = variables.bytes / page_bytes();
    if (pages > used_count) {
        free(used_pages);
        used_pages = calloc(pages, 1);
        used_count = used_pages != NULL ? pages : 0;
    }
    if (pages <= used_count) {
        mincore(variables.start, variables.bytes, used_pages);
    }
}

NOT_SANITIZED void variables_touch_pages(void *library) {
    const LoadedImage image = image_of(object_of(library));
    const size_t page = page_bytes();
#ifdef MADV_POPULATE_READ
    madvise(image.code.start, image.code.bytes, MADV_POPULATE_READ);
#endif
    for (size_t i = 0; i < min_size(used_count, image.variables.bytes / page); i++) {
        if ((used_pages[i] & 1) != 0) {
            __atomic_fetch_or(image.variables.start + i * page, 0, __ATOMIC_RELAXED);
        }
    }
}

/* ---- Reading them ---- */

typedef void WordVisitor(const char *place, uintptr_t word, uint64_t *result);

/* Words of zero are passed over, so a page that was never touched is the same as one that was only
 * read. The last word may reach past the range, but not past its aligned block. */
NOT_SANITIZED static void visit_range(const char *start, size_t bytes, WordVisitor *visit,
                                      uint64_t *result) {
    for (size_t done = 0; done < bytes; done += sizeof(uintptr_t)) {
        uintptr_t word = 0;
        __builtin_memcpy(&word, start + done, sizeof word);
        if (word != 0) {
            visit(start + done, word, result);
        }
    }
}

/* Only pages that are in memory are read, since a contest program may declare gigabytes. */
static void visit_pages(PageRange range, WordVisitor *visit, uint64_t *result) {
    const size_t page = page_bytes();
    static unsigned char resident[4096]; /* not on the stack, whose peak is being counted */
    for (size_t done = 0; done < range.bytes; done += page) {
        const size_t index = done / page % sizeof resident;
        if (index == 0) {
            mincore(range.start + done, min_size(range.bytes - done, sizeof resident * page),
                    resident);
        }
        if ((resident[index] & 1) != 0) {
            visit_range(range.start + done, page, visit, result);
        }
    }
}

/* The loader lists the libraries that one has brought in right after it. */
static uint64_t visit_words(void *library, WordVisitor *visit) {
    uint64_t result = 0;
    for (const struct link_map *object = object_of(library); object != NULL;
         object = object->l_next) {
        const LoadedImage image = image_of(object);
        visit_pages(image.variables, visit, &result);
        visit_range(image.thread_variables, image.thread_bytes, visit, &result);
    }
    return result;
}

static void add_to_checksum(const char *place, uintptr_t word, uint64_t *sum) {
    *sum += random_next(&(Random){random_next(&(Random){(uintptr_t)place}) ^ word});
}

uint64_t variables_checksum(void *library) {
    return visit_words(library, add_to_checksum);
}

/* Finding an address counts as having used up all checks. */
static void check_address(const char *place, uintptr_t word, uint64_t *checks) {
    (void)place;
    const size_t page = page_bytes();
    const bool may_be_address = word >= 1 << 16 && (uint64_t)word >> 48 == 0;
    struct dl_find_object object;
    if (*checks < MOST_ADDRESS_CHECKS && may_be_address &&
        _dl_find_object((void *)word, &object) != 0) {
        const bool is_mapped = mincore((void *)(word / page * page), 1, &(unsigned char){0}) == 0;
        *checks = is_mapped ? MOST_ADDRESS_CHECKS : *checks + 1;
    }
}

bool variables_point_elsewhere(void *library) {
    return visit_words(library, check_address) == MOST_ADDRESS_CHECKS;
}
