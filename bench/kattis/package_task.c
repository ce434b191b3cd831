#include "bench/kattis/package_task.h"

#include <math.h>

#include "bench/core/task/checker.h"
#include "bench/core/task/folder_answers.h"
#include "bench/kattis/package_checker.h"
#include "bench/kattis/package_inputs.h"
#include "bench/kattis/package_programs.h"
#include "bench/kattis/submissions.h"

/* What an accepted submission may take while the package's limit is still to be found from it. */
enum { SECONDS_WITHOUT_LIMIT = 30 };

/* In seconds. A contest's generator may search long for a hard input, whatever the time limit. */
enum { PACKAGE_PATIENCE = 120 };

static Subject *open_helper(const Folder *folder, const char *path, Opening opening,
                            GError **error) {
    return package_open_subject(folder, path, NULL, opening, error);
}

static const TaskKind task_kind = {package_generate, package_take_file, folder_solve,
                                   checker_accepts};

static const FolderKind folder_kind = {.least_patience = PACKAGE_PATIENCE,
                                       .open_subject = package_open_subject,
                                       .open_helper = open_helper,
                                       .object_to_command = package_object_to_command,
                                       .generator_key = package_generator_key,
                                       .output_rules = package_output_rules,
                                       .run_checker = package_run_checkers,
                                       .append_checker_key = package_append_checker_key};

static void list_variants(Folder *folder) {
    Task *task = &folder->task;
    const Package *package = task->package;
    const PackageSource *writes_answers = package_case(package, package->cases->len - 1)->solution;
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < package->entries->len; i++) {
        const PackageEntry *entry = package_entry(package, i);
        if (!entry_is_solution(entry)) {
            continue;
        }
        char *name = g_strdup(package_source_name(entry->source));
        g_strv_builder_add(names, name);
        g_hash_table_insert(folder->variant_files, name,
                            g_build_filename(task->folder, entry->source->path, NULL));
        if (task->baseline == NULL || entry->source == writes_answers) {
            task->baseline = name;
        }
    }
    task->variants = g_strv_builder_end(names);
}

/* So that a mistake there is found before anything is compiled. */
static bool check_comparisons(const Package *package, GError **error) {
    for (guint i = 0; package->checkers->len == 0 && i < package->cases->len; i++) {
        if (!comparison_of_package(package_case(package, i)->checker_arguments,
                                   &(WordComparison){0}, error)) {
            return false;
        }
    }
    return true;
}

bool package_task_read(Folder *folder, GError **error) {
    static char *none[] = {NULL};
    Task *task = &folder->task;
    Package *package = task->package = package_read(task->folder, folder->real_path, error);
    if (package == NULL || !check_comparisons(package, error)) {
        return false;
    }
    const TimeRules *time = &package->time;
    folder->kind = &folder_kind;
    task->kind = &task_kind;
    task->saved = none;
    task->limits =
        (RunLimits){.seconds = isnan(time->stated) ? SECONDS_WITHOUT_LIMIT
                                                   : time->stated * time->too_slow_factor,
                    .megabytes = package->megabytes,
                    .output_bytes = (uint64_t)package->output_megabytes << 20};
    list_variants(folder);
    return true;
}
