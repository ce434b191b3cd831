/* lights, the example of docs/contributing.md: N lights stand in a ring. At each of K ticks a light
 * is on if exactly one of its two neighbours was. The answer is the number on at the end. */
#pragma once

#include "engine/problem.h"

typedef struct {
    Instance base; /* size: the lights; steps: ticks */
    uint8_t *on;
} LightsInstance;

extern const Problem lights_problem;
