#include "bench/core/subject/runner.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <unistd.h>

#include "bench/core/base/files.h"
#include "bench/core/base/format.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/libexec/usage.h"
#include "bench/core/subject/command_outcome.h"
#include "bench/core/subject/harness_fault.h"
#include "bench/core/subject/preparation.h"

/* What data/runners/ManyInputs.java prints before each output. */
#define TOGETHER_MARK "gridlab-output "

static bool uses_worker(const RunnerSpec *spec) {
    return spec->mode == RUN_AS_USUAL && subject_has_worker(spec->subject);
}

static void free_output(gpointer output) {
    if (output != NULL) {
        g_string_free(output, TRUE);
    }
}

static void set_output(Runner *runner, guint input, GString *output) {
    free_output(runner_output(runner, input));
    runner->outputs->pdata[input] = output;
}

/* A runtime that is refused memory says so and exits before the limit is reached. */
static bool complains_of_memory(const Child *child) {
    return pattern_found("bad_alloc|MemoryError|heap out of memory", child->last_messages->str);
}

static void take_outcome(Runner *runner, Outcome outcome) {
    runner->outcome = outcome;
    if (outcome.kind == OUTCOME_CRASH && runner->child->last_messages != NULL &&
        complains_of_memory(runner->child)) {
        runner->outcome.kind = OUTCOME_OUT_OF_MEMORY;
    }
}

/* After a crash on one of `count` inputs from `first` on, fails if the harness is to blame. */
static bool check_crash(const Runner *runner, guint first, guint count, GError **error) {
    const RunnerSpec *spec = &runner->spec;
    if (runner->outcome.kind != OUTCOME_CRASH || spec->wrapper != NULL || spec->may_crash) {
        return true;
    }
    return harness_fault_check(spec->subject, (const char *const *)spec->paths->pdata + first,
                               count, error);
}

/* Whether the library that counts allocations is loaded into the subject. It cannot be in a
 * sanitized build, since a sanitizer has an allocator of its own and refuses to share it. */
static bool is_probed(const RunnerSpec *spec) {
    return spec->counts_usage && !subject_is_sanitized_build(spec->subject);
}

/* NULL for what runs outside the sandbox: gridlab's own build, and a command that runs as typed. */
static Access *access_of(const Subject *subject) {
    if (subject->built != NULL) {
        return subject->built->access;
    }
    const bool is_confined = subject_is_user_code(subject) && !subject_runs_as_typed(subject);
    return is_confined ? subject->user->access : NULL;
}

/* The command of a child, with the variables and the access that it needs. */
typedef struct {
    GStrv argv, environment;
    Access *access;
    const char *input; /* the file of its standard input; or NULL */
} Launch;

static void launch_clear(Launch *launch) {
    g_strfreev(launch->argv);
    g_strfreev(launch->environment);
    g_clear_pointer(&launch->access, access_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Launch, launch_clear)

/* `usage_file` is for a probed process, and NULL otherwise. */
static Launch launch_new(const RunnerSpec *spec, char *const *command, const char *usage_file) {
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    strv_builder_add_all(argv, (char *const *)spec->wrapper);
    strv_builder_add_all(argv, command);
    strv_builder_add_all(argv, (char *const *)spec->arguments);
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    strv_builder_add_all(settings, spec->subject->environment);
    strv_builder_add_all(settings, (char *const *)spec->environment);
    Access *access = access_copy(access_of(spec->subject));
    for (const char *const *path = spec->readable; path != NULL && *path != NULL; path++) {
        access_read(access, *path);
    }
    if (is_probed(spec) || spec->wrapper != NULL) {
        g_autofree char *helpers = paths_helper("");
        access_read(access, helpers);
        /* Looking up a function at its first call would count as the subject's work. */
        g_strv_builder_add(settings, "LD_BIND_NOW=1");
    }
    if (is_probed(spec)) {
        g_auto(GStrv) for_probe = paths_usage_environment();
        strv_builder_add_all(settings, for_probe);
    }
    if (usage_file != NULL) {
        g_autofree char *setting = g_strconcat(USAGE_FILE "=", usage_file, NULL);
        g_strv_builder_add(settings, setting);
        access_write(access, usage_file);
    }
    if (spec->kept_folder != NULL) {
        access_keep_folder(access, spec->kept_folder);
    }
    if (spec->writable_folder != NULL) {
        access_write(access, spec->writable_folder);
    }
    return (Launch){g_strv_builder_end(argv), g_strv_builder_end(settings), access, NULL};
}

/* The launch of one process on the input at `path`, which may be NULL. */
static Launch launch_on_input(const RunnerSpec *spec, const char *path, uint32_t layout,
                              const char *usage_file) {
    const Settings values = subject_values(spec->subject, spec->swept, path);
    g_auto(GStrv) command = subject_command(spec->subject, layout, &values);
    Launch launch = launch_new(spec, command, usage_file);
    if (path != NULL && subject_names_input(spec->subject)) {
        access_read(launch.access, path);
    } else {
        launch.input = path;
    }
    return launch;
}

static ChildCommand launch_command(const Launch *launch, const Subject *subject,
                                   ChildLimits limits) {
    return (ChildCommand){.argv = (const char *const *)launch->argv,
                          .input = launch->input,
                          .environment = (const char *const *)launch->environment,
                          .limits = limits,
                          .access = launch->access,
                          .keeps_environment = subject_runs_as_typed(subject),
                          .condenses_output = subject->command != NULL};
}

static void allow_inputs(const RunnerSpec *spec, Access *access) {
    for (guint i = 0; i < spec->paths->len; i++) {
        access_read(access, g_ptr_array_index(spec->paths, i));
    }
}

/* A file keeps the same pages of memory from round to round, and where those pages fall in the
 * caches is chance that would favour one side for the whole race. So each round loads fresh copies
 * of the libraries, unless the scratch folder is mounted noexec. */
static bool copy_libraries(Runner *runner, GError **error) {
    runner->library_folder = scratch_new_folder(error);
    if (runner->library_folder == NULL) {
        return false;
    }
    char *const *libraries = subject_libraries(runner->spec.subject);
    GStrv copies = g_new0(char *, g_strv_length((GStrv)libraries) + 1);
    runner->library_copies = copies;
    for (guint i = 0; libraries[i] != NULL; i++) {
        copies[i] = g_strdup_printf("%s/layout-%u", runner->library_folder, i);
        if (!file_copy(libraries[i], copies[i], error)) {
            return false;
        }
    }
    if (g_access(copies[0], X_OK) != 0) {
        g_clear_pointer(&runner->library_copies, g_strfreev);
    }
    return true;
}

static bool start_worker(Runner *runner, GError **error) {
    const RunnerSpec *spec = &runner->spec;
    const Phase phase = spec->phase.name != NULL ? spec->phase : phase_named("total");
    if (spec->subject->kind == SUBJECT_HARNESSED) {
        runner->output_folder = scratch_new_folder(error);
        if (runner->output_folder == NULL) {
            return false;
        }
    }
    const bool is_compiled = subject_libraries(spec->subject) != NULL &&
                             (spec->subject->source != NULL || spec->subject->built != NULL);
    if (is_compiled && spec->addresses != 0 && !copy_libraries(runner, error)) {
        return false;
    }
    char *const *libraries =
        runner->library_copies != NULL ? runner->library_copies : subject_libraries(spec->subject);
    g_auto(GStrv) command =
        subject_worker_command(spec->subject, libraries, phase, spec->paths, spec->warm_up,
                               spec->addresses, runner->output_folder);
    g_auto(Launch) launch = launch_new(spec, command, NULL);
    if (spec->warm_up != NULL) {
        access_read(launch.access, spec->warm_up);
    }
    allow_inputs(spec, launch.access);
    if (runner->library_folder != NULL) {
        access_read(launch.access, runner->library_folder);
    }
    access_read(launch.access, spec->subject->build->gbench);
    ChildLimits limits = spec->limits;
    limits.seconds = 0;
    limits.stack_bytes = subject_limits(spec->subject).stack_bytes;
    if (runner->output_folder != NULL) {
        access_write(launch.access, runner->output_folder);
        limits.output_bytes = subject_limits(spec->subject).output_bytes;
    }
    runner->child = &runner->worker.child;
    return worker_start(&runner->worker, launch_command(&launch, spec->subject, limits),
                        spec->subject->name, error);
}

bool runner_await(Runner *runner, GError **error) {
    if (!outcome_ok(&runner->outcome) || !uses_worker(&runner->spec)) {
        return true;
    }
    if (!worker_await(&runner->worker, runner->spec.load_seconds, error)) {
        return false;
    }
    take_outcome(runner, runner->worker.outcome);
    runner->not_loaded = !outcome_ok(&runner->outcome) && runner->outcome.kind != OUTCOME_TOO_SLOW;
    return true;
}

bool runner_start(Runner *runner, RunnerSpec spec, GError **error) {
    runner_clear(runner);
    runner->spec = spec;
    runner->outcome = spec.subject->unfit;
    runner->sample = sample_empty();
    runner->child = &runner->process;
    runner->outputs = g_ptr_array_new_with_free_func(free_output);
    for (guint i = 0; i < spec.paths->len; i++) {
        g_ptr_array_add(runner->outputs, g_string_new(NULL));
    }
    return !outcome_ok(&runner->outcome) || !uses_worker(&spec) || start_worker(runner, error);
}

bool runner_open(Runner *runner, RunnerSpec spec, GError **error) {
    return runner_start(runner, spec, error) && runner_await(runner, error);
}

static bool ask_worker(Runner *runner, MessageKind kind, Slice slice, GError **error) {
    Worker *worker = &runner->worker;
    if (!worker_ask(worker, kind, slice, runner->spec.limits.seconds, error)) {
        return false;
    }
    take_outcome(runner, worker->outcome);
    if (kind != MESSAGE_ANSWERS) {
        runner->sample = worker->reply.sample;
        runner->cost_ns = worker->reply.cost_ns;
        runner->has_threads |= worker->reply.has_threads != 0;
    }
    return check_crash(runner, 0, runner->spec.paths->len, error);
}

/* Reads what the counting library wrote. A static program, or one that ends by _exit, leaves
 * nothing. One that forks leaves several records, and the last is that of the process that outlived
 * the others. */
static void read_usage(const char *path, Sample *sample) {
    g_autoptr(GString) bytes = file_read(path, SIZE_MAX, NULL);
    Usage usage;
    if (bytes != NULL && bytes->len >= sizeof usage) {
        memcpy(&usage, bytes->str + bytes->len - sizeof usage, sizeof usage);
        if (usage.allocations != USAGE_UNKNOWN) {
            sample->figures[FIGURE_ALLOCATIONS] = (double)usage.allocations;
            sample->figures[FIGURE_ALLOCATED_BYTES] = (double)usage.allocated_bytes;
            sample->figures[FIGURE_PEAK_HEAP_BYTES] = (double)usage.peak_heap_bytes;
        }
        sample->figures[FIGURE_PEAK_STACK_BYTES] = (double)usage.peak_stack_bytes;
    }
}

/* A mistake in what the user typed explains a failure better than the guard's own words do. */
static bool run_to_end(const RunnerSpec *spec, const Launch *launch, Child *child, GError **error) {
    const Subject *subject = spec->subject;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (spec->discards_output) {
        g_strv_builder_add(builder, "output=" DISCARDED_OUTPUT);
    }
    if (spec->is_first_run && subject->command != NULL && launch->input == NULL) {
        g_strv_builder_add(builder, "watches_terminal=1");
    }
    g_auto(GStrv) orders = g_strv_builder_end(builder);
    ChildCommand command = launch_command(launch, subject, spec->limits);
    command.orders = (const char *const *)orders;
    command.condenses_output &= !spec->needs_lines;
    g_autoptr(GError) cause = NULL;
    const bool ran = child_run(command, child, &cause);
    if (!command_check_run(subject, child, error)) {
        return false;
    }
    if (!ran) {
        g_propagate_error(error, g_steal_pointer(&cause));
    }
    return ran;
}

static bool run_child(Runner *runner, const Launch *launch, GError **error) {
    const Subject *subject = runner->spec.subject;
    if (!run_to_end(&runner->spec, launch, &runner->process, error)) {
        return false;
    }
    const GuardReport *report = &runner->process.report;
    take_outcome(runner, command_outcome(subject, report));
    command_add_advice(subject, report, runner->process.last_messages->str, &runner->outcome);
    if (report->ending == ENDING_TOO_MUCH_OUTPUT) {
        runner->outcome =
            outcome_new(runner->outcome.kind, "%s, which is %s", runner->outcome.detail,
                        format_bytes((double)runner->process.output_limit).text);
    }
    runner->sample.figures[FIGURE_WALL_NS] = runner->cost_ns = (double)report->work_ns;
    runner->sample.figures[FIGURE_CPU_NS] = (double)report->cpu_ns;
    runner->sample.figures[FIGURE_PEAK_BYTES] = (double)report->peak_bytes;
    runner->sample.figures[FIGURE_PAGE_FAULTS] = (double)report->page_faults;
    const bool ran_side_by_side = (double)report->cpu_ns > 1.2 * (double)report->wall_ns + 1e6;
    runner->has_threads |= report->has_threads || ran_side_by_side;
    return runner->outcome.kind != OUTCOME_CRASH || scratch_check_space(NULL, error);
}

static bool run_process(Runner *runner, guint input, GError **error) {
    const RunnerSpec *spec = &runner->spec;
    g_autofree char *usage_file = is_probed(spec) ? scratch_new_path() : NULL;
    if (usage_file != NULL && !g_file_set_contents(usage_file, "", 0, error)) {
        return false;
    }
    const char *path = g_ptr_array_index(spec->paths, input);
    g_auto(Launch) launch = launch_on_input(spec, path, 0, usage_file);
    if (!runner_prepare(spec, path, error) || !run_child(runner, &launch, error)) {
        return false;
    }
    if (usage_file != NULL) {
        read_usage(usage_file, &runner->sample);
    }
    set_output(runner, input, runner->process.output);
    runner->process.output = g_string_new(NULL);
    return check_crash(runner, input, 1, error);
}

static bool run_together(Runner *runner, GError **error) {
    const RunnerSpec *spec = &runner->spec;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    strv_builder_add_all(builder, spec->subject->source->many_inputs_argv);
    for (guint i = 0; i < spec->paths->len; i++) {
        g_strv_builder_add(builder, g_ptr_array_index(spec->paths, i));
    }
    g_auto(GStrv) command = g_strv_builder_end(builder);
    g_auto(Launch) launch = launch_new(spec, command, NULL);
    allow_inputs(spec, launch.access);
    if (!run_child(runner, &launch, error)) {
        return false;
    }
    g_auto(GStrv) lines = g_strsplit(runner->process.output->str, "\n", -1);
    for (guint i = 0; i < spec->paths->len && lines[i] != NULL; i++) {
        if (!g_str_has_prefix(lines[i], TOGETHER_MARK)) {
            break;
        }
        set_output(runner, i, g_string_new(lines[i] + strlen(TOGETHER_MARK)));
    }
    return true;
}

bool runner_solve(Runner *runner, GError **error) {
    if (!outcome_ok(&runner->outcome)) {
        return true;
    }
    if (uses_worker(&runner->spec)) {
        return ask_worker(runner, MESSAGE_COUNT, (Slice){0}, error);
    }
    if (runner->spec.mode == RUN_TOGETHER) {
        return run_together(runner, error);
    }
    bool going = true;
    for (guint i = 0; going && i < runner->spec.paths->len && outcome_ok(&runner->outcome); i++) {
        going = run_process(runner, i, error);
    }
    return going;
}

bool runner_time(Runner *runner, Slice slice, GError **error) {
    if (!outcome_ok(&runner->outcome)) {
        return true;
    }
    if (uses_worker(&runner->spec)) {
        return ask_worker(runner, MESSAGE_TIME, slice, error);
    }
    return run_process(runner, slice.only_input > 0 ? (guint)slice.only_input - 1 : 0, error);
}

/* A worker's answer as text, as a program would print it. */
static GString *answer_text(const gridlab_answer *answer) {
    GString *text = g_string_new(NULL);
    for (uint32_t i = 0; i < answer->count; i++) {
        g_string_append_printf(text, "%" PRId64 "\n", (int64_t)answer->values[i]);
    }
    return text;
}

/* `*output` stays NULL if there is no such file. */
static bool read_saved_output(const Runner *runner, uint32_t input, uint32_t count,
                              GString **output, GError **error) {
    g_autofree char *path = g_strdup_printf(OUTPUT_PATH, runner->output_folder, input, count);
    return file_read_left(path, SIZE_MAX, output, error);
}

/* Finds the next output that a harness saved as changed, going on from `changed_input` and
 * `changes_seen`. */
static bool find_saved_change(Runner *runner, GError **error) {
    for (; runner->changed_input <= runner->outputs->len; runner->changed_input++) {
        if (!read_saved_output(runner, runner->changed_input, ++runner->changes_seen,
                               &runner->changed_to, error)) {
            return false;
        }
        if (runner->changed_to != NULL) {
            return true;
        }
        runner->changes_seen = 0;
    }
    runner->changed_input = 0;
    return true;
}

static bool collect_saved_outputs(Runner *runner, GError **error) {
    for (guint i = 0; i < runner->outputs->len; i++) {
        GString *output = NULL;
        if (!read_saved_output(runner, i + 1, 0, &output, error)) {
            return false;
        }
        set_output(runner, i, output != NULL ? output : g_string_new(NULL));
    }
    runner->changed_input = 1;
    runner->changes_seen = 0;
    return find_saved_change(runner, error);
}

bool runner_collect(Runner *runner, GError **error) {
    if (!outcome_ok(&runner->outcome) || !uses_worker(&runner->spec)) {
        return true;
    }
    g_clear_pointer(&runner->changed_to, free_output);
    if (runner->output_folder != NULL) {
        return collect_saved_outputs(runner, error);
    }
    if (!ask_worker(runner, MESSAGE_ANSWERS, (Slice){0}, error)) {
        return false;
    }
    const Message *reply = &runner->worker.reply;
    for (guint i = 0; i < MIN(reply->answer_count, runner->outputs->len); i++) {
        set_output(runner, i, answer_text(&reply->answers[i]));
    }
    runner->changed_input = (guint)MIN(reply->changed_input, runner->outputs->len);
    runner->changed_to = answer_text(&reply->changed_to);
    return true;
}

bool runner_next_change(Runner *runner, GError **error) {
    g_clear_pointer(&runner->changed_to, free_output);
    if (runner->output_folder != NULL) {
        return find_saved_change(runner, error);
    }
    runner->changed_input = 0;
    return true;
}

/* A worker may have passed its limit on memory between two of the guard's looks. */
bool runner_close(Runner *runner, GError **error) {
    if (!worker_close(&runner->worker, error)) {
        return false;
    }
    if (outcome_ok(&runner->outcome) && runner->child->report.ending == ENDING_OUT_OF_MEMORY) {
        runner->outcome = outcome_of_ending(&runner->child->report);
    }
    return true;
}

bool runner_run(Runner *runner, RunnerSpec spec, const char *path, GError **error) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_ptr_array_add(paths, (gpointer)path);
    spec.paths = paths;
    const bool ran = runner_open(runner, spec, error) && runner_solve(runner, error) &&
                     runner_collect(runner, error) && runner_close(runner, error);
    runner->spec.paths = NULL;
    return ran;
}

static void remove_folder(char *path) {
    if (path != NULL) {
        file_remove_tree(path);
    }
    g_free(path);
}

void runner_clear(Runner *runner) {
    child_clear(&runner->worker.child);
    child_clear(&runner->process);
    g_clear_pointer(&runner->outputs, g_ptr_array_unref);
    free_output(runner->changed_to);
    remove_folder(runner->output_folder);
    remove_folder(runner->library_folder);
    g_strfreev(runner->library_copies);
    memset(runner, 0, sizeof *runner);
}

GStrv runner_orders(const RunnerSpec *spec, const char *path, uint32_t layout,
                    const char *const *more) {
    g_auto(Launch) launch = launch_on_input(spec, path, layout, NULL);
    g_autofree char *input =
        g_strconcat("input=", launch.input != NULL ? launch.input : "/dev/null", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, input);
    strv_builder_add_all(builder, (char *const *)more);
    g_auto(GStrv) orders = g_strv_builder_end(builder);
    ChildCommand command = launch_command(&launch, spec->subject, spec->limits);
    command.orders = (const char *const *)orders;
    return child_orders(&command);
}

bool runner_prepare(const RunnerSpec *spec, const char *path, GError **error) {
    const Settings values = subject_values(spec->subject, spec->swept, path);
    return preparation_run(spec->subject, &values, error);
}
