#include "bench/core/base/parameter_words.h"

#include <math.h>

#include "bench/core/base/format.h"
#include "engine/problem.h"

static const FamilyParameter *find_parameter(const char *problem_name, const char *name) {
    const Problem *problem = problem_find(problem_name, NULL);
    for (size_t i = 0; problem != NULL && problem_parameter_at(problem, i) != NULL; i++) {
        if (g_strcmp0(problem_parameter_at(problem, i)->name, name) == 0) {
            return problem_parameter_at(problem, i);
        }
    }
    return NULL;
}

const char *parameter_noun(const char *problem, const char *name) {
    const FamilyParameter *parameter = find_parameter(problem, name);
    return parameter != NULL ? parameter->noun : NULL;
}

char *parameter_describe(const char *problem, const char *name, double value) {
    const FamilyParameter *parameter = find_parameter(problem, name);
    if (parameter == NULL || parameter->describe == NULL || isnan(value)) {
        return NULL;
    }
    Formatted words;
    parameter->describe(value, words.text, sizeof words.text);
    return g_strdup(words.text);
}
