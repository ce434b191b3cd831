#include <inttypes.h>

#include "bench/cli/command.h"
#include "bench/core/base/format.h"
#include "bench/core/compile/language.h"
#include "bench/core/task/builtin.h"
#include "bench/kattis/package_task.h"
#include "bench/lab/plan/suites.h"
#include "variants/parallel.h"
#include "variants/registry.h"

static void print_item(const char *name, const char *text, const char *remark) {
    g_autofree char *line = g_strdup_printf("    %-15s %s%s", name, text, remark);
    g_autofree char *printable = format_printable(line, false);
    puts(printable);
}

static void print_parameter(const Problem *problem, size_t index) {
    g_autoptr(GString) takers = g_string_new(NULL);
    for (const Family *family = problem->families; family->name != NULL; family++) {
        if (family->takes[index]) {
            g_string_append_printf(takers, "%s%s", takers->len > 0 ? ", " : "", family->name);
        }
    }
    print_item(problem->parameters[index].name, problem->parameters[index].summary, "");
    print_item("", "for ", takers->str);
}

static void print_problem(const Problem *problem) {
    printf("%s (%s)\n  variants\n", problem->name, problem->title);
    for (size_t v = 0; variant_at(problem, v) != NULL; v++) {
        print_item(variant_at(problem, v)->name, variant_at(problem, v)->summary,
                   v == 0 ? " (baseline)" : "");
    }
    puts("  families");
    for (const Family *family = problem->families; family != NULL && family->name != NULL;
         family++) {
        print_item(family->name, family->stresses, "");
    }
    if (problem->parameters != NULL) {
        puts("  parameters");
    }
    for (size_t i = 0; problem_parameter_at(problem, i) != NULL; i++) {
        print_parameter(problem, i);
    }
    puts("  metrics");
    for (const Metric *metric = problem->metrics; metric != NULL && metric->name != NULL;
         metric++) {
        print_item(metric->name, metric->summary, "");
    }
    print_item("time", "the time of one variant, solver or program", "");
    if (problem->stages != NULL) {
        g_autofree char *stages = g_strjoinv(", ", (char **)problem->stages);
        printf("  stages\n    %s\n", stages);
    }
    putchar('\n');
}

static void print_workload(const Workload *workload) {
    g_autofree char *source =
        g_strjoinv(" ", workload->generator != NULL ? workload->generator : workload->files);
    print_item(workload->name, source, "");
    g_autoptr(GString) sizes = g_string_new(NULL);
    for (guint i = 0; i < workload->sizes->len; i++) {
        g_string_append_printf(sizes, "%s%" PRId64, i > 0 ? ", " : "",
                               g_array_index(workload->sizes, int64_t, i));
    }
    if (!sizes_contain(workload->sizes, GRIDLAB_DEFAULT)) {
        print_item("", "sizes = ", sizes->str);
    }
    for (guint i = 0; i < workload->parameters->len; i++) {
        const Parameter *parameter = g_ptr_array_index(workload->parameters, i);
        g_autofree char *start = g_strconcat(parameter->name, " = ", NULL);
        g_autofree char *values = g_strjoinv(", ", parameter->values);
        print_item("", start, values);
    }
}

static void print_package(const Task *task) {
    const Package *package = package_of(task);
    printf("%s\n  submissions\n", task->name);
    for (guint i = 0; i < package->entries->len; i++) {
        const PackageEntry *entry = package_entry(package, i);
        g_autofree char *expected = expectation_describe(entry->expected);
        print_item(entry->name, expected,
                   entry->source->skip_reason != NULL ? " (cannot run here)" : "");
    }
    puts("  cases");
    for (guint i = 0; i < package->cases->len; i++) {
        const TestCase *test_case = package_case(package, i);
        g_autofree char *command =
            test_case->command != NULL ? g_strjoinv(" ", test_case->command) : g_strdup("");
        print_item(test_case->name, command, "");
    }
}

static bool print_folder(const Task *task, bool only_names, GError **error) {
    if (only_names) {
        for (char **name = task->variants; *name != NULL; name++) {
            puts(*name);
        }
        return true;
    }
    if (package_of(task) != NULL) {
        print_package(task);
        return true;
    }
    g_autoptr(Suite) suite = suite_of_folder(task, error);
    if (suite == NULL) {
        return false;
    }
    printf("%s\n  variants\n", task->name);
    for (char **name = task->variants; *name != NULL; name++) {
        print_item(*name, task_file_of(task, *name),
                   strcmp(*name, task->baseline) == 0 ? " (baseline)" : "");
    }
    puts("  workloads");
    for (guint i = 0; i < suite->workloads->len; i++) {
        print_workload(suite_workload(suite, i));
    }
    printf("  saved inputs: %u\n  limits: %g s, %u MiB of memory, %" PRIu64 " MiB of output\n",
           g_strv_length(task->saved), task->limits.seconds, task->limits.megabytes,
           task->limits.output_bytes >> 20);
    if (task->harness != NULL) {
        printf("  harness: %s\n", strrchr(task->harness, '/') + 1);
    }
    return true;
}

static bool print_suites(GError **error) {
    puts("suites");
    g_auto(GStrv) names = suite_builtin_names(error);
    if (names == NULL) {
        return false;
    }
    for (char **name = names; *name != NULL; name++) {
        g_autoptr(Suite) suite = suite_load(*name, NULL, error);
        if (suite == NULL) {
            return false;
        }
        print_item(*name, suite->summary, "");
    }
    return true;
}

static void print_languages(void) {
    puts("\nlanguages");
    for (size_t i = 0; language_at(i) != NULL; i++) {
        const Language *language = language_at(i);
        g_autofree char *extensions = g_strjoinv(" ", (char **)language->extensions);
        g_autofree char *tool = g_find_program_in_path(language->tool);
        g_autofree char *remark =
            tool == NULL ? g_strdup_printf(" (install %s)", language->package) : g_strdup("");
        print_item(language->option, *extensions != '\0' ? extensions : "with --language", remark);
    }
}

static void print_machine(void) {
    g_autoptr(GString) sets = g_string_new(NULL);
    for (Isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
        if (isa_supported(isa)) {
            g_string_append_printf(sets, "%s%s", sets->len > 0 ? ", " : "", isa_name(isa));
        }
    }
    printf("\nthis machine\n    instruction sets: %s\n    threads: %u\n", sets->str,
           parallel_parts(0, PARALLEL_MAX_PARTS));
}

static bool run(Call *call, GError **error) {
    bool names = false;
    const Option options[] = {option_flag("names", &names, "Only the variants' names, one a line"),
                              {0}};
    const Task *only = NULL;
    if (!call_parse(call, options, 0, 1, error) || !parse_task(call->words[0], &only, error)) {
        return false;
    }
    if (only != NULL && builtin_problem(only) == NULL) {
        return print_folder(only, names, error);
    }
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        const Problem *problem = problem_at(p);
        if (only != NULL && builtin_problem(only) != problem) {
            continue;
        }
        for (size_t v = 0; names && variant_at(problem, v) != NULL; v++) {
            puts(variant_at(problem, v)->name);
        }
        if (!names) {
            print_problem(problem);
        }
    }
    if (names) {
        return true;
    }
    if (!print_suites(error)) {
        return false;
    }
    print_languages();
    print_machine();
    return true;
}

const Command list_command = {
    "list", "[PROBLEM]",
    "List the variants, families, parameters, metrics, suites, languages and instruction sets.",
    "gridlab list firestorm --names", run};
