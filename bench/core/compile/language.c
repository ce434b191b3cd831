#include "bench/core/compile/language.h"

#include <unistd.h>

#include "bench/core/compile/compilers.h"

/* Endless recursion fills the whole stack before it crashes, so a generous limit on memory does not
 * all go to the stack. */
enum { USUAL_STACK_CAP_MEGABYTES = 1024 };

/* What a Java virtual machine may hold outside its heap: the stack that compilers.c gives it, and
 * its own code and tables. */
enum { JVM_OVERHEAD_MEGABYTES = 256 + 128 };

static const Language languages[] = {
    {"C",
     "c",
     {".c"},
     NULL,
     "gcc",
     "gcc",
     .allowance = {1, 0, 1, 0},
     .recipe = "gcc -O2 -std=gnu11",
     .dialect = "c"},
    {"C++",
     "c++",
     {".cpp", ".cc", ".cxx", ".c++"},
     NULL,
     "g++",
     "g++",
     .allowance = {1, 0, 1, 0},
     .recipe = "g++ -O2 -std=gnu++17",
     .dialect = "c++"},
    {"Python",
     "python",
     {".py", ".py3"},
     "python*",
     "python3",
     "python3",
     .allowance = {3, 2, 2, 32},

     .faster = "pypy",
     .compile = compile_python},
    {"PyPy",
     "pypy",
     {NULL},
     "pypy*",
     "pypy3",
     "pypy3",
     .allowance = {3, 2, 2, 128},
     .compile = compile_python},
    {"Java",
     "java",
     {".java"},
     "java",
     "javac",
     "default-jdk-headless",
     .allowance = {2, 1, 2, 16},
     .has_threads = true,
     .is_compiled = true,
     .runtime = "java",
     .compile = compile_java},
    {"Kotlin",
     "kotlin",
     {".kt"},
     "kotlin",
     "kotlinc",
     "kotlin",
     .allowance = {2, 1, 2, 16},
     .has_threads = true,
     .is_compiled = true,
     .runtime = "java",
     .compile = compile_kotlin},
    {"JavaScript",
     "javascript",
     {".js", ".cjs", ".mjs"},
     "node*",
     "node",
     "nodejs",
     .allowance = {3, 2, 2, 0},
     .has_threads = true,
     .compile = compile_javascript},
    {"Rust",
     "rust",
     {".rs"},
     NULL,
     "rustc",
     "rustc",
     .allowance = {1, 0, 1, 16},
     .is_compiled = true,
     .version_word = "--version",
     .compile = compile_rust},
    {"Go",
     "go",
     {".go"},
     NULL,
     "go",
     "golang-go",
     .allowance = {1, 2, 2, 0},
     .has_threads = true,
     .copy_in_messages = "^[^:\\n]*\\bmain\\.go(?=:)", /* from the working folder */
     .is_compiled = true,
     .version_word = "version",
     .compile = compile_go},
};

const Language *language_at(size_t index) {
    return index < COUNT_OF(languages) ? &languages[index] : NULL;
}

const Language *language_named(const char *option) {
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (strcmp(languages[i].option, option) == 0) {
            return &languages[i];
        }
    }
    return NULL;
}

const Language *language_of_file(const char *path) {
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot != NULL && i < COUNT_OF(languages); i++) {
        for (const char *const *extension = languages[i].extensions; *extension != NULL;
             extension++) {
            if (g_ascii_strcasecmp(dot, *extension) == 0) {
                return &languages[i];
            }
        }
    }
    return NULL;
}

const Language *language_of_command(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        if (languages[i].command != NULL && g_pattern_match_simple(languages[i].command, name)) {
            return &languages[i];
        }
    }
    return &languages[0];
}

static const StatedLimit *stated_limit(const Language *language, const RunLimits *limits) {
    for (const StatedLimit *limit = limits->stated; limit != NULL && limit->language != NULL;
         limit++) {
        if (strcmp(limit->language, language->option) == 0) {
            return limit;
        }
    }
    return NULL;
}

double language_seconds(const Language *language, const RunLimits *limits) {
    const StatedLimit *stated = stated_limit(language, limits);
    if (stated != NULL) {
        return stated->milliseconds / 1000.0;
    }
    if (!limits->has_allowances) {
        return limits->seconds;
    }
    return limits->seconds * language->allowance.time_factor + language->allowance.extra_seconds;
}

/* A Java virtual machine fills its heap with garbage before it collects any, so its resident memory
 * says little of what the program needs. As on a contest's judge, the limit then holds its heap. */
uint32_t language_megabytes(const Language *language, const RunLimits *limits) {
    if (!limits->has_allowances) {
        const bool is_on_jvm = g_strcmp0(language->runtime, "java") == 0;
        return limits->megabytes + (is_on_jvm ? JVM_OVERHEAD_MEGABYTES : 0);
    }
    return limits->megabytes * language->allowance.memory_factor +
           language->allowance.extra_megabytes;
}

uint32_t language_heap_megabytes(const RunLimits *limits) {
    return limits->has_allowances ? 2 * limits->megabytes : limits->megabytes;
}

/* A program within its limit on memory may use all of that for its stack. A built-in problem needs
 * far less, and there half of the limit lets endless recursion show as such, and not as a lack of
 * memory.
 *
 * The C library sets aside a stack of the same size for each new thread, and Linux refuses any one
 * request that is larger than the machine's memory. So a stack gets at most half of that. */
uint64_t language_stack_bytes(const Language *language, const RunLimits *limits) {
    const uint32_t share = language_megabytes(language, limits) / (limits->has_allowances ? 2 : 1);
    const uint64_t megabytes = MAX(MIN(share, USUAL_STACK_CAP_MEGABYTES), limits->stack_megabytes);
    const uint64_t machine_bytes =
        (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    return MIN(megabytes << 20, machine_bytes / 2);
}

bool language_starts_slowly(const Language *language) {
    return language->command != NULL;
}

bool language_time_is_guessed(const Language *language, const RunLimits *limits) {
    return limits->has_allowances && language->allowance.extra_seconds > 0 &&
           stated_limit(language, limits) == NULL;
}
