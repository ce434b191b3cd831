/* The list of problems, and looking things up in it. */
#include "engine/problem.h"

#include <inttypes.h>
#include <string.h>

#include "engine/error.h"
#include "engine/problem_list.h"

#define DECLARE_PROBLEM(name) extern const Problem name##_problem;
#define LIST_PROBLEM(name) &name##_problem,

PROBLEMS(DECLARE_PROBLEM)

const Problem *problem_at(size_t index) {
    static const Problem *const problems[] = {PROBLEMS(LIST_PROBLEM)};
    return index < COUNT_OF(problems) ? problems[index] : NULL;
}

const Problem *problem_find(const char *name, gridlab_error *error) {
    for (size_t i = 0; name != NULL && problem_at(i) != NULL; i++) {
        if (strcmp(problem_at(i)->name, name) == 0) {
            return problem_at(i);
        }
    }
    error_unknown(error, "problem", name);
    for (size_t i = 0; problem_at(i) != NULL; i++) {
        error_add_choice(error, problem_at(i)->name);
    }
    return NULL;
}

const Family *problem_family(const Problem *problem, const char *name, gridlab_error *error) {
    for (const Family *family = problem->families; family != NULL && family->name != NULL;
         family++) {
        if (strcmp(family->name, name) == 0) {
            return family;
        }
    }
    error_unknown(error, "family", name);
    for (const Family *family = problem->families; family != NULL && family->name != NULL;
         family++) {
        error_add_choice(error, family->name);
    }
    return NULL;
}

const Metric *problem_metric(const Problem *problem, const char *name, gridlab_error *error) {
    for (const Metric *metric = problem->metrics; metric != NULL && metric->name != NULL;
         metric++) {
        if (strcmp(metric->name, name) == 0) {
            return metric;
        }
    }
    error_unknown(error, "metric", name);
    for (const Metric *metric = problem->metrics; metric != NULL && metric->name != NULL;
         metric++) {
        error_add_choice(error, metric->name);
    }
    return NULL;
}

bool problem_has_stage(const Problem *problem, const char *name, gridlab_error *error) {
    for (const char *const *stage = problem->stages; stage != NULL && *stage != NULL; stage++) {
        if (strcmp(*stage, name) == 0) {
            return true;
        }
        error_add_choice(error, *stage);
    }
    return false;
}

static gridlab_status check_limits(const Problem *problem, const char *what, int64_t value,
                                   Limits limits, gridlab_error *error) {
    if (value == GRIDLAB_DEFAULT || (value >= limits.lab_min && value <= limits.lab_max)) {
        return GRIDLAB_OK;
    }
    return error_set(error, GRIDLAB_BAD_ARGUMENT,
                     "the %s of %s must be from %" PRIu32 " to %" PRIu32 ", not %" PRId64, what,
                     problem->name, limits.lab_min, limits.lab_max, value);
}

gridlab_status problem_check_shape(const Problem *problem, int64_t size, int64_t steps,
                                   gridlab_error *error) {
    const gridlab_status status = check_limits(problem, "size", size, problem->size, error);
    if (status != GRIDLAB_OK) {
        return status;
    }
    if (size != GRIDLAB_DEFAULT && problem->size_multiple > 1 &&
        size % problem->size_multiple != 0) {
        return error_set(error, GRIDLAB_BAD_ARGUMENT,
                         "the size of %s must be a multiple of %" PRIu32 ", not %" PRId64,
                         problem->name, problem->size_multiple, size);
    }
    return check_limits(problem, "steps", steps, problem->steps, error);
}

const FamilyParameter *problem_parameter_at(const Problem *problem, size_t index) {
    const bool exists = problem->parameters != NULL && problem->parameters[index].name != NULL;
    return exists ? &problem->parameters[index] : NULL;
}

static gridlab_status check_value(const FamilyParameter *parameter, uint32_t size, double value,
                                  gridlab_error *error) {
    const uint32_t most = parameter->most(size);
    const bool is_inside = value >= 0 && value <= most; /* and not NAN */
    if (is_inside && (!parameter->is_whole || value == (uint32_t)value)) {
        return GRIDLAB_OK;
    }
    return error_set(error, GRIDLAB_BAD_ARGUMENT,
                     "'%s' must be a %s from 0 to %" PRIu32 " at size %" PRIu32 ", not %.9g",
                     parameter->name, parameter->is_whole ? "whole number" : "number", most, size,
                     value);
}

static gridlab_status refuse_parameter(const Problem *problem, const Family *family,
                                       const char *name, gridlab_error *error) {
    bool takes_any = false;
    error_set(error, GRIDLAB_BAD_ARGUMENT,
              "the family %s has no parameter '%.60s'; choose from:", family->name, name);
    for (size_t i = 0; problem_parameter_at(problem, i) != NULL; i++) {
        if (family->takes[i]) {
            error_add_choice(error, problem->parameters[i].name);
            takes_any = true;
        }
    }
    if (!takes_any) {
        error_set(
            error, GRIDLAB_BAD_ARGUMENT,
            "the family %s takes no parameters, so not '%.60s'; 'gridlab list' shows which do",
            family->name, name);
    }
    return GRIDLAB_BAD_ARGUMENT;
}

gridlab_status family_set(const Problem *problem, const Family *family, int64_t size,
                          gridlab_setting setting, FamilySettings *settings, gridlab_error *error) {
    const char *name = setting.name != NULL ? setting.name : "";
    for (size_t i = 0; problem_parameter_at(problem, i) != NULL; i++) {
        if (!family->takes[i] || strcmp(problem->parameters[i].name, name) != 0) {
            continue;
        }
        if (settings->is_given[i]) {
            return error_set(error, GRIDLAB_BAD_ARGUMENT, "'%s' is given twice", name);
        }
        settings->is_given[i] = true;
        settings->values[i] = setting.value;
        return check_value(&problem->parameters[i],
                           size == GRIDLAB_DEFAULT ? problem->size.judge_max : (uint32_t)size,
                           setting.value, error);
    }
    return refuse_parameter(problem, family, name, error);
}

Instance *family_generate(const Family *family, uint32_t size, uint32_t steps, Random *random) {
    if (family->generate_with != NULL) {
        return family->generate_with(size, steps, &(FamilySettings){0}, random);
    }
    return family->generate(size, steps, random);
}

bool instance_shape_within_judge(const Instance *instance) {
    const Problem *problem = instance->problem;
    return instance->size >= problem->size.judge_min && instance->size <= problem->size.judge_max &&
           instance->steps >= problem->steps.judge_min &&
           instance->steps <= problem->steps.judge_max;
}

bool instance_within_judge(const Instance *instance) {
    const Problem *problem = instance->problem;
    return problem->within_judge != NULL ? problem->within_judge(instance)
                                         : instance_shape_within_judge(instance);
}

bool answer_equal(const gridlab_answer *a, const gridlab_answer *b) {
    return a->count == b->count && memcmp(a->values, b->values, a->count * sizeof *a->values) == 0;
}
