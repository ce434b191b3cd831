/* What a run will measure: a suite, narrowed and widened by the command line. */
#pragma once

#include "bench/lab/plan/case.h"

typedef struct {
    GPtrArray *cases;
    /* For the columns. They are the whole suite's, so that all shards have one header. */
    GPtrArray *parameter_names;
    uint32_t seed;
    bool is_joint; /* as in Suite */
    char *hash;    /* as plan_hash.h says */
} Plan;

/* The suite and the choices must outlive the plan. NULL after a failure. */
Plan *plan_make(Suite *suite, const Choices *choices, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

static inline const Case *plan_case(const Plan *plan, guint index) {
    return g_ptr_array_index(plan->cases, index);
}
