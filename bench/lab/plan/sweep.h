/* A workload's sizes and the values of its parameters, crossed. */
#pragma once

#include "bench/core/base/settings.h"
#include "bench/lab/plan/suite.h"

/* The limit for all the sweeps of a suite together. A point takes at least a tenth of a second, and
 * more often several. */
enum { MOST_SWEPT_POINTS = 2000 };

/* One size, and one value of each parameter. Its texts are the workload's. */
typedef struct {
    int64_t size, steps;            /* or GRIDLAB_DEFAULT */
    uint32_t threads;               /* or 0, if the workload leaves them open */
    const ListedCompiler *compiler; /* or NULL, for the usual build */
    Settings settings;              /* of the generator, or of the commands */
    Settings columns; /* those, `compiler`, and `steps` and `threads` where they are swept */
    /* Points that differ only in their compiler or their threads share it, and their inputs. */
    guint inputs_number;
    guint line_number; /* points that differ only in their size share it */
} SweepPoint;

/* The number of its points. It is a double, so that no product of lists can overflow. */
double sweep_count(const Workload *workload);

/* Sizes change slowest, and threads fastest. */
SweepPoint sweep_point(const Workload *workload, guint index);

/* Adds to `counts`, of uint32_t, each number of threads that the workload asks for and that is not
 * there yet. `usual` stands in if it leaves them open. */
void sweep_collect_threads(const Workload *workload, uint32_t usual, GArray *counts);

/* The workload's name and what is swept, as in "blobs/6/density=40". A new string. */
char *sweep_point_name(const Workload *workload, const SweepPoint *point);

/* The order for one input at that point, in a workload that has no files. */
InputOrder sweep_order(const Workload *workload, const SweepPoint *point, uint64_t seed);
