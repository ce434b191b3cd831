#include "bench/core/compile/native.h"

#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/build_key.h"
#include "bench/core/compile/cache.h"
#include "bench/core/compile/layouts.h"
#include "bench/core/compile/precompiled.h"
#include "bench/core/compile/program_files.h"
#include "bench/core/compile/replacements.h"
#include "bench/core/compile/toolchain.h"
#include "bench/core/process/cpu.h"

/* One build of a program or a library, while it is under way. */
typedef struct NativeJob {
    const NativeSource *source;
    struct NativeJob *harness; /* the job that compiles the source's harness; or NULL */
    bool is_harness;
    Recipe recipe;
    ProgramFiles files;
    bool is_usual; /* its compiler and flags are all gridlab's choice */
    bool is_static, is_prepared;
    Replacements replacements; /* of a library, from job_prepare_link */
    char *support_object;      /* data/runners/replacements.c, compiled for those; or NULL */
    char *folder;              /* the only one that the compiler may write in */
    uint32_t files_named;
    Access *access;
    Compiled *compiled;
} NativeJob;

/* ---- The compiler's and the linker's commands ---- */

static bool parse_recipe(NativeJob *job, GError **error) {
    const NativeSource *source = job->source;
    const char *chosen = native_chosen_recipe(source);
    g_autofree char *start = chosen != NULL
                                 ? g_strdup(chosen)
                                 : g_strjoin(" ", source->language->recipe, source->flags, NULL);
    g_autofree char *rest = build_lines_join(&source->lines);
    g_autofree char *text = g_strconcat(start, rest, NULL);
    job->is_usual = chosen == NULL && *rest == '\0';
    if (!recipe_parse(&job->recipe, text, source->original, source->checkout, error)) {
        return false;
    }
    job->compiled->flags = g_strdup(job->recipe.as_given);
    return true;
}

static bool find_files(NativeJob *job, GError **error) {
    const NativeSource *source = job->source;
    return program_files_find(&job->files, source->original, source->folder, source->language,
                              error) &&
           program_files_add_recipe(&job->files, &job->recipe, error);
}

static char *new_path(NativeJob *job) {
    return g_strdup_printf("%s/file-%u", job->folder, ++job->files_named);
}

/* Makes a folder inside the job's folder. Returns NULL after a failure. */
static char *job_new_folder(NativeJob *job, GError **error) {
    g_autofree char *path = new_path(job);
    if (g_mkdir(path, 0700) != 0) {
        failure_of_file(error, "create", path);
        return NULL;
    }
    return g_steal_pointer(&path);
}

/* The paths in a user's recipe are relative to the working folder. */
static bool confine(NativeJob *job, GError **error) {
    const NativeSource *source = job->source;
    job->folder = scratch_new_folder(error);
    if (job->folder == NULL) {
        return false;
    }
    job->access = toolchain_access(job->recipe.words[0], job->folder, source->recipe != NULL);
    program_files_allow(&job->files, job->access, source->program_access);
    access_read(job->access, source->source);
    if (source->checkout != NULL) {
        access_read(job->access, source->checkout->copy);
    }
    return true;
}

/* These flags come after the recipe, and so overrule it. Optimizing is turned down, because it
 * would remove bad accesses and blur the lines. Without -no-pie, AddressSanitizer before GCC 13.3
 * now and then hangs where addresses are very random. */
static void add_purpose_flags(const NativeJob *job, GStrvBuilder *argv) {
    const Purpose purpose = job->source->purpose;
    if (purpose == PURPOSE_SANITIZE && strcmp(job->source->language->dialect, "c") == 0) {
        g_strv_builder_add(argv,
                           "-fgnu89-inline"); /* a plain `inline` links only if it is inlined */
    }
    if (purpose == PURPOSE_SANITIZE) {
        g_strv_builder_add_many(argv, "-O0", "-fsanitize=address,undefined",
                                "-fno-sanitize=vptr,alignment", "-fsanitize-recover=address",
                                "-D_GLIBCXX_ASSERTIONS", job->source->is_library ? NULL : "-no-pie",
                                NULL);
    }
}

static bool is_cpp(const Language *language) {
    return strcmp(language->dialect, "c++") == 0;
}

/* A program may mix C and C++, and clang refuses the -std of the other language. The linker, for
 * which `language` is NULL, needs none. */
static void add_recipe_flags(const NativeJob *job, const Language *language, GStrvBuilder *argv) {
    for (char **word = job->recipe.words + 1; *word != NULL; word++) {
        if (!g_str_has_prefix(*word, "-std=") ||
            (language != NULL && is_cpp(language) == (strstr(*word, "++") != NULL))) {
            g_strv_builder_add(argv, *word);
        }
    }
    add_purpose_flags(job, argv);
}

/* The recipe comes after gridlab's own flags, so that it can overrule them. */
static GStrvBuilder *start_command(const NativeJob *job, const Language *language) {
    const NativeSource *source = job->source;
    GStrvBuilder *argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, job->recipe.words[0], "-w", "-gdwarf-4", "-g1", NULL);
    if (source->is_library) {
        g_autofree char *headers = paths_data("include");
        g_strv_builder_add_many(argv, "-fPIC", "-fvisibility=hidden", "-I", headers, NULL);
    } else {
        g_strv_builder_add_many(argv, "-DONLINE_JUDGE", "-DBOJ", NULL);
    }
    if (job->is_harness) {
        g_autofree char *header = paths_data("runners/harness.h");
        g_strv_builder_add_many(argv, "-D_GNU_SOURCE", "-include", header,
                                source->is_library ? NULL : "-DGRIDLAB_HARNESS_PROGRAM", NULL);
        if (source->purpose == PURPOSE_SANITIZE) {
            g_strv_builder_add(argv, "-DGRIDLAB_HARNESS_SANITIZED");
        }
    }
    if (source->lenient) {
        g_autofree char *headers = paths_data("lenient");
        g_strv_builder_add_many(argv, "-idirafter", headers, "-include", "lenient.h", NULL);
    }
    add_recipe_flags(job, language, argv);
    if (source->purpose == PURPOSE_SANITIZE) {
        g_strv_builder_add(argv, "-fsanitize-coverage=trace-pc"); /* for block_counter.c */
    }
    return argv;
}

/* The steps below fail after an error, and also once the compiler has refused a source. This tells
 * the two apart. */
static bool job_is_refused(const NativeJob *job) {
    return job->compiled->messages != NULL;
}

static bool run_compiler(const NativeJob *job, GStrvBuilder *builder, GError **error) {
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return toolchain_compile_with((const char *const *)argv, job->recipe.environment, job->access,
                                  "--version", &job->compiled->messages, error) &&
           !job_is_refused(job);
}

/* Returns the language that a source is compiled as. If the entry point is compiled as another
 * language than its extension says, as when a .c file proves to be C++, so is every source with
 * that kind of extension. */
static const Language *language_of(const NativeJob *job, const ProgramFile *file) {
    const Language *by_name = language_of_file(file->path);
    return by_name == language_of_file(job->source->original) ? job->source->language : by_name;
}

/* `index` is that of a source among the job's files. A copy still finds the headers that lie beside
 * the user's file. */
static bool translate(const NativeJob *job, const char *const *mode, guint index,
                      const char *output, GError **error) {
    const NativeSource *source = job->source;
    const ProgramFile *file = program_file(&job->files, index);
    const char *path = index == 0 ? source->source : file->source.path;
    g_autoptr(GStrvBuilder) argv = start_command(job, language_of(job, file));
    g_auto(GStrv) command = g_strv_builder_end(argv);
    g_strv_builder_addv(argv, (const char **)command);
    if (source->flags == NULL && job->is_usual &&
        (source->purpose == PURPOSE_CHECK || source->purpose == PURPOSE_SANITIZE)) {
        const char *headers = precompiled_folder(path, command);
        if (headers != NULL) {
            access_read(job->access, headers);
            g_strv_builder_add_many(argv, "-I", headers, NULL);
        }
    }
    if (strcmp(path, file->path) != 0) {
        g_autofree char *headers = g_path_get_dirname(file->path);
        g_strv_builder_add_many(argv, "-iquote", headers, NULL);
    }
    if (source->kernel_flags != NULL && g_str_has_suffix(path, "_kernel.c")) {
        g_auto(GStrv) kernel_flags = g_strsplit(source->kernel_flags, " ", -1);
        strv_builder_add_all(argv, kernel_flags);
    }
    g_strv_builder_addv(argv, (const char **)mode);
    g_strv_builder_add_many(argv, "-o", output, "-x", language_of(job, file)->dialect, path, NULL);
    return run_compiler(job, argv, error);
}

/* Translates each of the program's sources, and its harness. `mode` is -E, -S or -c, with any flags
 * that must overrule the recipe. Returns the files that were made, or NULL. */
static GStrv job_translate(NativeJob *job, const char *const *mode, GError **error) {
    NativeJob *harness = job->harness;
    g_autofree char *of_harness = harness != NULL ? new_path(harness) : NULL;
    if (harness != NULL) {
        access_read(job->access, harness->folder);
        if (!translate(harness, mode, 0, of_harness, error)) {
            if (job_is_refused(harness)) {
                g_autofree char *line = first_error(harness->compiled->messages);
                failure(error, EXIT_USAGE, "the harness does not compile: %s", line);
            }
            return NULL;
        }
    }
    g_autoptr(GStrvBuilder) made = g_strv_builder_new();
    for (guint i = 0; i < job->files.list->len; i++) {
        if (program_file(&job->files, i)->role != FILE_SOURCE) {
            continue;
        }
        g_autofree char *output = new_path(job);
        if (!translate(job, mode, i, output, error)) {
            return NULL;
        }
        g_strv_builder_add(made, output);
    }
    g_strv_builder_add_many(made, of_harness, NULL);
    return g_strv_builder_end(made);
}

static bool has_cpp(const NativeJob *job) {
    for (guint i = 0; i < job->files.list->len; i++) {
        const ProgramFile *file = program_file(&job->files, i);
        if (file->role == FILE_SOURCE && is_cpp(language_of(job, file))) {
            return true;
        }
    }
    return job->harness != NULL && is_cpp(job->harness->source->language);
}

/* `last_flags` overrule the recipe, and may be NULL. */
static bool run_linker(const NativeJob *job, const char *const *inputs,
                       const char *const *last_flags, const char *output, GError **error) {
    const NativeSource *source = job->source;
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, job->recipe.words[0], "-w", "-o", output, NULL);
    for (; *inputs != NULL; inputs++) {
        g_strv_builder_add(argv, *inputs);
        access_read(job->access, *inputs);
    }
    add_recipe_flags(job, NULL, argv);
    if (source->purpose == PURPOSE_SANITIZE) {
        g_autofree char *runner = paths_data("runners/block_counter.c");
        g_strv_builder_add_many(argv, "-x", "c", runner, "-x", "none", NULL);
    }
    if (source->is_library) {
        g_autofree char *exports = paths_data("runners/solver.map");
        g_strv_builder_add_many(argv, "-shared", "-fPIC", "-Xlinker", "--version-script",
                                "-Xlinker", exports, NULL);
    } else if (job->is_static) {
        g_strv_builder_add(argv, "-static");
    }
    if (job->support_object != NULL) {
        g_strv_builder_add(argv, job->support_object);
    }
    if (has_cpp(job) && job->replacements.is_called_by_cpp_library) {
        g_strv_builder_add_many(argv, "-static-libstdc++", "-Wl,-Bstatic", "-lstdc++",
                                "-Wl,-Bdynamic", NULL);
    } else if (has_cpp(job)) {
        g_strv_builder_add(argv, "-lstdc++");
    }
    g_strv_builder_add(argv, "-lm");
    if (source->is_library && job->harness != NULL) {
        g_strv_builder_add(argv, "-Wl,-z,defs"); /* a function that the variant lacks shows now */
    }
    strv_builder_add_all(argv, (char *const *)last_flags);
    return run_compiler(job, argv, error);
}

/* Compiles data/runners/replacements.c for a library that replaces functions of the system. The
 * recipe is left out, since it may be one for C++ or ask for -flto. A sanitizer's runtime brings a
 * C++ library along, which the worker must not hold against a user's operator new. */
static bool compile_support(NativeJob *job, GError **error) {
    g_autofree char *source = paths_data("runners/replacements.c");
    g_free(job->support_object);
    job->support_object = new_path(job);
    g_autoptr(GStrvBuilder) argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, job->recipe.words[0], "-w", "-O2", "-fPIC", "-c", "-o",
                            job->support_object, "-x", "c", source, NULL);
    if (job->replacements.has_malloc) {
        g_strv_builder_add(argv, "-DUSER_MALLOC");
    }
    if (job->replacements.has_operator_new && job->source->purpose != PURPOSE_SANITIZE) {
        g_strv_builder_add(argv, "-DUSER_OPERATOR_NEW");
    }
    return run_compiler(job, argv, error);
}

/* Call this before job_link, with the same inputs but no flag that has the linker make anything
 * else. For a library it makes a trial link, which shows what the library and its archives define
 * (replacements.h). Once it has succeeded, further calls do nothing. */
static bool job_prepare_link(NativeJob *job, char *const *inputs, GError **error) {
    if (!job->source->is_library || job->is_prepared) {
        return true;
    }
    g_autofree char *trial = new_path(job);
    if (!run_linker(job, (const char *const *)inputs, replacements_trial_flags, trial, error) ||
        !replacements_find(trial, has_cpp(job) ? job->recipe.words[0] : NULL, &job->replacements,
                           error)) {
        return false;
    }
    const Replacements *found = &job->replacements;
    job->is_prepared =
        !(found->has_malloc || found->is_called_by_cpp_library) || compile_support(job, error);
    return job->is_prepared;
}

/* Some systems have no static C library, and a recipe may name a library that is only shared. */
static bool link_dynamically_instead(NativeJob *job, const char *const *inputs, const char *output,
                                     GError **error) {
    g_clear_pointer(&job->compiled->messages, g_free);
    job->is_static = false;
    const bool linked = run_linker(job, inputs, NULL, output, error);
    job->is_static = !linked;
    return linked;
}

static bool job_link(NativeJob *job, const char *const *inputs, const char *output,
                     GError **error) {
    if (run_linker(job, inputs, NULL, output, error)) {
        return true;
    }
    if (!job_is_refused(job)) {
        return false;
    }
    const bool lacks_library = strstr(job->compiled->messages, "cannot find -l") != NULL;
    if (job->replacements.is_called_by_cpp_library && lacks_library) {
        g_clear_pointer(&job->compiled->messages, g_free);
        return failure(error, EXIT_SYSTEM,
                       "%s replaces a function that the C++ library calls, such as operator new. "
                       "That needs the static C++ library, which is not installed",
                       job->source->original);
    }
    return job->is_static && (lacks_library || !job->is_usual) &&
           link_dynamically_instead(job, inputs, output, error);
}

static void job_clear(NativeJob *job) {
    recipe_clear(&job->recipe);
    program_files_clear(&job->files);
    g_free(job->folder);
    g_free(job->support_object);
    g_clear_pointer(&job->access, access_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NativeJob, job_clear)

/* Completes a job that has only its `source` and its `compiled` so far. */
static bool job_start(NativeJob *job, GError **error) {
    if (!parse_recipe(job, error) || !find_files(job, error)) {
        return false;
    }
    /* The judge links statically, and so does gridlab-solve. Every program that may race them, or
     * each other, is linked in the same way. Counting, sanitizing and sampling need a loader. */
    const NativeSource *source = job->source;
    job->is_static = !source->is_library && !source->lines.is_dynamic &&
                     !recipe_chooses_linking(&job->recipe) &&
                     (source->purpose == PURPOSE_CHECK || source->purpose == PURPOSE_TIME);
    return confine(job, error);
}

/* ---- Choosing the commands, and caching what they make ---- */

/* If the layouts are flawed, a file of this name lies beside them and says why. */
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

/* Code that will be timed is built through assembly, in several layouts (layouts.h). If the
 * compiler refuses that, an ordinary build either works, with one layout, or gives the messages
 * that the user would see. */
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
    const GRegex *script = pattern_compiled("\\b(?:INPUT|GROUP)\\s*\\(\\s*([^\\s)]+)");
    g_autoptr(GMatchInfo) match = NULL;
    if (start != NULL && g_regex_match(script, start->str, 0, &match)) {
        return g_match_info_fetch(match, 1);
    }
    return g_steal_pointer(&path);
}

/* The key includes the processor, because -march=native makes the code depend on it. A source that
 * the preprocessor refuses still gets a fingerprint, from its own text. */
static bool take_key(NativeJob *job, BuildKey *key, GError **error) {
    const NativeSource *source = job->source;
    g_autofree char *cpu = cpu_describe();
    g_autofree char *settings = g_strdup_printf(
        "%s\n%s\n%s\n%d %d %d %d\n%s", GRIDLAB_VERSION, cpu, job->compiled->compiler,
        source->is_library, source->purpose, job->is_usual, source->lines.is_dynamic,
        source->kernel_flags != NULL ? source->kernel_flags : "");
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
    char *uncached; /* the build's scratch folder, if it is not fit for the cache */
} CacheMiss;

/* Builds, and copies the result into the cache. If a file was saved since the key was taken, the
 * build may be of another text than the key's. It is then used once and not cached. */
static bool fill_cache_entry(const char *entry, void *context, GError **error) {
    CacheMiss *miss = context;
    g_autofree char *folder = build(miss->job, error);
    g_auto(BuildKey) after = {0};
    if (folder == NULL || !take_key(miss->job, &after, error)) {
        return false;
    }
    if (g_strcmp0(after.key, miss->key->key) != 0 || strcmp(after.stamps, miss->key->stamps) != 0) {
        miss->uncached = g_steal_pointer(&folder);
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
    return entry != NULL ? entry : miss.uncached;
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
    harness.lines = build_lines_common(&variant->lines);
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
