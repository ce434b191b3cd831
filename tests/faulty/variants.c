/* Variants that are faulty on purpose. Each wraps its problem's baseline. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "engine/firestorm/firestorm.h"
#include "engine/tanks/tanks.h"
#include "engine/trees/trees.h"
#include "tests/faulty/list.h"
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

/* One step in a hundred, rounded up, is played twice. */
static gridlab_status advance_more(void *state, Steps *steps) {
    const Wrapper *wrapper = state;
    wrapper->baseline->advance(wrapper->spare,
                               &(Steps){.first = steps->first, .count = (steps->count + 99) / 100});
    return advance(state, steps);
}

/* Takes a round too few, where it can. */
static gridlab_status stop_early(void *state, Steps *steps) {
    const gridlab_status status = advance(state, steps);
    steps->count -= steps->count > 1;
    return status;
}

static int64_t now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000 + now.tv_nsec;
}

/* A millisecond for each step. FAULT_SPIN is for the tests that need it; check would take hours. */
static gridlab_status spin(void *state, Steps *steps) {
    const int64_t until =
        now_ns() + (getenv("FAULT_SPIN") != NULL ? (int64_t)steps->count * 1000000 : 0);
    while (now_ns() < until) {
    }
    return advance(state, steps);
}

/* About 10 ms of multiplications, each of which waits for the last. Unlike a simulation, such a
 * chain hardly notices what else runs on the same core. */
static gridlab_status multiply(void *state, Steps *steps, uint32_t thousandths) {
    uint64_t value = 3;
    for (uint32_t i = getenv("FAULT_SPIN") != NULL ? thousandths * 10000 : 0; i > 0; i--) {
        value *= value;
        __asm__ volatile("" : "+r"(value));
    }
    return advance(state, steps);
}

static gridlab_status chain(void *state, Steps *steps) {
    return multiply(state, steps, 1000);
}

static gridlab_status longer_chain(void *state, Steps *steps) {
    return multiply(state, steps, 1011); /* start-up is a tenth of the process */
}

/* Processes number themselves from 1, by adding a byte to a file. */
static bool is_chosen_process(void) {
    static int64_t number;
    const char *chosen = getenv("FAULT_IN_PROCESS");
    if (chosen != NULL && number == 0) {
        const int file = open("started", O_WRONLY | O_CREAT | O_APPEND, 0600);
        number = write(file, "", 1) == 1 ? lseek(file, 0, SEEK_CUR) : -1;
        close(file);
    }
    return chosen == NULL || number == strtoll(chosen, NULL, 10);
}

static bool is_asked_to(const char *fault) {
    const char *asked = getenv("FAULT");
    return asked != NULL && strcmp(asked, fault) == 0;
}

static void write_addresses(const void *state) {
    FILE *file = fopen("addresses", "a");
    fprintf(file, "%p %p %p\n", (const void *)&faulty_on_request, state, (void *)&file);
    fclose(file);
}

/* It is right unless the variable FAULT names a fault. */
static gridlab_status fail_on_request(void *state, Steps *steps) {
    static uint32_t calls;
    const bool chosen = is_chosen_process();
    if (chosen && ++calls == 1 && is_asked_to("pause")) {
        usleep(400000);
    }
    if (calls == 1 && is_asked_to("addresses")) {
        write_addresses(state);
    }
    if (chosen && calls > 2) {
        if (is_asked_to("kill")) {
            raise(SIGKILL);
        } else if (is_asked_to("exit")) {
            _exit(0);
        } else if (is_asked_to("hang")) {
            sleep(1000);
        } else if (is_asked_to("decline")) {
            return GRIDLAB_DECLINED;
        } else if (is_asked_to("change") || (is_asked_to("jump") && steps->count > 1)) {
            return GRIDLAB_OK;
        }
    }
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

#define FAULTY(its_problem, its_name, its_advance)                                                 \
    {                                                                                              \
        .problem = &(its_problem), .name = (its_name), .summary = "faulty on purpose",             \
        .limit = "it was asked to", .create = create, .advance = (its_advance), .answer = answer,  \
        .snapshot = snapshot, .destroy = destroy                                                   \
    }

const Variant faulty_wrong = FAULTY(tanks_problem, "wrong", stop_early);
const Variant faulty_crash = FAULTY(trees_problem, "crash", crash);
const Variant faulty_hang = FAULTY(trees_problem, "hang", hang);
const Variant faulty_spin = FAULTY(firestorm_problem, "spin", spin);
const Variant faulty_same_work = FAULTY(firestorm_problem, "same-work", advance);
const Variant faulty_more_work = FAULTY(firestorm_problem, "more-work", advance_more);
const Variant faulty_on_request = FAULTY(firestorm_problem, "on-request", fail_on_request);
const Variant faulty_chain = FAULTY(firestorm_problem, "chain", chain);
const Variant faulty_longer_chain = FAULTY(firestorm_problem, "longer-chain", longer_chain);
