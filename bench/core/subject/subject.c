#include "bench/core/subject/subject.h"

#include <inttypes.h>

#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/subject/braces.h"
#include "engine/error.h"
#include "variants/registry.h"

enum { MEGABYTE = 1 << 20, JUDGE_OUTPUT = 16 * MEGABYTE };

static const struct {
    bool has_worker, has_process, is_user_code;
} kinds[] = {
    [SUBJECT_VARIANT] = {.has_worker = true, .has_process = true},
    [SUBJECT_PEER] = {.has_worker = true},
    [SUBJECT_EMPTY] = {.has_process = true},
    [SUBJECT_PROGRAM] = {.has_process = true, .is_user_code = true},
    [SUBJECT_SOLVER] = {.has_worker = true, .is_user_code = true},
    [SUBJECT_HARNESSED] = {.has_worker = true, .has_process = true, .is_user_code = true},
};

RunLimits problem_run_limits(const Problem *problem) {
    return (RunLimits){.seconds = problem->judge_milliseconds / 1000.0,
                       .megabytes = problem->judge_megabytes,
                       .output_bytes = JUDGE_OUTPUT,
                       .has_allowances = true,
                       .stated = problem->stated_limits};
}

Subject *subject_new(SubjectKind kind, const Problem *problem, const char *name) {
    Subject *subject = g_atomic_rc_box_new(Subject);
    *subject = (Subject){.kind = kind, .name = g_strdup(name), .problem = problem, .threads = 1};
    if (subject_is_user_code(subject)) {
        subject->user = g_new0(UserPart, 1);
        subject->user->access = access_new();
    }
    return subject;
}

SourcePart *subject_add_source(Subject *subject) {
    subject->source = g_new0(SourcePart, 1);
    subject->source->notes = g_ptr_array_new_with_free_func(g_free);
    return subject->source;
}

Subject *subject_ref(const Subject *subject) {
    return g_atomic_rc_box_acquire((Subject *)subject);
}

static void free_built(BuiltPart *built) {
    g_free(built->variant);
    g_strfreev(built->libraries);
    g_strfreev(built->programs);
    g_clear_pointer(&built->access, access_free);
    g_free(built);
}

static void free_user(UserPart *user) {
    access_free(user->access);
    g_strfreev(user->argv);
    g_free(user->file);
    g_strfreev(user->layouts);
    g_strfreev(user->libraries);
    g_free(user->layout_flaw);
    g_free(user);
}

static void free_source(SourcePart *source) {
    g_free(source->file);
    g_free(source->folder);
    g_free(source->copy);
    g_free(source->recipe);
    g_free(source->opening);
    g_free(source->harness);
    g_strfreev(source->many_inputs_argv);
    g_ptr_array_unref(source->notes);
    g_free(source);
}

static void clear(gpointer item) {
    Subject *subject = item;
    g_free(subject->name);
    g_strfreev(subject->environment);
    g_free(subject->fingerprint);
    g_free(subject->compiler);
    g_free(subject->flags);
    g_free(subject->commit);
    g_free(subject->compiler_messages);
    g_clear_pointer(&subject->built, free_built);
    g_clear_pointer(&subject->user, free_user);
    g_clear_pointer(&subject->source, free_source);
}

void subject_unref(Subject *subject) {
    g_atomic_rc_box_release_full(subject, clear);
}

static Subject *of_build(SubjectKind kind, const Problem *problem, const char *name,
                         const char *variant, VariantDefaults defaults) {
    Subject *subject = subject_new(kind, problem, name);
    if (problem != NULL) {
        subject->limits = problem_run_limits(problem);
    }
    subject->fingerprint = g_strdup(defaults.build->fingerprint);
    subject->compiler = g_strdup(build_fact(defaults.build, "compiler"));
    subject->flags = g_strdup(build_fact(defaults.build, "flags"));
    subject->commit = g_strdup(build_fact(defaults.build, "commit"));
    subject->build = defaults.build;
    if (variant != NULL) {
        subject->built = g_new(BuiltPart, 1);
        *subject->built = (BuiltPart){.variant = g_strdup(variant), .isa = defaults.isa};
    }
    subject->threads = defaults.threads;
    return subject;
}

static bool apply_ending(const char *ending, VariantDefaults *choice) {
    if (isa_parse(ending, &choice->isa)) {
        return true;
    }
    char *end = NULL;
    const guint64 threads = g_ascii_strtoull(ending, &end, 10);
    choice->threads = (uint32_t)threads;
    return strcmp(end, "-threads") == 0 && threads >= 1 && threads <= MAX_THREADS;
}

bool subject_variant_valid(const Problem *problem, const char *name, gridlab_error *error) {
    g_auto(GStrv) parts = g_strsplit(name, "@", -1);
    if (!variant_exists(problem, *parts != NULL ? *parts : "", error)) {
        return false;
    }
    for (char **ending = parts + 1; *ending != NULL; ending++) {
        if (!apply_ending(*ending, &(VariantDefaults){0})) {
            error_set(error, GRIDLAB_BAD_ARGUMENT,
                      "unknown ending '@%.40s'; choose from: @portable, @avx2, @avx512, @neon, "
                      "@N-threads",
                      *ending);
            return false;
        }
    }
    return true;
}

Subject *subject_variant(const Problem *problem, const char *valid_name, VariantDefaults defaults) {
    g_auto(GStrv) parts = g_strsplit(valid_name, "@", -1);
    const char *variant = strcmp(*parts, "baseline") == 0 ? variant_at(problem, 0)->name : *parts;
    g_autofree char *name = g_strconcat(variant, valid_name + strlen(*parts), NULL);
    for (char **ending = parts + 1; *ending != NULL; ending++) {
        apply_ending(*ending, &defaults);
    }
    return of_build(SUBJECT_VARIANT, problem, name, variant, defaults);
}

Subject *subject_peer(const Problem *problem, const char *name, Phase phase,
                      VariantDefaults defaults) {
    const char *role = build_role(defaults.build, problem->name, name, phase.name);
    if (*role == '\0') {
        return NULL;
    }
    Subject *subject = of_build(SUBJECT_PEER, problem, name, name, defaults);
    subject->solves_nothing = strcmp(role, role_names[ROLE_FLOOR]) == 0;
    return subject;
}

Subject *subject_empty(const Build *build) {
    Subject *subject =
        of_build(SUBJECT_EMPTY, NULL, "floor", NULL, (VariantDefaults){build, ISA_SCALAR, 1});
    subject->solves_nothing = true;
    return subject;
}

uint32_t subject_layouts(const Subject *subject) {
    char *const *files =
        subject_programs(subject) != NULL ? subject_programs(subject) : subject_libraries(subject);
    return files != NULL ? g_strv_length((GStrv)files) : 1;
}

bool subject_is_user_code(const Subject *subject) {
    return kinds[subject->kind].is_user_code;
}

bool subject_has_worker(const Subject *subject) {
    return kinds[subject->kind].has_worker;
}

bool subject_has_process(const Subject *subject) {
    return kinds[subject->kind].has_process;
}

bool subject_is_sanitized_build(const Subject *subject) {
    return subject->build != NULL &&
           strstr(build_fact(subject->build, "flags"), "-fsanitize") != NULL;
}

/* The options by which a build's programs know a variant or a peer. */
static void add_options(const Subject *subject, GStrvBuilder *argv) {
    g_autofree char *threads = g_strdup_printf("%u", subject->threads);
    g_strv_builder_add_many(argv, "--variant", subject->built->variant, "--isa",
                            isa_name(subject->built->isa), "--threads", threads, NULL);
}

GStrv subject_worker_command(const Subject *subject, char *const *libraries, Phase phase,
                             const GPtrArray *paths, const char *warm_up, uint64_t addresses,
                             const char *outputs) {
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, subject->build->gbench, "--phase", phase.name, "--serve", NULL);
    if (subject->kind == SUBJECT_HARNESSED) {
        g_strv_builder_add_many(argv, "--outputs", outputs, NULL);
    } else {
        g_strv_builder_add_many(argv, "--problem", subject->problem->name, NULL);
    }
    if (warm_up != NULL) {
        g_strv_builder_add_many(argv, "--warm-up", warm_up, NULL);
    }
    if (addresses != 0) {
        g_autofree char *option = g_strdup_printf("--addresses=%" PRIu64, addresses);
        g_strv_builder_add(argv, option);
    }
    if (subject->built != NULL) {
        add_options(subject, argv);
    } else {
        g_strv_builder_add(argv, "--variant=baseline");
    }
    for (; libraries != NULL && *libraries != NULL; libraries++) {
        g_strv_builder_add_many(argv, subject->built != NULL ? "--variants" : "--solver",
                                *libraries, NULL);
    }
    for (guint i = 0; i < paths->len; i++) {
        g_strv_builder_add_many(argv, "--input", g_ptr_array_index(paths, i), NULL);
    }
    return g_strv_builder_end(argv);
}

Settings subject_values(const Subject *subject, const Settings *swept, const char *input) {
    Settings values = {0};
    if (subject->command != NULL) {
        values = subject->command->values;
        for (guint i = 0; swept != NULL && i < swept->count; i++) {
            settings_add(&values, swept->items[i]);
        }
    }
    if (subject->user != NULL && subject->user->file != NULL) {
        settings_add(&values, (Setting){FILE_NAME, subject->user->file});
    }
    if (input != NULL) {
        settings_add(&values, (Setting){INPUT_NAME, input});
    }
    return values;
}

bool subject_names_input(const Subject *subject) {
    const UserPart *user = subject->user;
    for (guint i = 0; user != NULL && user->has_braces && user->argv[i] != NULL; i++) {
        if (braces_have(user->argv[i], INPUT_NAME)) {
            return true;
        }
    }
    return false;
}

bool subject_word_is_script(const Subject *subject, guint index) {
    char *const *argv = subject->user->argv;
    if (subject->command != NULL && subject->command->shell != NULL) {
        return argv[index + 1] == NULL;
    }
    return index >= 2 && strcmp(argv[index - 1], "-c") == 0 &&
           pattern_found("(^|/)(ba|da|z)?sh$", argv[index - 2]);
}

static GStrv fill_in(const Subject *subject, const Settings *values) {
    char *const *argv = subject->user->argv;
    GStrv words = g_new0(char *, g_strv_length((GStrv)argv) + 1);
    for (guint i = 0; argv[i] != NULL; i++) {
        words[i] = subject_word_is_script(subject, i) ? braces_fill_script(argv[i], values)
                                                      : braces_fill_word(argv[i], values);
    }
    return words;
}

GStrv subject_command(const Subject *subject, uint32_t layout, const Settings *values) {
    if (subject->kind == SUBJECT_EMPTY) {
        g_autofree char *empty = paths_helper("floor");
        return g_strdupv((char *[]){empty, NULL});
    }
    char *const *programs = subject_programs(subject);
    char *program = programs != NULL ? programs[layout % subject_layouts(subject)] : NULL;
    if (subject->user != NULL && program != NULL) {
        return g_strdupv((char *[]){program, NULL});
    }
    if (subject->user != NULL) {
        return subject->user->has_braces ? fill_in(subject, values)
                                         : g_strdupv(subject->user->argv);
    }
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, program != NULL ? program : subject->build->solve,
                            subject->problem->name, "-", NULL);
    add_options(subject, argv);
    return g_strv_builder_end(argv);
}

char *subject_executable(const Subject *subject, uint32_t layout) {
    const Settings values = subject_values(subject, NULL, NULL);
    g_auto(GStrv) command = subject_command(subject, layout, &values);
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it does not see automatic cleanup
    g_autofree char *found = g_find_program_in_path(command[0]);
    return found != NULL ? g_canonicalize_filename(found, NULL) : NULL;
}

ChildLimits subject_limits(const Subject *subject) {
    return subject->language != NULL && !subject_runs_as_typed(subject)
               ? subject_limits_of(subject, language_seconds(subject->language, &subject->limits))
               : (ChildLimits){0};
}

ChildLimits subject_limits_by_wall(const Subject *subject, double seconds) {
    ChildLimits limits = subject_limits(subject);
    limits.seconds = seconds;
    limits.cpu_seconds = 0;
    return limits;
}

ChildLimits subject_limits_of(const Subject *subject, double cpu_seconds) {
    const uint64_t memory =
        (uint64_t)language_megabytes(subject->language, &subject->limits) * MEGABYTE;
    return (ChildLimits){.seconds = 10 + 5 * cpu_seconds,
                         .cpu_seconds = cpu_seconds,
                         .memory_bytes = memory,
                         .output_bytes = subject->limits.output_bytes,
                         .stack_bytes = language_stack_bytes(subject->language, &subject->limits)};
}
