/* Variants that are faulty on purpose. Each wraps its problem's baseline. */
#include <stdlib.h>
#include <unistd.h>

#include "engine/firestorm/firestorm.h"
#include "engine/tanks/tanks.h"
#include "engine/trees/trees.h"
#include "variants/registry.h"

typedef struct {
    const Variant *baseline;
    void *state, *spare;
} Wrapper;

static void *create(const Job *job) {
    Job inner = *job;
    inner.variant = variant_at(job->instance->problem, 0);
    Wrapper *wrapper = malloc(sizeof *wrapper);
    *wrapper =
        (Wrapper){inner.variant, inner.variant->create(&inner), inner.variant->create(&inner)};
    return wrapper;
}

static gridlab_status advance(void *state, Steps *steps) {
    const Wrapper *wrapper = state;
    return wrapper->baseline->advance(wrapper->state, steps);
}

static gridlab_status advance_a_tenth_more(void *state, Steps *steps) {
    const Wrapper *wrapper = state;
    wrapper->baseline->advance(wrapper->spare,
                               &(Steps){.first = steps->first, .count = steps->count / 10});
    return advance(state, steps);
}

static gridlab_status crash(void *state, Steps *steps) {
    advance(state, steps);
    abort();
}

static gridlab_status hang(void *state, Steps *steps) {
    sleep(1000);
    return advance(state, steps);
}

static bool answer(const void *state, gridlab_answer *result) {
    const Wrapper *wrapper = state;
    return wrapper->baseline->answer(wrapper->state, result);
}

static bool answer_wrongly(const void *state, gridlab_answer *result) {
    const bool answered = answer(state, result);
    result->values[0] += result->values[0] > 1;
    return answered;
}

static void snapshot(const void *state, Snapshot *out) {
    const Wrapper *wrapper = state;
    wrapper->baseline->snapshot(wrapper->state, out);
}

static void destroy(void *state) {
    Wrapper *wrapper = state;
    wrapper->baseline->destroy(wrapper->state);
    wrapper->baseline->destroy(wrapper->spare);
    free(wrapper);
}

#define FAULTY(its_problem, its_name, its_advance, its_answer)                                     \
    {                                                                                              \
        .problem = &(its_problem), .name = (its_name), .summary = "faulty on purpose",             \
        .create = create, .advance = (its_advance), .answer = (its_answer), .snapshot = snapshot,  \
        .destroy = destroy                                                                         \
    }

const Variant faulty_wrong = FAULTY(tanks_problem, "wrong", advance, answer_wrongly);
const Variant faulty_crash = FAULTY(trees_problem, "crash", crash, answer);
const Variant faulty_hang = FAULTY(trees_problem, "hang", hang, answer);
const Variant faulty_tenth_more =
    FAULTY(firestorm_problem, "tenth-more", advance_a_tenth_more, answer);
