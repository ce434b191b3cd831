/* All of a package's cases, ready to be run: generated, validated, and with their answers. */
#pragma once

#include "bench/core/base/pool.h"
#include "bench/core/task/test.h"
#include "bench/kattis/package.h"

/* A case whose input a validator has refused. */
typedef struct {
    char *name;
    char *objection; /* the validator's words */
} InvalidCase;

/* Start from `PackageTests tests = {0}`. */
typedef struct {
    /* Of Test. Groups often share a case, so each input comes once for each way of judging it. */
    GPtrArray *valid;
    GArray *invalid;  /* of InvalidCase */
    guint validators; /* those that could run */
    guint compared;   /* the inputs in data/ that were also made by their rules */
    guint equal;      /* those of them that came out the same */
} PackageTests;

/* With `compares`, a case's rule is followed even where data/ has its input. */
bool package_tests_make(PackageTests *tests, const Task *task, bool compares, GError **error);
void package_tests_clear(PackageTests *tests);

static inline const InvalidCase *package_invalid_case(const PackageTests *tests, guint index) {
    return &g_array_index(tests->invalid, InvalidCase, index);
}

/* pool_run, which also names the stage where there is no terminal for its progress. */
bool package_stage(guint count, PoolWork *work, void *context, const char *label, GError **error);
