#include "bench/core/subject/rebuild.h"

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/line_blame.h"
#include "bench/core/compile/toolchain.h"
#include "bench/core/subject/linkage.h"
#include "bench/core/subject/user_code.h"
#include "variants/registry.h"

static void replace_text(char **text, const char *other) {
    g_free(*text);
    *text = g_strdup(other);
}

/* ---- Built-in variants ---- */

/* The kernels take most of the time to compile, so they are left to the archive unless the variant
 * may run one. Returns their flags for its instruction set, or NULL. */
static const char *kernel_flags_of(const Subject *subject) {
    static const char *const flags[ISA_COUNT] = {[ISA_SCALAR] = "-DKERNEL_SCALAR",
                                                 [ISA_NEON] = "-DKERNEL_NEON",
                                                 [ISA_AVX2] = "-DKERNEL_AVX2" GRIDLAB_AVX2_FLAGS,
                                                 [ISA_AVX512] =
                                                     "-DKERNEL_AVX512" GRIDLAB_AVX512_FLAGS};
    const Variant *variant = variant_named(subject->problem, subject->built->variant, NULL);
    return variant == NULL || variant->vectorized ? flags[subject->built->isa] : NULL;
}

static void append_quoted(GString *words, const char *prefix, const char *path) {
    g_autofree char *quoted = g_shell_quote(path);
    g_string_append_printf(words, " %s%s", prefix, quoted);
}

/* The reference and the misreadings are never timed, so they are taken from the archive. */
static bool append_sources(GString *words, const char *folder, bool with_kernels, GError **error) {
    g_autoptr(GPtrArray) paths = file_list_all(folder, ".c", error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (!pattern_found("/(reference|misreadings)\\.c$", path) &&
            (with_kernels || !g_str_has_suffix(path, "_kernel.c"))) {
            append_quoted(words, "", path);
        }
    }
    return paths != NULL;
}

/* Returns all the words that follow the compiler's own, or NULL after a failure. */
static char *words_for_variants(const Subject *subject, Timer timer, GError **error) {
    g_autofree char *link = paths_data("source/variants");
    g_autofree char *variants = file_real_path(link);
    if (variants == NULL) {
        failure_of_file(error, "open", link);
        return NULL;
    }
    g_autofree char *root = g_path_get_dirname(variants);
    g_autofree char *headers = g_build_filename(root, "engine", "include", NULL);
    g_autofree char *folder = g_build_filename(variants, subject->problem->name, NULL);
    g_autofree char *prefix_map = g_strconcat(root, "/=", NULL);
    g_autoptr(GString) words = g_string_new(GRIDLAB_VARIANT_FLAGS);
    g_string_append_printf(words, " -DSOLVERS=%s_solvers", subject->problem->name);
    append_quoted(words, "-I", root);
    append_quoted(words, "-I", headers);
    append_quoted(words, "-fdebug-prefix-map=", prefix_map);
    if (timer == TIMER_PROCESS) {
        g_string_append(words, " -DGRIDLAB_PROGRAM " GRIDLAB_PROGRAM_FLAGS);
    }
    if (!append_sources(words, folder, kernel_flags_of(subject) != NULL, error)) {
        return NULL;
    }
    for (const char *const *name = WORDS("libgridlab_plain.a", "libgridlab_internal.a");
         *name != NULL; name++) {
        g_autofree char *archive = paths_helper(*name);
        append_quoted(words, "", archive);
    }
    return g_strconcat(words->str, " " GRIDLAB_RUNTIME_FLAGS, NULL);
}

static Subject *copy_variant(const Subject *variant) {
    Subject *copy =
        subject_variant(variant->problem, variant->built->variant,
                        (VariantDefaults){variant->build, variant->built->isa, variant->threads});
    replace_text(&copy->name, variant->name);
    return copy;
}

/* The flags that results show are the compiler's own, without those that every build needs. */
static char *flags_of_compiler(BuildLine compiler) {
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(compiler.words, NULL, &words, NULL);
    return g_strjoinv(" ", words + 1);
}

static Subject *make_variants(Rebuild rebuild, GError **error) {
    g_autofree char *entry = paths_data("runners/variants.c");
    g_autofree char *words = words_for_variants(rebuild.subject, rebuild.timer, error);
    g_autoptr(Subject) made = copy_variant(rebuild.subject);
    made->built->access = access_new();
    const NativeSource source = {
        .source = entry,
        .original = entry,
        .program_access = made->built->access,
        .language = language_named("c"),
        .lines.lines = {[LINE_COMPILER] = rebuild.compiler, [LINE_LIBS] = {words, NULL}},
        .kernel_flags = kernel_flags_of(rebuild.subject),
        .is_library = rebuild.timer == TIMER_KERNEL,
        .purpose = PURPOSE_TIME};
    g_auto(Compiled) compiled = {0};
    if (words == NULL || !native_compile(&source, &compiled, error)) {
        return NULL;
    }
    if (compiled.messages != NULL) {
        g_autofree char *cause = first_error(compiled.messages);
        if (line_blame_check(&source, error)) {
            failure(error, EXIT_USAGE, "%s: 'compiler' cannot build the variants of %s: %s",
                    rebuild.compiler.place, made->problem->name, cause);
        }
        return NULL;
    }
    g_autofree char *flags = flags_of_compiler(rebuild.compiler);
    if (source.is_library) {
        made->built->libraries = g_steal_pointer(&compiled.files);
    } else {
        made->built->programs = g_steal_pointer(&compiled.files);
    }
    replace_text(&made->fingerprint, compiled.fingerprint);
    replace_text(&made->compiler, compiled.compiler);
    replace_text(&made->flags, flags);
    return g_steal_pointer(&made);
}

static Subject *apply_to_variant(const Subject *variant, const Subject *made) {
    Subject *copy = copy_variant(variant);
    copy->built->libraries = g_strdupv(made->built->libraries);
    copy->built->programs = g_strdupv(made->built->programs);
    copy->built->access = access_copy(made->built->access);
    replace_text(&copy->fingerprint, made->fingerprint);
    replace_text(&copy->compiler, made->compiler);
    replace_text(&copy->flags, made->flags);
    return copy;
}

/* ---- A user's code ---- */

static bool takes_lines(const Subject *subject) {
    const Opening *opening = subject->source != NULL ? subject->source->opening : NULL;
    return opening != NULL && opening->recipe == NULL && opening->make == NULL;
}

static BuildLines lines_for(Rebuild rebuild) {
    BuildLines lines = rebuild.subject->source->lines;
    if (rebuild.compiler.words != NULL) {
        lines.lines[LINE_COMPILER] = rebuild.compiler;
    }
    lines.is_dynamic = rebuild.is_dynamic && !linkage_is_dynamic(rebuild.subject);
    return lines;
}

static Subject *make_user_code(Rebuild rebuild, GError **error) {
    Opening opening = *rebuild.subject->source->opening;
    opening.lines = lines_for(rebuild);
    Subject *made = subject_open(rebuild.subject->source->given, &opening, error);
    if (made != NULL) {
        replace_text(&made->name, rebuild.subject->name);
    }
    return made;
}

char *rebuild_key(Rebuild rebuild) {
    const Subject *subject = rebuild.subject;
    if (subject->kind == SUBJECT_VARIANT && rebuild.compiler.words != NULL) {
        const char *kernel_flags = kernel_flags_of(subject);
        return g_strjoin("\n", subject->problem->name, timer_names[rebuild.timer],
                         rebuild.compiler.words, kernel_flags, NULL);
    }
    if (!takes_lines(subject)) {
        return NULL;
    }
    const BuildLines *present = &subject->source->lines;
    const BuildLines wanted = lines_for(rebuild);
    const char *compiler = wanted.lines[LINE_COMPILER].words;
    if (compiler == present->lines[LINE_COMPILER].words &&
        wanted.is_dynamic == present->is_dynamic) {
        return NULL;
    }
    return g_strdup_printf("%p %p %d", (const void *)subject, (const void *)compiler,
                           wanted.is_dynamic);
}

Subject *rebuild_make(Rebuild rebuild, GError **error) {
    return rebuild.subject->built != NULL ? make_variants(rebuild, error)
                                          : make_user_code(rebuild, error);
}

Subject *rebuild_apply(const Subject *subject, const Subject *made) {
    return subject->built != NULL ? apply_to_variant(subject, made) : subject_ref(made);
}
