/* Any bytes are refused or read: as a quoted command, as values of --set, as a compiler's flags, as
 * a variant's name, as an option's number, as a plan's hash, as the guard's orders, and as a
 * process's name in /proc. Nothing is started. */
#include <stdlib.h>
#include <sys/prctl.h>

#include "bench/core/base/range.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/libexec/linux.h"
#include "bench/core/libexec/orders.h"
#include "bench/core/subject/braces.h"
#include "bench/core/subject/command_line.h"
#include "bench/lab/plan/plan_hash.h"
#include "bench/tools/commands.h"
#include "tests/fuzz/fixture.h"

static void read_as_numbers(const char *text) {
    uint64_t whole = 1;
    double number = 1;
    gridlab_error error;
    range_parse_whole("--whole", text, (WholeRange){1, 1000}, &whole, &error);
    range_parse_number("--number", text, (NumberRange){0.5, 2}, &number, &error);
    if (whole < 1 || whole > 1000 || !(number >= 0.5 && number <= 2)) {
        abort();
    }
}

static void read_as_typed(char *text) {
    command_line_needs_shell(text);
    g_free(command_line_file(text));
    g_free(command_line_around_file(text));
    const Settings values = {.items = {{"n", text}}, .count = 1};
    g_free(braces_fill_word(text, &values));
    g_free(braces_fill_script(text, &values));
    g_auto(Commands) commands = {.settings = (char *[]){text, NULL}};
    commands_expand(&commands, (char *[]){"echo {n}", NULL}, true, false, NULL);
}

/* The name is the only part of /proc/PID/stat that a program chooses. */
static void read_as_process_name(const char *name) {
    prctl(PR_SET_NAME, "plain");
    const uint32_t threads = linux_count_threads();
    prctl(PR_SET_NAME, name);
    if (linux_count_threads() != threads) {
        abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) text = fixture_text(data, size);
    g_autoptr(Subject) program = subject_new(SUBJECT_PROGRAM, NULL, text->str);
    if (command_line_open(program, text->str, NULL, NULL)) {
        g_auto(ProgramFiles) files = {0};
        program_files_add_tool(&files, program->user->argv[0]);
        const Recipe recipe = {.words = program->user->argv, .sources = (char *[]){NULL}};
        program_files_add_recipe(&files, &recipe, NULL);
    }
    gridlab_error error;
    subject_variant_valid(problem_find("trees", NULL), text->str, &error);
    read_as_typed(text->str);
    read_as_numbers(text->str);
    read_as_process_name(text->str);
    g_free(plan_hash_describe_change(text->str, "sha256:a-b-c-d-e"));

    /* The guard reads its orders once, and never frees them. */
    g_autofree char *path = fixture_file("orders", text);
    Orders orders;
    orders_read(2, (char *[]){"guard", path, NULL}, &orders);
    free((void *)orders.words);
    return 0;
}
