#define _GNU_SOURCE
#include "bench/lab/worker/harness.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "bench/core/subject/protocol.h"
#include "bench/lab/worker/solver.h"
#include "engine/error.h"
#include "engine/random.h"

typedef struct {
    char *bytes;
    size_t length, room;
} Buffer;

/* Where a copy of an input lies in a buffer. */
typedef struct {
    size_t start, length;
    bool exists;
} Copy;

enum { CACHE_LINE = 64, LARGEST_KEPT = 1 << 14 };

/* One batch of solves is under way at a time, so all inputs share these. */
static struct {
    const char *folder;
    uint64_t most_output;
    Buffer inputs; /* a copy for each state, since a state may point into its input */
    Buffer kept;   /* copies that the harness never sees */
    Copy kept_copies[MAX_INPUTS + 1];
    Buffer output;
    bool lacks_memory;
    void *states[MAX_BATCH];
    size_t prepared, finished; /* of those states */
    void (*work)(void *state);
    void (*work_on_each)(void *const *states, size_t count); /* from data/runners/harness.h */
} harness;

void harness_open(const char *output_folder) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    harness.folder = output_folder;
    harness.most_output = limit.rlim_cur;
}

/* The buffers are mapped memory, so that they take no part in what `explain` counts of the heap. */
static bool make_room(Buffer *buffer, size_t needed) {
    if (needed <= buffer->room) {
        return true;
    }
    const size_t room = round_up(needed + needed / 2, 1 << 16);
    char *bytes = buffer->bytes == NULL ? mmap(NULL, room, PROT_READ | PROT_WRITE,
                                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                                        : mremap(buffer->bytes, buffer->room, room, MREMAP_MAYMOVE);
    if (bytes == MAP_FAILED) {
        return false;
    }
    buffer->bytes = bytes;
    buffer->room = room;
    return true;
}

/* Makes a place for a copy and its closing NUL. It starts on a cache line. */
static bool add_place(Buffer *buffer, size_t length, Copy *copy) {
    *copy = (Copy){round_up(buffer->length, CACHE_LINE), length, true};
    buffer->length = copy->start + length + 1;
    if (!make_room(buffer, buffer->length)) {
        return false;
    }
    buffer->bytes[copy->start + length] = '\0';
    return true;
}

static gridlab_status read_input(const char *path, Copy *copy, gridlab_error *error) {
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    ssize_t count = -1;
    if (file >= 0 && fstat(file, &facts) == 0 &&
        add_place(&harness.inputs, (size_t)facts.st_size, copy)) {
        char *bytes = harness.inputs.bytes + copy->start;
        size_t done = 0;
        while ((count = read(file, bytes + done, copy->length - done)) > 0) {
            done += (size_t)count;
        }
    }
    const int cause = errno;
    close(file);
    return count == 0
               ? GRIDLAB_OK
               : error_set(error, GRIDLAB_IO_ERROR, "cannot read %s: %s", path, strerror(cause));
}

static gridlab_status copy_between(const Buffer *from, Copy original, Buffer *to, Copy *copy,
                                   gridlab_error *error) {
    if (!add_place(to, original.length, copy)) {
        return error_no_memory(error);
    }
    memcpy(to->bytes + copy->start, from->bytes + original.start, original.length);
    return GRIDLAB_OK;
}

/* Opening a file takes longer than many a solve, so a small input is read only once. */
static gridlab_status copy_input(const InputState *input, Copy *copy, gridlab_error *error) {
    Copy *kept = &harness.kept_copies[input->number];
    if (kept->exists) {
        return copy_between(&harness.kept, *kept, &harness.inputs, copy, error);
    }
    const gridlab_status status = read_input(input->path, copy, error);
    return status == GRIDLAB_OK && copy->length <= LARGEST_KEPT
               ? copy_between(&harness.inputs, *copy, &harness.kept, kept, error)
               : status;
}

/* The buffer may move as it grows, so all copies are made before the harness sees any. */
static gridlab_status prepare_batch(InputState *const *inputs, size_t count, gridlab_error *error) {
    void *(*function)(const char *input, size_t size) = NULL;
    gridlab_status status = solver_find("gridlab_prepare", (void **)&function, error);
    if (status == GRIDLAB_OK) {
        status = solver_find("gridlab_work", (void **)&harness.work, error);
    }
    if (status == GRIDLAB_OK) {
        status = solver_find("gridlab_work_on_each", (void **)&harness.work_on_each, error);
    }
    static Copy copies[MAX_BATCH];
    harness.inputs.length = harness.prepared = harness.finished = 0;
    for (size_t i = 0; status == GRIDLAB_OK && i < count; i++) {
        status = copy_input(inputs[i], &copies[i], error);
    }
    for (size_t i = 0; status == GRIDLAB_OK && i < count; i++) {
        harness.states[harness.prepared++] =
            function(harness.inputs.bytes + copies[i].start, copies[i].length);
    }
    return status;
}

static gridlab_status prepare(InputState *input, gridlab_error *error) {
    return prepare_batch(&input, 1, error);
}

/* A lone solve calls gridlab_work itself, so that `explain` shows that function by its name. */
static gridlab_status work(InputState *input, gridlab_error *error) {
    (void)input;
    (void)error;
    if (harness.prepared == 1) {
        harness.work(harness.states[0]);
    } else {
        harness.work_on_each(harness.states, harness.prepared);
    }
    return GRIDLAB_OK;
}

/* Collects what gridlab_finish prints. An endless output is stopped as a program's would be, by the
 * signal for passing the limit on the size of a file. */
static ssize_t take_output(void *context, const char *bytes, size_t count) {
    Buffer *output = context;
    if (output->length + count > harness.most_output) {
        raise(SIGXFSZ);
    }
    if (!make_room(output, output->length + count)) {
        harness.lacks_memory = true;
        return 0;
    }
    memcpy(output->bytes + output->length, bytes, count);
    output->length += count;
    return (ssize_t)count;
}

static gridlab_status save_output(InputState *input, gridlab_error *error) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, OUTPUT_PATH, harness.folder, input->number, input->saved_outputs++);
    FILE *file = fopen(path, "w");
    const Buffer *output = &harness.output;
    if (file != NULL) {
        const bool written =
            output->length == 0 || fwrite(output->bytes, output->length, 1, file) == 1;
        if (fclose(file) == 0 && written) {
            return GRIDLAB_OK;
        }
    }
    return error_set(error, GRIDLAB_IO_ERROR, "cannot write %s: %s", path, strerror(errno));
}

/* The worker must not use zlib's checksum. If it had zlib loaded, a variant that brings its own
 * build of zlib would call the worker's instead. */
static uint64_t checksum(const Buffer *buffer) {
    uint64_t sum = random_next(&(Random){buffer->length});
    for (size_t done = 0; done < buffer->length; done += sizeof sum) {
        uint64_t word = 0;
        memcpy(&word, buffer->bytes + done, min_size(sizeof word, buffer->length - done));
        sum = random_next(&(Random){sum ^ word});
    }
    return sum;
}

static gridlab_status finish(InputState *input, gridlab_error *error) {
    void (*function)(void *state, FILE *output) = NULL;
    const gridlab_status status = solver_find("gridlab_finish", (void **)&function, error);
    if (status != GRIDLAB_OK) {
        return status;
    }
    Buffer *output = &harness.output;
    output->length = 0;
    FILE *stream = fopencookie(output, "w", (cookie_io_functions_t){.write = take_output});
    if (stream == NULL) {
        return error_no_memory(error);
    }
    function(harness.states[harness.finished++], stream);
    fclose(stream);
    if (harness.lacks_memory) {
        return error_no_memory(error);
    }
    const uint64_t sum = checksum(output);
    if (input->number == 0 || (input->saved_outputs > 0 && sum == input->output_sum)) {
        return GRIDLAB_OK;
    }
    input->output_sum = sum;
    return save_output(input, error);
}

const PhaseCode harness_code = {.phase = PHASE_TOTAL,
                                .reset = prepare,
                                .work = work,
                                .finish = finish,
                                .reset_batch = prepare_batch};
