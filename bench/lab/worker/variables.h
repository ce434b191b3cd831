/* The variables of a user's library: its writable data and that of its threads. They are where code
 * could remember an answer, and where a library that is loaded anew has page faults. Each function
 * takes a handle from dlopen. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char *start;
    size_t bytes;
} PageRange;

/* The pages of the library's code and constants. */
PageRange variables_code_pages(void *library);

/* Loading a library anew must not cost the next solve page faults (pages.h). So call the first of
 * these before unloading it, and the second after loading it. One note serves all layouts, since
 * their variables lie in the same order. */
void variables_note_pages(void *library);
void variables_touch_pages(void *library);

/* A checksum of the library's variables, and of those of the libraries that it has brought in. */
uint64_t variables_checksum(void *library);

/* Whether a variable may point to memory that the checksum does not cover, such as a block of the
 * heap. Any word that is the address of such memory counts. */
bool variables_point_elsewhere(void *library);
