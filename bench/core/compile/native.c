#include "bench/core/compile/native.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/compile/build_key.h"
#include "bench/core/compile/cache.h"
#include "bench/core/compile/layouts.h"
#include "bench/core/compile/native_job.h"
#include "bench/core/compile/toolchain.h"
#include "bench/core/process/cpu.h"

/* Beside the layouts, where something is wrong with them. */
#define FLAW_FILE "layout-flaw"

static char *layout_path(const char *folder, uint32_t layout) {
    return g_strdup_printf("%s/layout-%u", folder, layout);
}

static GStrv layout_paths(const char *folder) {
    GStrv paths = g_new0(char *, LAYOUT_COUNT + 1);
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        g_autofree char *path = layout_path(folder, layout);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            break;
        }
        paths[layout] = g_steal_pointer(&path);
    }
    return paths;
}

static bool compile_once(NativeJob *job, const char *folder, GError **error) {
    g_auto(GStrv) objects = job_translate(job, WORDS("-c"), error);
    g_autofree char *output = layout_path(folder, 0);
    return objects != NULL && job_prepare_link(job, objects, error) &&
           job_link(job, (const char *const *)objects, output, error);
}

/* With -flto the machine code is made while linking. `flag` has that link leave its assembly, in
 * files that end in `suffix`. Debugging information would refer to files that are gone. */
static GStrv assemble_by_linking(NativeJob *job, const char *flag, const char *suffix,
                                 GError **error) {
    g_autofree char *folder = job_new_folder(job, error);
    if (folder == NULL) {
        return NULL;
    }
    g_auto(GStrv) objects = job_translate(job, WORDS("-c", "-g0"), error);
    g_autofree char *output = g_build_filename(folder, "linked", NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, flag);
    strv_builder_add_all(builder, objects);
    g_auto(GStrv) inputs = g_strv_builder_end(builder);
    if (objects == NULL || !job_prepare_link(job, objects, error) ||
        !job_link(job, (const char *const *)inputs, output, error)) {
        return NULL;
    }
    g_autoptr(GPtrArray) paths = file_list(folder, suffix);
    g_ptr_array_add(paths, NULL);
    return g_strdupv((char **)paths->pdata);
}

/* The files that hold the source's machine code as assembly; or NULL. */
static GStrv make_assembly(NativeJob *job, GError **error) {
    g_auto(GStrv) paths = job_translate(job, WORDS("-S"), error);
    g_autoptr(GString) text = paths != NULL ? file_read(paths[0], SIZE_MAX, error) : NULL;
    if (text == NULL) {
        return NULL;
    }
    if (strstr(text->str, "\t.section\t.gnu.lto_") != NULL) {
        return assemble_by_linking(job, "-save-temps=obj", ".s", error);
    }
    if (g_str_has_prefix(text->str, "; ModuleID")) {
        return assemble_by_linking(job, "-Wl,-plugin-opt=emit-asm", "", error);
    }
    return g_steal_pointer(&paths);
}

static bool compile_layouts(NativeJob *job, const char *folder, char **flaw, GError **error) {
    g_auto(GStrv) assemblies = make_assembly(job, error);
    if (assemblies == NULL) {
        return false;
    }
    for (uint32_t layout = 0; layout < LAYOUT_COUNT; layout++) {
        g_auto(GStrv) inputs = layout_write(assemblies, layout, error);
        g_autofree char *output = layout_path(folder, layout);
        if (inputs == NULL || !job_prepare_link(job, inputs, error) ||
            !job_link(job, (const char *const *)inputs, output, error)) {
            return false;
        }
    }
    g_auto(GStrv) linked = layout_paths(folder);
    return layouts_verify(assemblies, linked, flaw, error);
}

/* Where the way through assembly is refused, the usual way either works or gives the messages that
 * the user would see. */
static bool compile_for_timing(NativeJob *job, const char *folder, GError **error) {
    g_autofree char *flaw = NULL;
    if (!compile_layouts(job, folder, &flaw, error)) {
        if (!job_is_refused(job)) {
            return false;
        }
        g_clear_pointer(&job->compiled->messages, g_free);
        if (!compile_once(job, folder, error)) {
            return false;
        }
        flaw = g_strdup("cannot be linked from its compiler's assembly");
    }
    const char *object = recipe_first_object(&job->recipe);
    if (flaw == NULL && object != NULL) {
        g_autofree char *name = g_path_get_basename(object);
        flaw = g_strdup_printf("is linked with %s, which is compiled already", name);
    }
    if (flaw == NULL) {
        return true;
    }
    g_autofree char *path = g_build_filename(folder, FLAW_FILE, NULL);
    g_autoptr(GString) text = g_string_new(flaw);
    return file_write(path, text, false, error);
}

/* A new scratch folder with the linked files; or NULL. The compiler writes only there, so that a
 * full disk is named rightly. */
static char *build(NativeJob *job, GError **error) {
    g_autofree char *folder = job_new_folder(job, error);
    if (folder == NULL) {
        return NULL;
    }
    const bool built = job->source->purpose == PURPOSE_TIME ? compile_for_timing(job, folder, error)
                                                            : compile_once(job, folder, error);
    return built ? g_steal_pointer(&folder) : NULL;
}

/* Some systems, such as Fedora, have a linker script under the library's plain name. It names the
 * real file, as in INPUT ( /usr/lib64/libasan.so.8 ). */
static char *find_sanitizer_runtime(const char *compiler) {
    g_autofree char *path = toolchain_ask(WORDS(compiler, "-print-file-name=libasan.so"), NULL);
    g_autoptr(GString) start = path != NULL ? file_read(path, 4096, NULL) : NULL;
    g_autoptr(GRegex) script =
        g_regex_new("\\b(?:INPUT|GROUP)\\s*\\(\\s*([^\\s)]+)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (start != NULL && g_regex_match(script, start->str, 0, &match)) {
        return g_match_info_fetch(match, 1);
    }
    return g_steal_pointer(&path);
}

/* The processor counts because of -march=native. A source that the preprocessor refuses still gets
 * a fingerprint, from its own text. */
static bool take_key(NativeJob *job, BuildKey *key, GError **error) {
    const NativeSource *source = job->source;
    g_autofree char *cpu = cpu_describe();
    g_autofree char *settings =
        g_strdup_printf("%s\n%s\n%s\n%d %d %d\n", GRIDLAB_VERSION, cpu, job->compiled->compiler,
                        source->is_library, source->purpose, source->recipe != NULL);
    g_auto(GStrv) texts = job_translate(job, WORDS("-E", "-g0"), error);
    if (texts == NULL && !job_is_refused(job)) {
        return false;
    }
    char *unprocessed[] = {(char *)source->source, NULL};
    if (!build_key_take(key, &job->recipe, &job->files, settings,
                        texts != NULL ? texts : unprocessed, source->checkout, error)) {
        return false;
    }
    if (key->leak != NULL && !job_is_refused(job)) {
        job->compiled->messages = g_strdup_printf(
            "error: it includes %s, which is the work tree's and not the revision's", key->leak);
    }
    return !job_is_refused(job);
}

typedef struct {
    NativeJob *job;
    const BuildKey *key;
    char *unkept; /* the build's scratch folder, if it is not fit for the cache */
} CacheMiss;

/* If a file was saved since the key was taken, the build may be of another text than the key's. */
static bool fill_cache_entry(const char *entry, void *context, GError **error) {
    CacheMiss *miss = context;
    g_autofree char *folder = build(miss->job, error);
    g_auto(BuildKey) after = {0};
    if (folder == NULL || !take_key(miss->job, &after, error)) {
        return false;
    }
    if (g_strcmp0(after.key, miss->key->key) != 0 || strcmp(after.stamps, miss->key->stamps) != 0) {
        miss->unkept = g_steal_pointer(&folder);
        return false;
    }
    const bool copied = file_copy_tree(folder, entry, error);
    file_remove_tree(folder);
    return copied;
}

static char *build_unless_cached(NativeJob *job, GError **error) {
    Compiled *compiled = job->compiled;
    compiled->compiler = toolchain_ask(WORDS(job->recipe.words[0], "--version"), error);
    g_auto(BuildKey) key = {0};
    const bool has_key = compiled->compiler != NULL && take_key(job, &key, error);
    compiled->fingerprint = g_strdup(key.fingerprint);
    if (!has_key) {
        return NULL;
    }
    if (key.key == NULL) {
        return build(job, error);
    }
    CacheMiss miss = {.job = job, .key = &key};
    char *entry = cache_obtain(key.key, fill_cache_entry, &miss, error);
    return entry != NULL ? entry : miss.unkept;
}

/* The folder with the linked files; or NULL. */
static char *make_folder(NativeJob *job, GError **error) {
    const Purpose purpose = job->source->purpose;
    if (purpose == PURPOSE_SANITIZE && job->source->is_library) {
        job->compiled->runtime = find_sanitizer_runtime(job->recipe.words[0]);
    }
    if (purpose_is_measured(purpose)) {
        return build_unless_cached(job, error);
    }
    return build(job, error);
}

bool native_has_main(const NativeSource *source, bool *has_main, GError **error) {
    g_auto(Compiled) compiled = {0};
    g_auto(NativeJob) job = {.source = source, .compiled = &compiled};
    if (!job_start(&job, error)) {
        return false;
    }
    g_auto(GStrv) paths = job_translate(&job, WORDS("-E", "-P", "-g0"), error);
    if (paths == NULL && !job_is_refused(&job)) {
        return false;
    }
    g_autoptr(GString) text = file_read(paths != NULL ? paths[0] : source->source, SIZE_MAX, error);
    *has_main = text != NULL && pattern_found("\\bmain\\s*\\([^;{}\"]*\\{", text->str);
    return text != NULL;
}

/* The harness is built as its variant is, but with nothing that only the variant needed. */
static NativeSource harness_of(const NativeSource *variant) {
    NativeSource harness = *variant;
    harness.source = variant->harness->source;
    harness.original = variant->harness->original;
    harness.language = variant->harness->language;
    harness.folder = NULL;
    harness.flags = NULL;
    harness.lenient = false;
    return harness;
}

bool native_compile(const NativeSource *source, Compiled *compiled, GError **error) {
    g_auto(NativeJob) job = {.source = source, .compiled = compiled};
    NativeSource harness;
    g_auto(Compiled) of_harness = {0};
    g_auto(NativeJob)
        harness_job = {.source = &harness, .is_harness = true, .compiled = &of_harness};
    if (source->harness != NULL) {
        harness = harness_of(source);
        job.harness = &harness_job;
    }
    GError *cause = NULL;
    g_autofree char *folder = NULL;
    if (job_start(&job, &cause) && (job.harness == NULL || job_start(job.harness, &cause))) {
        folder = make_folder(&job, &cause);
    }
    if (cause != NULL) {
        g_propagate_error(error, cause);
        return false;
    }
    if (folder != NULL) {
        g_autofree char *flaw = g_build_filename(folder, FLAW_FILE, NULL);
        compiled->files = layout_paths(folder);
        access_read(source->program_access, folder);
        compiled->layout_flaw = file_line(flaw, 1);
        g_autofree char *first = layout_path(folder, 0);
        return toolchain_check_runnable(first, error);
    }
    return true;
}

void compiled_clear(Compiled *compiled) {
    g_strfreev(compiled->files);
    g_free(compiled->layout_flaw);
    g_free(compiled->messages);
    g_free(compiled->compiler);
    g_free(compiled->flags);
    g_free(compiled->fingerprint);
    g_free(compiled->runtime);
    *compiled = (Compiled){0};
}
