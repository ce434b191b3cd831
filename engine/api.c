/* The public functions that make, write and free instances. */
#include <stdlib.h>

#include "engine/error.h"
#include "engine/problem.h"

const char *gridlab_version(void) {
    return GRIDLAB_VERSION;
}

const char *gridlab_problem_name(size_t index) {
    const Problem *problem = problem_at(index);
    return problem != NULL ? problem->name : NULL;
}

const char *gridlab_family_name(const char *problem, size_t index) {
    const Problem *found = problem_find(problem, NULL);
    if (found == NULL || found->families == NULL) {
        return NULL;
    }
    const Family *family = found->families;
    for (; index > 0 && family->name != NULL; index--) {
        family++;
    }
    return family->name;
}

static gridlab_status read_instance(const char *problem, Source source, const char *name,
                                    Instance **instance, gridlab_error *error) {
    *instance = NULL;
    const Problem *found = problem_find(problem, error);
    if (found == NULL) {
        return GRIDLAB_BAD_ARGUMENT;
    }
    Reader reader;
    if (reader_open(&reader, source, name, error)) {
        *instance = found->read(&reader);
    }
    if (*instance != NULL && !reader_end(&reader)) {
        found->destroy(*instance);
        *instance = NULL;
    }
    return reader_close(&reader);
}

gridlab_status gridlab_parse(const char *problem, const char *text, size_t length,
                             gridlab_instance **instance, gridlab_error *error) {
    return read_instance(problem, (Source){.text = text, .left = length}, "input", instance, error);
}

gridlab_status gridlab_read(const char *problem, FILE *file, const char *name,
                            gridlab_instance **instance, gridlab_error *error) {
    return read_instance(problem, (Source){.file = file}, name != NULL ? name : "input", instance,
                         error);
}

gridlab_status gridlab_generate(const char *problem, const char *family, int64_t size,
                                int64_t steps, uint64_t seed, gridlab_instance **instance,
                                gridlab_error *error) {
    return gridlab_generate_with(problem, family, size, steps, NULL, 0, seed, instance, error);
}

gridlab_status gridlab_generate_with(const char *problem, const char *family, int64_t size,
                                     int64_t steps, const gridlab_setting *settings, size_t count,
                                     uint64_t seed, gridlab_instance **instance,
                                     gridlab_error *error) {
    *instance = NULL;
    const Problem *found = problem_find(problem, error);
    const Family *kind =
        found != NULL ? problem_family(found, family != NULL ? family : "random", error) : NULL;
    if (kind == NULL || problem_check_shape(found, size, steps, error) != GRIDLAB_OK) {
        return GRIDLAB_BAD_ARGUMENT;
    }
    FamilySettings given = {0};
    for (size_t i = 0; i < count; i++) {
        if (family_set(found, kind, size, settings[i], &given, error) != GRIDLAB_OK) {
            return GRIDLAB_BAD_ARGUMENT;
        }
    }
    const uint32_t chosen_size = size == GRIDLAB_DEFAULT ? found->size.judge_max : (uint32_t)size;
    const uint32_t chosen_steps = steps == GRIDLAB_DEFAULT ? kind->default_steps : (uint32_t)steps;
    Random random = {seed};
    *instance = count > 0 ? kind->generate_with(chosen_size, chosen_steps, &given, &random)
                          : family_generate(kind, chosen_size, chosen_steps, &random);
    return *instance != NULL ? GRIDLAB_OK : error_no_memory(error);
}

gridlab_status gridlab_write(const gridlab_instance *instance, FILE *file, gridlab_error *error) {
    Writer writer = {.file = file};
    instance->problem->write(instance, &writer);
    writer_flush(&writer);
    return error_check_written(file, error);
}

void gridlab_instance_free(gridlab_instance *instance) {
    if (instance != NULL) {
        instance->problem->destroy(instance);
    }
}
