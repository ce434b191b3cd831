#include "bench/compile/native.h"

#include <stdlib.h>

#include "bench/compile/cache.h"
#include "bench/compile/precompiled.h"
#include "bench/compile/toolchain.h"
#include "bench/support/cpu.h"
#include "bench/support/files.h"
#include "bench/support/paths.h"
#include "bench/support/scratch.h"

typedef struct {
    const NativeSource *source;
    GStrv recipe; /* the compiler's path and its flags */
    uint32_t layouts;
    bool is_static;
    NativeBuild *build;
} Job;

/* A folder of headers in the repository stands for that folder as it was at the commit. */
static char *at_commit(const Checkout *checkout, const char *folder) {
    char *real = checkout != NULL ? realpath(folder, NULL) : NULL;
    const size_t top = real != NULL ? strlen(checkout->repository) : 0;
    const bool inside = real != NULL && g_str_has_prefix(real, checkout->repository) &&
                        (real[top] == '/' || real[top] == '\0');
    char *path = inside ? g_strconcat(checkout->copy, real + top, NULL) : g_strdup(folder);
    free(real);
    return path;
}

static bool parse_recipe(Job *job, GError **error) {
    const NativeSource *source = job->source;
    g_autofree char *text = source->recipe != NULL
                                ? g_strdup(source->recipe)
                                : g_strjoin(" ", source->language->recipe, source->flags, NULL);
    if (!g_shell_parse_argv(text, NULL, &job->recipe, NULL)) {
        return failure(error, EXIT_USAGE,
                       "--build needs a compiler and its flags, as in 'clang -O3', not '%s'", text);
    }
    g_autofree char *name = job->recipe[0];
    job->recipe[0] = paths_tool(name, name, error);
    if (job->recipe[0] == NULL) {
        job->recipe[0] = g_steal_pointer(&name);
        return false;
    }
    job->build->flags = g_strjoinv(" ", job->recipe + 1);
    for (char **flag = job->recipe + 1; *flag != NULL; flag++) {
        const bool joined = g_str_has_prefix(*flag, "-I") && (*flag)[2] != '\0';
        if (joined ||
            g_strv_contains((const char *const[]){"-I", "-iquote", "-isystem", "-include", NULL},
                            flag[-1])) {
            g_autofree char *given = *flag;
            g_autofree char *folder = at_commit(source->checkout, given + (joined ? 2 : 0));
            *flag = g_strconcat(joined ? "-I" : "", folder, NULL);
        }
    }
    return true;
}

/* These overrule the recipe. An optimizer would remove bad accesses, and blur the lines. Without
 * -no-pie, AddressSanitizer before GCC 13.3 now and then hangs where addresses are very random. */
static void add_purpose_flags(const Job *job, GStrvBuilder *argv) {
    const Purpose purpose = job->source->purpose;
    if ((purpose == PURPOSE_SANITIZE || purpose == PURPOSE_SAMPLE) &&
        strcmp(job->source->language->dialect, "c") == 0) {
        g_strv_builder_add(argv,
                           "-fgnu89-inline"); /* a plain `inline` links only if it is inlined */
    }
    if (purpose == PURPOSE_SANITIZE) {
        g_strv_builder_add_many(argv, "-O0", "-fsanitize=address,undefined",
                                "-fno-sanitize=vptr,alignment", "-fsanitize-recover=address",
                                "-D_GLIBCXX_ASSERTIONS", job->source->is_solver ? NULL : "-no-pie",
                                NULL);
    } else if (purpose == PURPOSE_SAMPLE) {
        g_strv_builder_add_many(argv, "-O1", "-fPIC", job->source->is_solver ? NULL : "-pie", NULL);
    }
}

/* The recipe comes after gridlab's own flags, so that it can overrule them. */
static GStrvBuilder *start_command(const Job *job) {
    const NativeSource *source = job->source;
    GStrvBuilder *argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, job->recipe[0], "-w", "-gdwarf-4", "-g1", NULL);
    if (job->layouts > 1) {
        g_strv_builder_add(argv, "-falign-functions=16");
    }
    if (source->is_solver) {
        g_autofree char *headers = paths_data("include");
        g_strv_builder_add_many(argv, "-fPIC", "-fvisibility=hidden", "-I", headers, NULL);
    } else {
        g_strv_builder_add_many(argv, "-DONLINE_JUDGE", "-DBOJ", NULL);
    }
    if (source->headers != NULL) {
        g_strv_builder_add_many(argv, "-iquote", source->headers, NULL);
    }
    if (source->lenient) {
        g_autofree char *headers = paths_data("lenient");
        g_strv_builder_add_many(argv, "-idirafter", headers, "-include", "lenient.h", NULL);
    }
    g_strv_builder_addv(argv, (const char **)job->recipe + 1);
    add_purpose_flags(job, argv);
    return argv;
}

/* Takes the builder. */
static bool run_compiler(const Job *job, GStrvBuilder *builder, GError **error) {
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_strv_builder_unref(builder);
    return job->build->messages != NULL ||
           toolchain_compile((const char *const *)argv, "--version", &job->build->messages, error);
}

static bool translate(const Job *job, const char *mode, const char *output, GError **error) {
    const Purpose purpose = job->source->purpose;
    GStrvBuilder *argv = start_command(job);
    g_auto(GStrv) command = g_strv_builder_end(argv);
    const char *headers =
        job->source->flags == NULL && (purpose == PURPOSE_CHECK || purpose == PURPOSE_SANITIZE)
            ? precompiled_folder(job->source->source, command)
            : NULL;
    g_strv_builder_addv(argv, (const char **)command);
    if (headers != NULL) {
        g_strv_builder_add_many(argv, "-I", headers, NULL);
    }
    g_strv_builder_add_many(argv, mode, "-o", output, "-x", job->source->language->dialect,
                            job->source->source, NULL);
    return run_compiler(job, argv, error);
}

static char *layout_path(const char *folder, uint32_t layout) {
    return g_strdup_printf("%s/layout-%u", folder, layout);
}

/* The padding goes in the section that the linker puts first. Besides its 16 bytes, each layout
 * moves on by a quarter of a page. */
static bool link_layout(const Job *job, const char *object, const char *folder, uint32_t layout,
                        GError **error) {
    const NativeSource *source = job->source;
    g_autofree char *padding = g_strconcat(object, ".padding.s", NULL);
    g_autofree char *output = layout_path(folder, layout);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    ".section .text.unlikely,\"ax\"\n.skip %u\n.section .note.GNU-stack,\"\"\n",
                    16 + layout * (1024 + 16));
    GStrvBuilder *argv = g_strv_builder_new();
    g_strv_builder_add_many(argv, job->recipe[0], "-o", output, NULL);
    if (job->layouts > 1) {
        g_strv_builder_add(argv, padding);
    }
    g_strv_builder_add(argv, object);
    g_strv_builder_addv(argv, (const char **)job->recipe + 1);
    add_purpose_flags(job, argv);
    if (source->purpose == PURPOSE_SAMPLE) {
        g_autofree char *sampler = paths_data("runners/sampler.c");
        g_strv_builder_add_many(argv, "-w", "-x", "c", sampler, "-x", "none", NULL);
    }
    if (source->is_solver) {
        g_strv_builder_add_many(argv, "-shared", "-fPIC", NULL);
    } else if (job->is_static) {
        g_strv_builder_add(argv, "-static");
    }
    g_strv_builder_add_many(
        argv, "-lm", strcmp(source->language->dialect, "c++") == 0 ? "-lstdc++" : NULL, NULL);
    remove(padding);
    if (!file_write(padding, text, false, error)) {
        g_strv_builder_unref(argv);
        return false;
    }
    return run_compiler(job, argv, error);
}

/* Some systems have no static C library. */
static bool lacks_library(const char *messages) {
    return messages != NULL && strstr(messages, "cannot find -l") != NULL;
}

static bool compile_and_link(const char *folder, void *context, bool *keep, GError **error) {
    Job *job = context;
    g_autofree char *object = scratch_new_path();
    bool going = translate(job, "-c", object, error);
    for (uint32_t layout = 0; going && layout < job->layouts; layout++) {
        going = link_layout(job, object, folder, layout, error);
        if (going && job->is_static && lacks_library(job->build->messages)) {
            g_clear_pointer(&job->build->messages, g_free);
            job->is_static = false;
            going = link_layout(job, object, folder, layout, error);
        }
    }
    *keep = job->build->messages == NULL;
    return going;
}

static bool name_compiler(const Job *job, GError **error) {
    job->build->compiler =
        toolchain_ask((const char *const[]){job->recipe[0], "--version", NULL}, error);
    return job->build->compiler != NULL;
}

/* The preprocessed text covers every header, and a flag may name a file to link. The processor
 * counts because of -march=native. */
static bool take_fingerprint(const Job *job, GError **error) {
    g_autofree char *text = scratch_new_path();
    g_autofree char *cpu = cpu_describe();
    g_autofree char *command = g_strjoinv("\n", job->recipe);
    g_autofree char *how = g_strdup_printf("%s\n%s\n%s\n%s\n%d %d %d\n", GRIDLAB_VERSION, cpu,
                                           job->build->compiler, command, job->source->is_solver,
                                           job->source->purpose, job->source->recipe != NULL);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)how, -1);
    bool read =
        translate(job, "-E", text, error) &&
        file_checksum(job->build->messages == NULL ? text : job->source->source, checksum, error);
    for (char **flag = job->recipe + 1; read && *flag != NULL; flag++) {
        read = !g_file_test(*flag, G_FILE_TEST_IS_REGULAR) || file_checksum(*flag, checksum, error);
    }
    job->build->fingerprint = g_strdup(g_checksum_get_string(checksum));
    return read;
}

static char *make_folder(Job *job, GError **error) {
    const Purpose purpose = job->source->purpose;
    if (purpose == PURPOSE_SANITIZE && job->source->is_solver) {
        job->build->runtime = toolchain_ask(
            (const char *const[]){job->recipe[0], "-print-file-name=libasan.so", NULL}, NULL);
    }
    if (purpose == PURPOSE_TIME || purpose == PURPOSE_COUNT) {
        return name_compiler(job, error) && take_fingerprint(job, error) &&
                       job->build->messages == NULL
                   ? cache_obtain(job->build->fingerprint, compile_and_link, job, error)
                   : NULL;
    }
    g_autofree char *folder = scratch_new_folder(error);
    bool built = false;
    return folder != NULL && compile_and_link(folder, job, &built, error) && built
               ? g_steal_pointer(&folder)
               : NULL;
}

bool native_build(const NativeSource *source, NativeBuild *build, GError **error) {
    /* The judge links statically. Counting, sanitizing and sampling need a loader. */
    const bool is_static = source->recipe == NULL &&
                           (source->purpose == PURPOSE_CHECK || source->purpose == PURPOSE_TIME);
    Job job = {source, NULL, source->purpose == PURPOSE_TIME ? NATIVE_LAYOUTS : 1, is_static,
               build};
    GError *cause = NULL;
    g_autofree char *folder =
        scratch_open(&cause) && parse_recipe(&job, &cause) ? make_folder(&job, &cause) : NULL;
    g_strfreev(job.recipe);
    if (cause != NULL) {
        g_propagate_error(error, cause);
        return false;
    }
    build->files = folder != NULL ? g_new0(char *, job.layouts + 1) : NULL;
    for (uint32_t layout = 0; folder != NULL && layout < job.layouts; layout++) {
        build->files[layout] = layout_path(folder, layout);
    }
    return true;
}

void native_build_clear(NativeBuild *build) {
    g_strfreev(build->files);
    g_free(build->messages);
    g_free(build->compiler);
    g_free(build->flags);
    g_free(build->fingerprint);
    g_free(build->runtime);
    *build = (NativeBuild){0};
}
