/* `gridlab gen`: what it is asked for, and what the kinds of task share to answer it. */
#pragma once

#include "bench/core/task/task.h"

/* The options as they were typed, since each kind of task reads them in its own way. Each text may
 * be NULL. */
typedef struct {
    const char *family, *size, *steps;
    GStrv settings; /* NAME=VALUE */
    uint64_t seed;
    bool has_seed;
} GenRequest;

/* Cuts each text at its "=". The settings point into the texts. */
bool gen_parse_settings(GStrv texts, bool only_numbers, Settings *settings, GError **error);

/* Generates the input, and copies it to standard output. */
bool gen_print_input(const Task *task, const InputOrder *order, GError **error);
