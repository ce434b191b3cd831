/* The one interface of every way to solve a problem. docs/contributing.md adds one. */
#pragma once

#include "engine/problem.h"
#include "variants/isa.h"

typedef struct Variant Variant;

enum { MAX_THREADS = 1024 }; /* that a command accepts */

/* What to solve, and how. */
typedef struct {
    const Instance *instance;
    const Variant *variant;
    Isa isa;
    uint32_t threads; /* at most this many; 0 for every core */
} Job;

/* Told of each stage within a step. At `ended`, the state shows that stage's result. */
typedef struct {
    void (*begins)(void *context, const char *stage); /* or NULL */
    void (*ended)(void *context, const char *stage);
    void *context;
} Watcher;

/* Some steps of a simulation. They never pass the instance's last step. */
typedef struct {
    uint32_t first, count;
    const Watcher *watcher; /* or NULL; only variants with stages tell it anything */
    uint32_t skipped;       /* starts at 0; a variant adds the steps that it did not simulate */
} Steps;

struct Variant {
    const Problem *problem;
    const char *name;
    const char *summary;
    bool vectorized; /* it has code for each instruction set */
    bool has_stages; /* it plays its problem's stages one by one, and tells the watcher */

    const char *limit; /* if it may decline: why */
    uint32_t max_size; /* it declines larger instances; 0 for none */

    /* Returns NULL when memory runs out. The instance outlives the state. */
    void *(*create)(const Job *job);
    /* Lowers `steps->count` if the simulation ends by itself. May give GRIDLAB_NO_MEMORY or
     * GRIDLAB_DECLINED, after which only `destroy` is called. */
    gridlab_status (*advance)(void *state, Steps *steps);
    /* Returns false when memory runs out. NULL where the problem ends by itself. */
    bool (*answer)(const void *state, gridlab_answer *answer);
    void (*destroy)(void *state);

    /* Optional, for `check` and traces: appends the state in the form of the problem's header. */
    void (*snapshot)(const void *state, Snapshot *snapshot);
    /* Optional, for `hunt`: raises `*peak` to the present reading of one of the problem's gauges.
     */
    void (*raise_peak)(const void *state, uint32_t gauge, uint64_t *peak);
    /* For variants that share their functions: what sets this one apart. */
    const void *parts;
};

static inline void stage_begin(const Steps *steps, const char *stage) {
    if (steps->watcher != NULL && steps->watcher->begins != NULL) {
        steps->watcher->begins(steps->watcher->context, stage);
    }
}

static inline void stage_end(const Steps *steps, const char *stage) {
    if (steps->watcher != NULL) {
        steps->watcher->ended(steps->watcher->context, stage);
    }
}
