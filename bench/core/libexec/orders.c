#include "bench/core/libexec/orders.h"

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
    MEMBER(nanoseconds, true), MEMBER(cpu_ns, true),           MEMBER(memory, true),
    MEMBER(file_bytes, true),  MEMBER(folder_bytes, true),     MEMBER(stack, true),
    MEMBER(threads, true),     MEMBER(flush_branches, true),   MEMBER(watches_sleep, true),
    MEMBER(input, false),      MEMBER(output, false),          MEMBER(report, false),
    MEMBER(folder, false),     MEMBER(stays_here, true),       MEMBER(confined, true),
    MEMBER(sets_modes, true),  MEMBER(kept_folder, false),     MEMBER(program_files, false),
    MEMBER(is_hook, true),     MEMBER(watches_terminal, true), MEMBER(messages, false),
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

/* Reads a file of words that each end in a NUL, and returns NULL after a failure. One block of
 * memory holds the pointers and then the text. No word is shorter than its NUL, so there are no
 * more words than bytes. */
static char **read_words(int file) {
    struct stat found;
    if (fstat(file, &found) != 0) {
        return NULL;
    }
    const size_t bytes = (size_t)found.st_size;
    char **words = calloc(bytes + 1, sizeof *words + 1);
    if (words == NULL) {
        return NULL;
    }
    char *text = (char *)(words + bytes + 1);
    if (read(file, text, bytes) != found.st_size) {
        free(words);
        return NULL;
    }
    size_t count = 0;
    for (size_t at = 0; at < bytes; at += strlen(text + at) + 1) {
        words[count++] = text + at;
    }
    return words;
}

/* The words are never freed, since the guard needs them until it ends. */
static char **load_words(const char *path) {
    static char **words;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return NULL;
    }
    words = read_words(file);
    close(file);
    return words;
}

bool orders_read(int argc, char **argv, Orders *orders) {
    *orders = (Orders){.words = argc == 2 ? load_words(argv[1]) : argv + 1};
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
