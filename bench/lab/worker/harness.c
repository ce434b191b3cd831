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

/* One solve is under way at a time, so all inputs share these. */
static struct {
    const char *folder;
    uint64_t most_output;
    Buffer input, output;
    bool lacks_memory;
    void *state;
    void (*work)(void *state);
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

static gridlab_status read_input(const char *path, gridlab_error *error) {
    Buffer *input = &harness.input;
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    struct stat facts;
    ssize_t count = -1;
    input->length = 0;
    if (file >= 0 && fstat(file, &facts) == 0 && make_room(input, (size_t)facts.st_size + 1)) {
        const size_t size = (size_t)facts.st_size;
        while ((count = read(file, input->bytes + input->length, size - input->length)) > 0) {
            input->length += (size_t)count;
        }
        input->bytes[input->length] = '\0';
    }
    const int cause = errno;
    close(file);
    return count == 0
               ? GRIDLAB_OK
               : error_set(error, GRIDLAB_IO_ERROR, "cannot read %s: %s", path, strerror(cause));
}

static gridlab_status prepare(InputState *input, gridlab_error *error) {
    void *(*function)(const char *input, size_t size) = NULL;
    gridlab_status status = solver_find("gridlab_prepare", (void **)&function, error);
    if (status == GRIDLAB_OK) {
        status = solver_find("gridlab_work", (void **)&harness.work, error);
    }
    if (status == GRIDLAB_OK) {
        status = read_input(input->path, error);
    }
    if (status == GRIDLAB_OK) {
        harness.state = function(harness.input.bytes, harness.input.length);
    }
    return status;
}

static gridlab_status work(InputState *input, gridlab_error *error) {
    (void)input;
    (void)error;
    harness.work(harness.state);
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
    function(harness.state, stream);
    fclose(stream);
    if (harness.lacks_memory) {
        return error_no_memory(error);
    }
    const uint64_t sum = checksum(output);
    if (input->saved_outputs > 0 && sum == input->output_sum) {
        return GRIDLAB_OK;
    }
    input->output_sum = sum;
    return save_output(input, error);
}

const PhaseCode harness_code = {
    .phase = PHASE_TOTAL, .reset = prepare, .work = work, .finish = finish};
