/* All of a package's cases, ready to be run: generated, validated, and with their answers. */
#pragma once

#include "bench/core/base/pool.h"
#include "bench/core/task/task.h"
#include "bench/kattis/package.h"

typedef struct {
    Input *input;
    Answer answer;
    char *objection;            /* a validator's; or NULL */
    bool was_compared, differs; /* its input in data/, with what its rule makes */
} PackageTest;

/* Start from `PackageTests tests = {0}`. */
typedef struct {
    GArray *all;      /* of PackageTest: one for each case */
    GPtrArray *valid; /* those of them that are run: each input once for each way of judging it */
    guint validators; /* that could run */
} PackageTests;

/* With `compares`, a rule is followed even where data/ has its input. */
bool package_tests_make(PackageTests *tests, const Task *task, bool compares, GError **error);
void package_tests_clear(PackageTests *tests);

static inline PackageTest *package_test(const PackageTests *tests, guint index) {
    return &g_array_index(tests->all, PackageTest, index);
}

/* pool_run, which also names the stage where there is no terminal for its progress. */
bool package_stage(guint count, PoolWork *work, void *context, const char *label, GError **error);
