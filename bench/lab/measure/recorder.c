#include "bench/lab/measure/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/process/cpu.h"
#include "bench/lab/analyze/row_reader.h"
#include "bench/lab/plan/plan_hash.h"

struct Recorder {
    const Plan *plan;
    const char *command;
    char *path, *run, *cpu;
    Caches caches;
    int descriptor;
    off_t length;   /* of the whole rows */
    double sitting; /* 1, and one more after each break */
    char *refusal;  /* why the rows that were read back cannot be resumed; or NULL */
    Results *results;
};

static const char *destination(const Recorder *recorder) {
    return recorder->path != NULL ? recorder->path : "standard output";
}

static void remember(void *context, const Row *row) {
    Recorder *recorder = context;
    if (recorder->run == NULL) {
        recorder->run = g_strdup(row->run);
    }
    if (recorder->refusal == NULL && strcmp(row->plan, recorder->plan->hash) != 0) {
        g_autofree char *change = plan_hash_describe_change(row->plan, recorder->plan->hash);
        recorder->refusal =
            g_strconcat("it holds a different plan, for a change in ", change, NULL);
    }
    if (recorder->refusal == NULL && strcmp(row->run, recorder->run) != 0) {
        recorder->refusal = g_strdup("it holds more than one run");
    }
    recorder->sitting = fmax(recorder->sitting, row->sitting + 1);
    results_add_row(recorder->results, row);
}

/* After a failed write, what there is of the text is taken back. */
static bool append(Recorder *recorder, const GString *text, GError **error) {
    for (size_t done = 0; recorder->descriptor >= 0 && done < text->len;) {
        const ssize_t count = write(recorder->descriptor, text->str + done, text->len - done);
        if (count < 0) {
            failure_of_file(error, "write", destination(recorder));
            if (done > 0 && (recorder->path == NULL ||
                             ftruncate(recorder->descriptor, recorder->length) != 0)) {
                g_prefix_error(error, "the last row is cut short; ");
            }
            return false;
        }
        done += (size_t)count;
    }
    recorder->length += (off_t)text->len;
    return true;
}

static bool read_rows(Recorder *recorder, char *text, size_t length, GError **error) {
    FILE *rows = fmemopen(text, length, "r");
    if (rows == NULL) {
        return failure_of_file(error, "read", recorder->path);
    }
    const bool read = rows_read(rows, recorder->path, remember, recorder, error);
    fclose(rows);
    return read;
}

static bool read_back(Recorder *recorder, const GString *header, GError **error) {
    const char *path = recorder->path;
    g_autoptr(GString) text = file_read(path, SIZE_MAX, error);
    if (text == NULL) {
        return false;
    }
    /* Other parameters are a change of plan, which the rows name better. */
    const char *parameters = strstr(header->str, "," PARAMETER_PREFIX);
    const size_t fixed = parameters != NULL ? (size_t)(parameters - header->str) : header->len - 1;
    if (memcmp(text->str, header->str, MIN(text->len, fixed)) != 0) {
        return failure(error, EXIT_USAGE,
                       "cannot resume %s: it is not as this gridlab writes results", path);
    }
    size_t whole = text->len;
    while (whole > 0 && text->str[whole - 1] != '\n') {
        whole--;
    }
    if (whole > 0 && !read_rows(recorder, text->str, whole, error)) {
        return false;
    }
    if (recorder->refusal == NULL && memcmp(text->str, header->str, MIN(whole, header->len)) != 0) {
        recorder->refusal = g_strdup("its columns are not those of this suite");
    }
    if (recorder->refusal != NULL) {
        return failure(error, EXIT_USAGE, "cannot resume %s: %s", path, recorder->refusal);
    }
    recorder->length = (off_t)whole;
    return ftruncate(recorder->descriptor, recorder->length) == 0 ||
           failure_of_file(error, "write", path);
}

static bool open_file(Recorder *recorder, RecordMode mode, const char *wanted, GError **error) {
    do {
        g_free(recorder->path);
        recorder->path = mode == RECORD_NEARBY ? file_unused_name(wanted) : g_strdup(wanted);
        if (g_file_test(recorder->path, G_FILE_TEST_EXISTS) &&
            !g_file_test(recorder->path, G_FILE_TEST_IS_REGULAR)) {
            return failure(error, EXIT_USAGE, "%s exists, and is not a plain file", recorder->path);
        }
        recorder->descriptor = open(
            recorder->path,
            O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | (mode == RECORD_RESUME ? 0 : O_EXCL), 0666);
    } while (recorder->descriptor < 0 && errno == EEXIST && mode == RECORD_NEARBY);
    if (recorder->descriptor < 0) {
        if (errno != EEXIST) {
            return failure_of_file(error, "create", recorder->path);
        }
        return failure(error, EXIT_USAGE,
                       "%s exists; choose another name, or add --resume to finish its run", wanted);
    }
    if (flock(recorder->descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        return failure(error, EXIT_USAGE, "another run is writing to %s", recorder->path);
    }
    return true;
}

/* Opens where the rows go, and leaves it with a header and whole rows. */
static bool begin_rows(Recorder *recorder, RecordMode mode, const char *path, GError **error) {
    g_autoptr(GString) header = g_string_new(NULL);
    row_append_header(header, recorder->plan->parameter_names);
    if (mode == RECORD_PRINT) {
        recorder->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    } else if (mode != RECORD_NOWHERE && !open_file(recorder, mode, path, error)) {
        return false;
    }
    if (mode == RECORD_RESUME && !read_back(recorder, header, error)) {
        return false;
    }
    return recorder->length > 0 || append(recorder, header, error);
}

static char *now(const char *format) {
    g_autoptr(GDateTime) time = g_date_time_new_now_utc();
    return g_date_time_format(time, format);
}

Recorder *recorder_open(const Plan *plan, const char *command, RecordMode mode, const char *path,
                        GError **error) {
    g_autoptr(Recorder) recorder = g_new(Recorder, 1);
    *recorder = (Recorder){.plan = plan,
                           .command = command,
                           .cpu = cpu_describe(),
                           .caches = cpu_caches(),
                           .descriptor = -1,
                           .sitting = 1,
                           .results = results_new(gridlab_variant_name)};
    if (!begin_rows(recorder, mode, path, error)) {
        // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
        return NULL;
    }
    if (recorder->run == NULL) {
        g_autofree char *started = now("%Y%m%d-%H%M%S");
        recorder->run = g_strdup_printf("run-%s-%06x", started, g_random_int() >> 8);
    }
    return g_steal_pointer(&recorder);
}

void recorder_close(Recorder *recorder) {
    if (recorder->descriptor >= 0) {
        close(recorder->descriptor);
    }
    results_free(recorder->results);
    g_free(recorder->path);
    g_free(recorder->run);
    g_free(recorder->cpu);
    g_free(recorder->refusal);
    g_free(recorder);
}

const char *recorder_path(const Recorder *recorder) {
    return recorder->path;
}

Results *recorder_results(const Recorder *recorder) {
    return recorder->results;
}

Row recorder_row(const Recorder *recorder) {
    Row row = row_empty();
    row.format = RESULTS_FORMAT;
    row.run = recorder->run;
    row.cpu = recorder->cpu;
    row.caches = recorder->caches;
    row.command = recorder->command;
    row.seed = recorder->plan->seed;
    row.plan = recorder->plan->hash;
    row.sitting = recorder->sitting;
    return row;
}

bool recorder_write(Recorder *recorder, Row *rows, guint count, GError **error) {
    g_autofree char *date = now("%Y-%m-%dT%H:%M:%SZ");
    g_autoptr(GString) text = g_string_new(NULL);
    for (Row *row = rows; row < rows + count; row++) {
        row->date = date;
        row_round_as_written(row);
        row_append(text, row, recorder->plan->parameter_names);
        results_add_row(recorder->results, row);
        row->date = "";
    }
    return append(recorder, text, error);
}
