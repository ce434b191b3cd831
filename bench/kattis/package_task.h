/* The adapter of a contest package. Its variants are the accepted submissions that can run here. */
#pragma once

#include "bench/core/task/folder.h"
#include "bench/kattis/package.h"

extern const TaskKind package_kind;

typedef struct {
    Folder folder;
    Package *package;
    GStrv hardest; /* the names of the cases to race on, once hardest.h has chosen them */
} PackageTask;

/* The package of such a task, and NULL for any other. Only this kind's adapter may ask. */
static inline Package *package_of(const Task *task) {
    return task->kind == &package_kind ? ((const PackageTask *)task)->package : NULL;
}

/* The case whose solution and arguments hold for one of a package's inputs. */
static inline const TestCase *input_case(const Input *input) {
    return input->origin;
}
