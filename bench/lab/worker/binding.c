#define _GNU_SOURCE
#include "bench/lab/worker/binding.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>

#include "engine/common.h"
#include "engine/error.h"

#define AS_PROGRAM "Time it as a whole program; behind a harness, --timer process does that"

typedef struct link_map Object; /* a loaded program or library */

static void *handle;
static const Object *library, *loader;
/* the last object that used the C library's allocator during a solve */
static const Object *_Atomic stray_allocator;
static bool has_user_malloc, stores_in_libc, is_refused;

static const struct {
    const char *symbol, *name;
} allocators[] = {{"malloc", "malloc"},          {"free", "free"},
                  {"_Znwm", "operator new"},     {"_Znam", "operator new[]"},
                  {"_ZdlPv", "operator delete"}, {"_ZdaPv", "operator delete[]"}};

/* The C library's functions that may return, or resize, a block that their caller frees. */
static const char *const handing_over[] = {
    "asprintf",       "vasprintf",        "__asprintf_chk", "__vasprintf_chk",
    "getline",        "getdelim",         "__getdelim",     "wcsdup",
    "open_memstream", "open_wmemstream",  "realpath",       "canonicalize_file_name",
    "getcwd",         "scandir",          "scandir64",      "get_current_dir_name",
    "tempnam",        "backtrace_symbols"};

/* The C library's functions that keep a value for their caller. */
static const char *const storing[] = {"pthread_setspecific", "tss_set", "setenv", "putenv",
                                      "hsearch"};

/* Returns the loaded object that the address lies in, or NULL. This takes no lock, so it is safe
 * inside malloc. */
static const Object *object_at(const void *address) {
    struct dl_find_object found;
    return _dl_find_object((void *)address, &found) == 0 ? found.dlfo_link_map : NULL;
}

static const char *name_of(const Object *object) {
    return *object->l_name != '\0' ? basename(object->l_name) : "gridlab's worker";
}

/* Whether the object is the user's library, or was loaded because that needs it. A compiler's
 * runtime does not count: the worker has one of its own, with the same interface, which serves all
 * contestants alike. */
static bool is_users(const Object *object) {
    static const char *const runtimes[] = {"libc++", "libgomp.", "libomp.", "libiomp"};
    const Object *next = library;
    while (next != NULL && next != object) {
        next = next->l_next;
    }
    for (size_t i = 0; next != NULL && i < COUNT_OF(runtimes); i++) {
        if (strncmp(name_of(next), runtimes[i], strlen(runtimes[i])) == 0) {
            return false;
        }
    }
    return next != NULL;
}

/* The user's object that exports this symbol; or NULL. */
static const Object *find_users_definition(const char *symbol) {
    const Object *object = object_at(dlsym(handle, symbol));
    return is_users(object) ? object : NULL;
}

/* In a program, an exported allocator would serve every library. In the worker it would serve none,
 * so it is refused. */
static gridlab_status check_exported_allocators(gridlab_error *error) {
    for (size_t i = 0; i < COUNT_OF(allocators); i++) {
        const Object *object = find_users_definition(allocators[i].symbol);
        if (object != NULL) {
            return error_set(error, GRIDLAB_BAD_ARGUMENT,
                             "%s exports its own %s, which a shared library cannot put in place of "
                             "the system's. Give gridlab the allocator's source, or its static "
                             "archive",
                             name_of(object), allocators[i].name);
        }
    }
    /* A private copy of the C++ library exports nothing. So if operator new (_Znwm) is found, it is
     * that of the shared C++ library. */
    if (dlsym(handle, "gridlab_user_operator_new") != NULL && dlsym(handle, "_Znwm") != NULL) {
        return error_set(error, GRIDLAB_BAD_ARGUMENT,
                         "it defines operator new, but is linked with a shared library in C++, "
                         "which would not call it. " AS_PROGRAM);
    }
    return GRIDLAB_OK;
}

/* The library refers to `symbol`, and the loader bound that to `target`. Names that start with an
 * underscore are the toolchain's, or C++'s, whose templates any number of libraries may define. */
static gridlab_status check_reference(const char *symbol, const void *target,
                                      gridlab_error *error) {
    for (size_t i = 0; i < COUNT_OF(storing); i++) {
        stores_in_libc |= strcmp(symbol, storing[i]) == 0;
    }
    for (size_t i = 0; has_user_malloc && i < COUNT_OF(handing_over); i++) {
        if (strcmp(symbol, handing_over[i]) == 0) {
            return error_set(error, GRIDLAB_BAD_ARGUMENT,
                             "it defines malloc, but calls %s, whose memory would come from the C "
                             "library's malloc. " AS_PROGRAM,
                             symbol + strspn(symbol, "_"));
        }
    }
    const Object *wanted = *symbol != '_' ? find_users_definition(symbol) : NULL;
    const Object *bound = object_at(target);
    if (wanted == NULL || bound == NULL || is_users(bound)) {
        return GRIDLAB_OK;
    }
    return error_set(error, GRIDLAB_BAD_ARGUMENT,
                     "%s defines %.100s, but the one in %s would be used. %s", name_of(wanted),
                     symbol, name_of(bound),
                     wanted == library ? "Link it with -Wl,-Bsymbolic, or give gridlab its source"
                                       : "Link that library's static archive instead");
}

/* An entry of the library's dynamic section; or 0. */
static uintptr_t dynamic_value(ElfW(Sxword) tag) {
    for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag == tag) {
            return entry->d_un.d_val;
        }
    }
    return 0;
}

/* Returns the address of a table that the dynamic section names. On most processors the loader has
 * already added the library's base to that entry. */
static const void *dynamic_table(ElfW(Sxword) tag) {
    const uintptr_t value = dynamic_value(tag);
    return (const void *)(value < library->l_addr ? library->l_addr + value : value);
}

/* Each relocation with a symbol is a place into which the loader has written that symbol's address.
 */
static gridlab_status check_relocations(ElfW(Sxword) table_tag, ElfW(Sxword) size_tag,
                                        gridlab_error *error) {
    const ElfW(Rela) *relocations = dynamic_table(table_tag);
    const ElfW(Sym) *symbols = dynamic_table(DT_SYMTAB);
    const char *names = dynamic_table(DT_STRTAB);
    const size_t count = dynamic_value(size_tag) / sizeof *relocations;
    gridlab_status status = GRIDLAB_OK;
    for (size_t i = 0; i < count && status == GRIDLAB_OK; i++) {
        const size_t index = _ElfW(ELF, __ELF_NATIVE_CLASS, R_SYM)(relocations[i].r_info);
        if (index != STN_UNDEF) {
            const void *target = NULL;
            memcpy(&target, (const void *)(library->l_addr + relocations[i].r_offset),
                   sizeof target);
            status = check_reference(names + symbols[index].st_name, target, error);
        }
    }
    return status;
}

bool binding_open(void *opened, gridlab_error *error) {
    const bool is_first = handle == NULL;
    handle = opened;
    dlinfo(handle, RTLD_DI_LINKMAP, &library);
    if (is_first) {
        loader = object_at(dlsym(RTLD_DEFAULT, "__tls_get_addr"));
        has_user_malloc = dlsym(handle, "gridlab_user_malloc") != NULL;
        is_refused = check_exported_allocators(error) != GRIDLAB_OK ||
                     check_relocations(DT_RELA, DT_RELASZ, error) != GRIDLAB_OK ||
                     (dynamic_value(DT_PLTREL) == DT_RELA &&
                      check_relocations(DT_JMPREL, DT_PLTRELSZ, error) != GRIDLAB_OK);
    }
    return !is_refused;
}

bool binding_has_user_malloc(void) {
    return has_user_malloc;
}

bool binding_stores_in_libc(void) {
    return stores_in_libc;
}

/* The library may call those functions of the C library's allocator that it does not replace, as it
 * would in a program. The loader allocates a block for each thread's variables, which is a cost of
 * being loaded that every library has. */
void binding_see_allocation(const void *caller) {
    const Object *object = object_at(caller);
    if (object != NULL && object != library && object != loader) {
        stray_allocator = object;
    }
}

bool binding_check_allocations(gridlab_error *error) {
    const Object *stray = stray_allocator;
    if (stray != NULL) {
        is_refused = true;
        error_set(
            error, GRIDLAB_BAD_ARGUMENT,
            "it defines malloc, but %s allocates for it in the timed work, and would not call "
            "that malloc. " AS_PROGRAM,
            name_of(stray));
    }
    return stray == NULL;
}

bool binding_is_refused(void) {
    return is_refused;
}
