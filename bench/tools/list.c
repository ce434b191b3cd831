#include "bench/tools/list.h"

#include "bench/core/base/format.h"
#include "bench/lab/plan/suites.h"
#include "variants/parallel.h"
#include "variants/registry.h"

void list_item(const char *name, const char *text, const char *remark) {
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
    list_item(problem->parameters[index].name, problem->parameters[index].summary, "");
    list_item("", "for ", takers->str);
}

static void print_problem(const Problem *problem) {
    printf("%s (%s)\n  variants\n", problem->name, problem->title);
    for (size_t v = 0; variant_at(problem, v) != NULL; v++) {
        list_item(variant_at(problem, v)->name, variant_at(problem, v)->summary,
                  v == 0 ? " (baseline)" : "");
    }
    puts("  families");
    for (const Family *family = problem->families; family != NULL && family->name != NULL;
         family++) {
        list_item(family->name, family->stresses, "");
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
        list_item(metric->name, metric->summary, "");
    }
    list_item("time", "the time of one variant, solver or program", "");
    if (problem->stages != NULL) {
        g_autofree char *stages = g_strjoinv(", ", (char **)problem->stages);
        printf("  stages\n    %s\n", stages);
    }
    putchar('\n');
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
        list_item(*name, suite->summary, "");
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
        list_item(language->option, *extensions != '\0' ? extensions : "with --language", remark);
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

bool list_builtin(const Problem *only, GError **error) {
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        if (only == NULL || only == problem_at(p)) {
            print_problem(problem_at(p));
        }
    }
    if (!print_suites(error)) {
        return false;
    }
    print_languages();
    print_machine();
    return true;
}

void list_variant_names(const Task *task) {
    if (task != NULL) {
        for (char **name = task->variants; *name != NULL; name++) {
            puts(*name);
        }
        return;
    }
    for (size_t p = 0; problem_at(p) != NULL; p++) {
        for (size_t v = 0; variant_at(problem_at(p), v) != NULL; v++) {
            puts(variant_at(problem_at(p), v)->name);
        }
    }
}
