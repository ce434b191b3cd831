#include "bench/core/task/task.h"

#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/pool.h"
#include "bench/core/base/scratch.h"
#include "bench/core/task/generator.h"
#include "engine/error.h"

enum { LONGEST_BLANK = 1 << 16 };

const char *const problem_keys[] = {"reference", "time_limit", "memory_limit", "unit",  "tolerance",
                                    "checker",   "any_output", "compiler",     "flags", "libs",
                                    NULL};

static GSList *kinds;

static bool has_inputs(const KeyFile *file, const char *group, const char *heading) {
    const Keys keys = {.file = file, .group = group, .fallback = heading};
    return keys_has(&keys, "generate") || keys_has(&keys, "files");
}

static bool has_build_key(const KeyFile *file, const char *group) {
    const Keys keys = {.file = file, .group = group};
    for (BuildLineKind kind = LINE_OWN_FLAGS; kind <= LINE_OWN_LIBS; kind++) {
        const char *key = build_line_key(kind);
        if (keys_has_own(&keys, key) && !generator_in_file_takes(file, key)) {
            return true;
        }
    }
    return false;
}

char *task_variant_of_group(const KeyFile *file, const char *group) {
    if (!pattern_found("^variant\\s+\\S", group)) {
        return NULL;
    }
    const bool may_be_workload =
        has_inputs(file, group, PROBLEM_GROUP) || has_inputs(file, group, "suite");
    return may_be_workload && !has_build_key(file, group)
               ? NULL
               : g_strstrip(g_strdup(group + strlen("variant")));
}

Task task_empty(const TaskKind *kind) {
    static char *none[] = {NULL};
    return (Task){
        .kind = kind, .saved = none, .parameters = none, .answerer = "reference", .variants = none};
}

void task_add_kind(const TaskKind *kind) {
    kinds = g_slist_append(kinds, (gpointer)kind);
}

static const TaskKind *kind_that_recognizes(const char *name) {
    for (const GSList *item = kinds; item != NULL; item = item->next) {
        const TaskKind *kind = item->data;
        if (kind->recognizes(name)) {
            return kind;
        }
    }
    return NULL;
}

bool task_is_named(const char *name) {
    return kind_that_recognizes(name) != NULL;
}

const Task *task_find(const char *name, GError **error) {
    const TaskKind *kind = kind_that_recognizes(name);
    if (kind != NULL) {
        return kind->open(name, error);
    }
    if (file_check_usable(name, error)) {
        gridlab_error choices;
        problem_find(name, &choices);
        failure(error, EXIT_USAGE, "%s; or give a problem's folder", choices.message);
    }
    return NULL;
}

Input *task_take_file(const Task *task, const char *path, GError **error) {
    Input *input = input_new(path);
    return input_finish(
        input, scratch_open(error) && task->kind->take_file(task, path, input, error), error);
}

Input *task_generate(const Task *task, const InputOrder *order, GError **error) {
    Input *input = input_new(NULL);
    return input_finish(
        input, scratch_open(error) && task->kind->generate(task, order, input, error), error);
}

bool task_check_file(const Task *task, const char *path, GError **error) {
    return task->kind->check_file == NULL || task->kind->check_file(task, path, error);
}

bool task_has_families(const Task *task) {
    return task->kind->find_family != NULL;
}

const Family *task_find_family(const Task *task, const char *name, gridlab_error *cause) {
    return task->kind->find_family(task, name, cause);
}

bool task_check_order(const Task *task, const InputOrder *order, gridlab_error *cause) {
    return task->kind->check_order == NULL || task->kind->check_order(task, order, cause);
}

bool task_is_within_judge(const Task *task, const InputOrder *order) {
    return task->kind->is_within_judge == NULL || task->kind->is_within_judge(task, order);
}

GStrv task_read_command(const Task *task, Keys *keys, const char *key) {
    if (task->kind->read_command == NULL) {
        keys_refuse(keys, key, "%s has no generators, so give 'files'", task->name);
        return NULL;
    }
    return task->kind->read_command(task, keys, key);
}

char *task_generator_key(const Task *task, char *const *command, GError **error) {
    return task->kind->generator_key(task, command, error);
}

bool task_race_cases(const Task *task, char *const **names, GError **error) {
    *names = task->kind->race_cases != NULL ? task->kind->race_cases(task, error) : NULL;
    return task->kind->race_cases == NULL || *names != NULL;
}

static const char *smallest_other_saved(const Task *task, const Input *input) {
    const char *smallest = NULL;
    goffset least_bytes = G_MAXINT64;
    for (char **path = task->saved; *path != NULL; path++) {
        GStatBuf found;
        if (g_stat(*path, &found) == 0 && found.st_size < least_bytes &&
            !files_have_same_bytes(*path, input->path)) {
            smallest = *path;
            least_bytes = found.st_size;
        }
    }
    return smallest;
}

/* It is about as long as the other, so that code which works on bytes takes the same paths. */
static Input *blank_input(const Input *other, GError **error) {
    const size_t length = (size_t)MIN(other->bytes, LONGEST_BLANK) + 1;
    g_autoptr(GString) bytes = g_string_set_size(g_string_new(NULL), length);
    memset(bytes->str, 0, length);
    Input *input = input_new(NULL);
    input->path = scratch_new_path();
    input->is_temporary = true;
    return input_finish(input, file_write(input->path, bytes, false, error), error);
}

Input *task_other_input(const Task *task, const Input *input, GError **error) {
    if (task->kind->other_input != NULL) {
        return task->kind->other_input(task, error);
    }
    const char *saved = smallest_other_saved(task, input);
    return saved != NULL ? task_take_file(task, saved, error) : blank_input(input, error);
}

bool task_typical_input(const Task *task, Input **input, GError **error) {
    *input = task->kind->typical_input != NULL ? task->kind->typical_input(task, error) : NULL;
    return task->kind->typical_input == NULL || *input != NULL;
}

bool task_can_cut_short(const Task *task) {
    return task->kind->cut_short != NULL;
}

Input *task_cut_short(const Task *task, const Input *input, uint32_t steps, GError **error) {
    return task->kind->cut_short(task, input, steps, error);
}

bool task_solve(const Task *task, const Input *input, Rules rules, double seconds, Answer *answer,
                GError **error) {
    answer_clear(answer);
    if (task->any_output) {
        answer->bytes = g_bytes_new_static("", 0);
        return true;
    }
    return task->kind->solve(task, input, rules, seconds, answer, error);
}

bool task_solve_whole(const Task *task, const Input *input, Rules rules, double seconds,
                      Answer *answer, GError **error) {
    if (!task_solve(task, input, rules, seconds, answer, error)) {
        return false;
    }
    if (answer->dispute != NULL) {
        return failure(error, EXIT_WRONG, "%s", answer->dispute);
    }
    return !answer->is_partial ||
           failure(error, EXIT_SYSTEM, "the reference of %s did not finish an input in %.0f s",
                   task->name, seconds);
}

bool task_can_answer(const Task *task, const Input *input) {
    return task->any_output || task->has_answers || (input != NULL && input->answer_path != NULL);
}

bool task_take_any_output(const Task *task, GError **error) {
    if (!task->may_take_any_output) {
        return failure(error, EXIT_USAGE,
                       "--any-output is for commands and folders; the answers of %s are always "
                       "checked",
                       task->name);
    }
    ((Task *)task)->any_output = true;
    return true;
}

double task_solve_seconds(const Task *task, double usual) {
    return task->race.may_exceed_limit ? usual : task->limits.seconds;
}

Subject *task_open_subject(const Task *task, const char *given, Opening opening, GError **error) {
    return task->kind->open_subject(task, given, opening, error);
}

bool task_has_variant(const Task *task, const char *name, gridlab_error *cause) {
    if (task->kind->has_variant != NULL) {
        return task->kind->has_variant(task, name, cause);
    }
    if (g_strv_contains((const char *const *)task->variants, name)) {
        return true;
    }
    error_unknown(cause, "variant", name);
    for (char **variant = task->variants; *variant != NULL; variant++) {
        error_add_choice(cause, *variant);
    }
    return false;
}

bool task_has_phase(const Task *task, const char *name, gridlab_error *cause) {
    if (task->kind->has_phase != NULL) {
        return task->kind->has_phase(task, name, cause);
    }
    error_unknown(cause, "phase", name);
    error_add_choice(cause, phase_names[PHASE_TOTAL]);
    return strcmp(name, phase_names[PHASE_TOTAL]) == 0;
}

Subject *task_variant(const Task *task, const char *valid_name, VariantDefaults defaults,
                      GError **error) {
    return task->kind->variant(task, valid_name, defaults, error);
}

typedef struct {
    const Task *task;
    char *const *names;
    uint32_t threads;
} Building;

static bool build_variant(void *context, guint index, GError **error) {
    const Building *building = context;
    const char *name = building->names[index];
    if (!task_has_variant(building->task, name, NULL)) {
        return true;
    }
    g_autoptr(Subject) built =
        task_variant(building->task, name, (VariantDefaults){.threads = building->threads}, error);
    return built != NULL;
}

bool task_build_variants(const Task *task, char *const *names, uint32_t threads, GError **error) {
    return task->kind->variant_file == NULL ||
           pool_run(g_strv_length((char **)names), build_variant, &(Building){task, names, threads},
                    "compiling the variants", error);
}

const char *task_file_of(const Task *task, const char *given) {
    const char *file =
        task->kind->variant_file != NULL ? task->kind->variant_file(task, given) : NULL;
    return file != NULL ? file : given;
}

bool task_hide_variants(const Task *task, GError **error) {
    return task->kind->hide_variants == NULL || task->kind->hide_variants(task, error);
}

bool task_has_peers(const Task *task) {
    return task->kind->peer != NULL;
}

Subject *task_peer(const Task *task, const char *name, Phase phase, VariantDefaults defaults) {
    return task->kind->peer(task, name, phase, defaults);
}

bool task_is_entered(const Task *task) {
    g_autofree char *here = file_real_path(".");
    return task->real_path != NULL && here != NULL && file_is_within(here, task->real_path);
}

char *task_place_for(const Task *task, const char *name, GError **error) {
    if (!task_is_entered(task)) {
        return g_strdup(name);
    }
    g_autofree char *elsewhere = g_dir_make_tmp("gridlab-saved-XXXXXX", error);
    return elsewhere != NULL ? g_build_filename(elsewhere, name, NULL) : NULL;
}
