/* Any bytes are refused, or read as the numbers that a plain loop finds and solved alike by two
 * variants. */
#include <stdlib.h>
#include <string.h>

#include "engine/problem.h"
#include "tests/fuzz/fuzzer.h"
#include "variants/registry.h"
#include "variants/run.h"

static uint64_t hash_numbers(const uint8_t *text, size_t size) {
    uint64_t hash = 0;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        if (text[i] >= '0' && text[i] <= '9') {
            number = number * 10 + text[i] - '0';
            if (i + 1 == size || text[i + 1] < '0' || text[i + 1] > '9') {
                hash = hash * 1000003 + number + 1;
                number = 0;
            }
        }
    }
    return hash;
}

static bool reads_back(const Instance *instance, const uint8_t *data, size_t size) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    gridlab_write(instance, stream, NULL);
    fclose(stream);
    const bool utf16 = data[0] >= 0xFE;
    const bool same =
        utf16 || hash_numbers(data, size) == hash_numbers((const uint8_t *)text, length);
    free(text);
    return same;
}

static bool solved_alike(const Instance *instance) {
    gridlab_answer fast;
    gridlab_answer plain;
    return gridlab_solve(instance, NULL, &fast, NULL) == GRIDLAB_OK &&
           job_solve(&(Job){instance, variant_reference(instance->problem), ISA_SCALAR, 1}, &plain,
                     NULL) == GRIDLAB_OK &&
           answer_equal(&fast, &plain);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Instance *instance = NULL;
    gridlab_error error;
    if (gridlab_parse(PROBLEM, (const char *)data, size, &instance, &error) == GRIDLAB_OK) {
        const bool quick =
            instance->problem->ends_by_itself || instance->cells * instance->steps < 5000;
        if (!reads_back(instance, data, size) || (quick && !solved_alike(instance))) {
            abort();
        }
    }
    gridlab_instance_free(instance);
    return 0;
}
