/* libgridlab: exact solvers for trees (BOJ 16235), firestorm (BOJ 20058) and tanks (BOJ 23291).
 *
 * The library keeps no global state, never exits, and writes only to a FILE that it is given.
 * Threads may share an instance, which never changes. A run belongs to one thread at a time.
 * The OpenMP runtime does exit if it cannot start a thread; `threads = 1` never enters it.
 *
 * A function that can fail returns a status and, unless `error` is NULL, says why in it.
 * After a failure there is no new object to free. */
#ifndef GRIDLAB_H
#define GRIDLAB_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Rises when a function is added. Headers without this macro are version 1. */
#define GRIDLAB_API_VERSION 2

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define GRIDLAB_API __attribute__((visibility("default")))
#else
#define GRIDLAB_API
#endif

typedef enum gridlab_status {
    GRIDLAB_OK = 0,
    GRIDLAB_BAD_INPUT = 1,    /* the text is not an input of the problem */
    GRIDLAB_BAD_ARGUMENT = 2, /* an unknown name, or a number out of range */
    GRIDLAB_DECLINED = 3,     /* this variant would need too much memory; "fastest" never does */
    GRIDLAB_NO_MEMORY = 4,
    GRIDLAB_IO_ERROR = 5
} gridlab_status;

typedef struct gridlab_error {
    char message[1024];
} gridlab_error;

/* The numbers that the judge expects, one a line. */
typedef struct gridlab_answer {
    uint32_t count;
    uint64_t values[4];
} gridlab_answer;

/* Zero in a field, or NULL for the whole, asks for the default. */
typedef struct gridlab_options {
    const char *variant; /* a variant's name, "baseline" or "fastest" (the default) */
    const char
        *isa; /* "portable" (or "scalar"), "avx2", "avx512" or "neon"; by default the best here */
    uint32_t threads; /* at most this many, on large inputs only; by default every core */
} gridlab_options;

typedef struct gridlab_instance gridlab_instance; /* one input of one problem */
typedef struct gridlab_run gridlab_run;           /* a simulation under way */

/* Names. Count `index` up from 0 until NULL comes back. */

GRIDLAB_API const char *gridlab_version(void);
GRIDLAB_API const char *gridlab_problem_name(size_t index);
GRIDLAB_API const char *gridlab_family_name(const char *problem, size_t index);
GRIDLAB_API const char *gridlab_variant_name(const char *problem, size_t index);

/* Instances */

GRIDLAB_API gridlab_status gridlab_parse(const char *problem, const char *text, size_t length,
                                         gridlab_instance **instance, gridlab_error *error);

/* Reads `file` to its end. Messages call it `name`. */
GRIDLAB_API gridlab_status gridlab_read(const char *problem, FILE *file, const char *name,
                                        gridlab_instance **instance, gridlab_error *error);

/* As `size` or `steps`: the family's own choice, inside the judge's limits. */
#define GRIDLAB_DEFAULT (-1)

/* The same arguments give the same instance on every platform. A NULL family is "random". */
GRIDLAB_API gridlab_status gridlab_generate(const char *problem, const char *family, int64_t size,
                                            int64_t steps, uint64_t seed,
                                            gridlab_instance **instance, gridlab_error *error);

/* A value for a parameter of a family, such as {"density", 45}. `gridlab list` shows them. */
typedef struct gridlab_setting {
    const char *name;
    double value;
} gridlab_setting;

/* gridlab_generate with `count` settings. Since GRIDLAB_API_VERSION 2. */
GRIDLAB_API gridlab_status gridlab_generate_with(const char *problem, const char *family,
                                                 int64_t size, int64_t steps,
                                                 const gridlab_setting *settings, size_t count,
                                                 uint64_t seed, gridlab_instance **instance,
                                                 gridlab_error *error);

GRIDLAB_API gridlab_status gridlab_write(const gridlab_instance *instance, FILE *file,
                                         gridlab_error *error);

/* NULL is allowed. */
GRIDLAB_API void gridlab_instance_free(gridlab_instance *instance);

/* Solving in one call */

GRIDLAB_API gridlab_status gridlab_solve(const gridlab_instance *instance,
                                         const gridlab_options *options, gridlab_answer *answer,
                                         gridlab_error *error);

/* Solving step by step. A step is a year, a cast or a round. */

/* The instance must outlive the run. */
GRIDLAB_API gridlab_status gridlab_run_start(const gridlab_instance *instance,
                                             const gridlab_options *options, gridlab_run **run,
                                             gridlab_error *error);

/* Plays up to `steps` steps. `*played`, if given, is smaller once the simulation has ended.
 * After a failure the run can only be freed. */
GRIDLAB_API gridlab_status gridlab_run_advance(gridlab_run *run, uint64_t steps, uint64_t *played,
                                               gridlab_error *error);

/* The answer if the simulation ended now. */
GRIDLAB_API gridlab_status gridlab_run_answer(const gridlab_run *run, gridlab_answer *answer,
                                              gridlab_error *error);

/* Writes the present state for a person to read. */
GRIDLAB_API gridlab_status gridlab_run_print(const gridlab_run *run, FILE *file,
                                             gridlab_error *error);

/* NULL is allowed. */
GRIDLAB_API void gridlab_run_free(gridlab_run *run);

#ifdef __cplusplus
}
#endif

#endif
