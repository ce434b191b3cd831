#include "bench/helpers/orders.h"

#include <fcntl.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MEMBER(name, is_number)                                                                    \
    { #name, offsetof(Orders, name), is_number }

static const struct {
    const char *name;
    size_t offset;
    bool is_number;
} members[] = {
    MEMBER(nanoseconds, true), MEMBER(cpu_ns, true),       MEMBER(memory, true),
    MEMBER(file_bytes, true),  MEMBER(folder_bytes, true), MEMBER(stack, true),
    MEMBER(threads, true),     MEMBER(forget, true),       MEMBER(samples, true),
    MEMBER(input, false),      MEMBER(output, false),      MEMBER(report, false),
    MEMBER(folder, false),     MEMBER(stays_here, true),   MEMBER(confined, true),
    MEMBER(is_compiler, true), MEMBER(kept_folder, false),
};

char *orders_value(char *word, const char *name) {
    const size_t length = strlen(name);
    return strncmp(word, name, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

static void take_word(char *word, Orders *orders) {
    for (size_t i = 0; i < sizeof members / sizeof *members; i++) {
        const char *value = orders_value(word, members[i].name);
        void *member = (char *)orders + members[i].offset;
        if (value != NULL && members[i].is_number) {
            *(uint64_t *)member = strtoull(value, NULL, 10);
        } else if (value != NULL) {
            *(const char **)member = value;
        }
    }
}

/* They last as long as the process. NULL after a failure. */
static char **read_words(const char *path) {
    static char **words;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat found;
    if (file < 0 || fstat(file, &found) != 0) {
        return NULL;
    }
    /* No word is shorter than its NUL, and the text lies behind the pointers. */
    const size_t bytes = (size_t)found.st_size;
    words = calloc(bytes + 1, sizeof *words + 1);
    char *text = words != NULL ? (char *)(words + bytes + 1) : NULL;
    const bool whole = text != NULL && read(file, text, bytes) == found.st_size;
    close(file);
    for (size_t at = 0, count = 0; whole && at < bytes; at += strlen(text + at) + 1) {
        words[count++] = text + at;
    }
    return whole ? words : NULL;
}

bool orders_read(int argc, char **argv, Orders *orders) {
    *orders = (Orders){.words = argc == 2 ? read_words(argv[1]) : argv + 1};
    for (char **word = orders->words; word != NULL && *word != NULL; word++) {
        if (strcmp(*word, "--") == 0) {
            *word = NULL;
            orders->command = word + 1;
            return *orders->command != NULL;
        }
        take_word(*word, orders);
    }
    return false;
}
