/* Linked into a library that replaces functions of the system's
 * (bench/core/compile/replacements.h). The two variables tell the worker what it replaces
 * (bench/lab/worker/binding.h). */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef USER_OPERATOR_NEW
const char gridlab_user_operator_new = 1;
#endif

#ifdef USER_MALLOC
const char gridlab_user_malloc = 1;

/* The C library's own versions of these three would call its malloc, and not the user's. They are
 * weak, because the user's allocator may have them too. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's names are reserved
__attribute__((weak)) char *strdup(const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy != NULL ? memcpy(copy, text, size) : NULL;
}

__attribute__((weak)) char *strndup(const char *text, size_t most) {
    const size_t length = strnlen(text, most);
    char *copy = malloc(length + 1);
    if (copy == NULL) {
        return NULL;
    }
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

__attribute__((weak)) void *reallocarray(void *memory, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) {
        errno = ENOMEM;
        return NULL;
    }
    return realloc(memory, bytes);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#else

/* libstdc++ takes 72 KB for exceptions when it is loaded, and frees them only if asked. Without
 * that the heap would grow with each loading, and every solve would meet new pages. The function is
 * hidden so that it is this library's or none, and never the worker's. */
extern void free_cpp_library(void) __asm__("_ZN9__gnu_cxx9__freeresEv") __attribute__((weak));
__asm__(".hidden _ZN9__gnu_cxx9__freeresEv");

__attribute__((destructor(101))) static void unload(void) {
    if (free_cpp_library != NULL) {
        free_cpp_library();
    }
}
#endif
