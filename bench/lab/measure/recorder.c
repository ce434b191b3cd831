#include "bench/lab/measure/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/process/cpu.h"
#include "bench/lab/analyze/row_reader.h"
#include "bench/lab/measure/round.h"
#include "bench/lab/plan/plan_hash.h"
#include "variants/registry.h"

/* ---- The results file ---- */

struct Recorder {
    const Plan *plan;
    const char *command;
    char *path, *run, *cpu;
    Caches caches;
    int descriptor;
    bool made_file;
    off_t length;   /* of the header and the complete rows in the file */
    double sitting; /* 1 at first, and one more after each --resume */
    char *refusal;  /* why the rows that were read back cannot be resumed; or NULL */
    Results *results;
};

static const char *destination(const Recorder *recorder) {
    return recorder->path != NULL ? recorder->path : "standard output";
}

/* Takes in one row of the file that is being resumed. */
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

/* If a write fails part of the way, the file is cut back to its last complete row. */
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
    /* Only the columns before the parameters are compared here. Other parameters mean another plan,
     * and the rows' plan hash gives a better message for that. */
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
    recorder->made_file = mode != RECORD_RESUME;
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

void recorder_remove_file(Recorder *recorder) {
    if (recorder->made_file) {
        unlink(recorder->path);
        g_clear_pointer(&recorder->path, g_free);
        recorder->made_file = false;
    }
}

const char *recorder_path(const Recorder *recorder) {
    return recorder->path;
}

Results *recorder_results(const Recorder *recorder) {
    return recorder->results;
}

static Row row_of_run(const Recorder *recorder) {
    Row row = row_empty();
    row.format = RESULTS_FORMAT;
    row.run = recorder->run;
    row.cpu = recorder->cpu;
    row.caches = recorder->caches;
    row.command = recorder->command;
    row.seed = recorder->plan->seed;
    row.plan = recorder->plan->hash;
    row.sitting = recorder->sitting;
    row.joint_cases = recorder->plan->is_joint ? (double)recorder->plan->cases->len : NAN;
    return row;
}

static bool write_rows(Recorder *recorder, Row *rows, guint count, GError **error) {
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

/* ---- The rows of a round ---- */

static const char *or_empty(const char *text) {
    return text != NULL ? text : "";
}

static const char *describe_input(const Workload *workload) {
    if (workload->description != NULL || workload->files != NULL ||
        !task_has_families(workload->task)) {
        return or_empty(workload->description);
    }
    const Family *family = task_find_family(workload->task, workload->family, NULL);
    return family != NULL ? or_empty(family->description) : "";
}

/* Returns the contestant's item of a list that has one for each of the workload's variants. The
 * list may be NULL. */
static const char *item_for(const Workload *workload, GStrv list, const Contestant *contestant) {
    const int32_t index = term_find((const char *const *)workload->variants, contestant->name);
    return list != NULL && index >= 0 ? list[index] : "";
}

Row recorder_identify(const Recorder *recorder, const Case *bench_case,
                      const Contestant *contestant) {
    const Workload *workload = bench_case->workload;
    Row row = row_of_run(recorder);
    row.problem = workload->task->name;
    row.folder = workload->task->real_path != NULL ? workload->task->given : "";
    row.unit = or_empty(workload->task->unit);
    row.workload = bench_case->name;
    row.series = sweep_count(workload) > 1 ? workload->name : or_empty(workload->series);
    row.settings = bench_case->point.columns;
    row.build = bench_case->point.compiler != NULL ? bench_case->point.compiler->as_written : "";
    row.question = workload->question;
    row.description = describe_input(workload);
    row.timer = timer_names[bench_case->timer];
    row.phase = bench_case->phase.name;
    row.baseline = case_member(bench_case, 0)->name;
    row.variant = contestant->name;
    row.side_name = item_for(workload, workload->side_names, contestant);
    row.drawback = item_for(workload, workload->drawbacks, contestant);
    row.role = role_names[contestant->role];
    row.original = contestant->original != NULL ? contestant->original->name : "";
    row.stopping = bench_case->stopping.decide ? STOPPING_DECIDE : STOPPING_FIXED;
    row.prior = bench_case->stopping.decide ? USUAL_PRIOR : NAN;
    row.margin = bench_case->stopping.margin > 0 ? bench_case->stopping.margin : NAN;
    return row;
}

static void describe_code(const CaseState *state, const Contestant *contestant, Row *row) {
    const Subject *subject = contestant->subject;
    row->compiler = or_empty(subject->compiler);
    row->flags = or_empty(subject->flags);
    row->commit = or_empty(subject->commit);
    if (subject->built == NULL) {
        return;
    }
    const bool fastest = strcmp(subject->built->variant, "fastest") == 0;
    const char *name =
        fastest ? state->inputs->fastest[subject->built->isa] : subject->built->variant;
    const Variant *variant = variant_named(subject->problem, name, NULL);
    if (variant != NULL) {
        row->isa = isa_name(variant->vectorized ? subject->built->isa : ISA_SCALAR);
    }
    row->threads = subject->threads;
    row->picked = fastest && contestant->role != ROLE_AGAINST ? name : "";
    row->note = row->picked;
}

/* User code that starts threads without being asked to is not pinned, so it may use every CPU. */
static uint32_t threads_of_user_code(const ContestantState *entrant) {
    const uint32_t asked = entrant->contestant->subject->threads;
    return asked == 1 && entrant->has_threads ? cpu_count_allowed() : asked;
}

/* Under the process timer each slice is one run of a program. */
static const char *list_runs(const Round *round, guint member, GStringChunk *texts) {
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t turn = 0; round->state->bench_case->timer == TIMER_PROCESS && turn < round->turns;
         turn++) {
        g_string_append_printf(text, "%s%.0f", turn > 0 ? " " : "",
                               round_slice(round, turn, member)->figures[FIGURE_WALL_NS]);
    }
    return g_string_chunk_insert(texts, text->str);
}

/* `texts` keeps what the row alone points to. */
static Row row_of(const Recorder *recorder, GStringChunk *texts, const Round *round,
                  const ContestantState *entrant) {
    const CaseState *state = round->state;
    const Inputs *inputs = state->inputs;
    Row row = recorder_identify(recorder, state->bench_case, entrant->contestant);
    describe_code(state, entrant->contestant, &row);
    row.round = round->number + 1;
    row.inputs = inputs->paths->len;
    row.size = inputs->size / row.inputs;
    row.input_bytes = inputs->bytes / row.inputs;
    row.cells = inputs->cells / row.inputs;
    row.steps = inputs_mean_steps(inputs);
    row.input_hash = inputs->hash;
    row.checked = entrant->contestant->subject->solves_nothing ? "" : inputs->checked;
    row.status = status_names[outcome_status(entrant->outcome.kind)];
    row.outcome = outcome_name(entrant->outcome.kind);
    row.budget_seconds = state->budget_seconds;
    if (!contestant_ok(entrant)) {
        row.note = entrant->outcome.detail;
        return row;
    }
    guint member = 0;
    while (round->members[member] != entrant) {
        member++;
    }
    row.sample = round_summarize(round, member);
    row.note = entrant->note != NULL ? entrant->note : row.note;
    row.hottest = or_empty(entrant->hottest);
    /* The hottest lines would double the length of a row and are the same in every round, so only
     * the first round has them. */
    row.hottest_lines = round->number == 0 ? or_empty(entrant->hottest_lines) : "";
    if (subject_is_user_code(entrant->contestant->subject)) {
        row.threads = threads_of_user_code(entrant);
    }
    row.runs_ns = list_runs(round, member, texts);
    row.slices = round->turns;
    row.iterations = (double)(entrant->pace.solves * round->turns);
    return row;
}

bool recorder_add_round(Recorder *recorder, const Round *round, const bool *wanted, double seconds,
                        GError **error) {
    const CaseState *state = round->state;
    g_autofree Row *rows = g_new(Row, state->count);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    guint count = 0;
    for (guint i = 0; i < state->count; i++) {
        if (wanted[i]) {
            rows[count] = row_of(recorder, texts, round, &state->contestants[i]);
            rows[count++].seconds = seconds;
        }
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    return write_rows(recorder, rows, count, error);
}
