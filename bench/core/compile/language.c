#include "bench/core/compile/language.h"

#include "bench/core/compile/compilers.h"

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

uint32_t language_megabytes(const Language *language, const RunLimits *limits) {
    if (!limits->has_allowances) {
        return limits->megabytes;
    }
    return limits->megabytes * language->allowance.memory_factor +
           language->allowance.extra_megabytes;
}

bool language_starts_slowly(const Language *language) {
    return language->command != NULL;
}

bool language_time_is_guessed(const Language *language, const RunLimits *limits) {
    return limits->has_allowances && language->allowance.extra_seconds > 0 &&
           stated_limit(language, limits) == NULL;
}
