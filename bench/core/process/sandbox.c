#include "bench/core/process/sandbox.h"

#include <stdint.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/base/words.h"
#include "bench/core/libexec/linux.h"
#include "bench/core/libexec/orders.h"

enum { FOLDER_BYTES = 256 << 20, COMPILER_FOLDER_BYTES = 2000 << 20, MOST_THREADS = 512 };

static const char *const system_trees[] = {
    "/usr",  "/bin", "/sbin",      "/lib",  "/lib64",      "/lib32",       "/etc", "/opt",
    "/proc", "/sys", "/nix/store", "/snap", "/dev/random", "/dev/urandom", NULL};
static const char *const writable_devices[] = {"/dev/null", "/dev/zero", "/dev/full", NULL};

/* The variables by which toolchains find their parts. They are passed on, and what they name may be
 * read. `usual` is the folder below the user's home that a toolchain takes if its variable is not
 * set. A confined program has another HOME, so it is told that folder. */
static const struct {
    const char *name, *usual, *readable_part;
} toolchain_variables[] = {
    {"RUSTUP_HOME", ".rustup", NULL},
    {"PYTHONUSERBASE", ".local", "lib"},
    {"PYENV_ROOT", NULL, NULL},
    {"JAVA_HOME", NULL, NULL},
    {"GOROOT", NULL, NULL},
    {"CONDA_PREFIX", NULL, NULL},
    {"LD_LIBRARY_PATH", NULL, NULL},
    {"LIBRARY_PATH", NULL, NULL},
    {"CPATH", NULL, NULL},
    {"C_INCLUDE_PATH", NULL, NULL},
    {"CPLUS_INCLUDE_PATH", NULL, NULL},
};
static const char *const settings_passed_on[] = {"RUSTUP_TOOLCHAIN", "PYENV_VERSION",
                                                 "OMP_NUM_THREADS", NULL};

/* The names beside a toolchain's `bin` that are parts of it. Whatever else lies there may be the
 * user's own work, as ~/go/src and the modules in ~/go/pkg are. */
#define LIBRARY_FOLDERS "lib|lib32|lib64|libexec"
static const char toolchain_parts[] =
    "^(" LIBRARY_FOLDERS "|bin|sbin|include|share"
    "|\\w+-(\\w+-)?linux-\\w+"                        /* a compiler's target, with its sysroot */
    "|pyvenv\\.cfg|lib-python|lib_pypy|site-packages" /* Python and PyPy */
    "|conf|jmods|release|jre|build\\.txt"             /* Java and Kotlin */
    "|shims|versions?|installs|plugins|\\w+env\\.d"   /* pyenv, rbenv and asdf */
    "|Cellar|opt"                                     /* Homebrew */
    ")$";

static bool turned_off;
static GPtrArray *submissions; /* real paths; or NULL */
static GSList *hidden;         /* real paths of the folders given to sandbox_hide */

Access *access_new(void) {
    Access *access = g_new(Access, 1);
    access->orders = g_ptr_array_new_with_free_func(g_free);
    return access;
}

Access *access_copy(const Access *access) {
    if (access == NULL) {
        return NULL;
    }
    Access *copy = access_new();
    for (guint i = 0; i < access->orders->len; i++) {
        g_ptr_array_add(copy->orders, g_strdup(g_ptr_array_index(access->orders, i)));
    }
    return copy;
}

void access_free(Access *access) {
    g_ptr_array_unref(access->orders);
    g_free(access);
}

static void add_order(Access *access, const char *name, const char *value) {
    if (access != NULL) {
        g_ptr_array_add(access->orders, g_strjoin("=", name, value, NULL));
    }
}

static void add_number(Access *access, const char *name, uint32_t number) {
    g_autofree char *value = g_strdup_printf("%u", number);
    add_order(access, name, value);
}

static void add_rule(Access *access, const char *name, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    add_order(access, name, absolute);
}

void access_read(Access *access, const char *path) {
    add_rule(access, "read", path);
}

void access_write(Access *access, const char *path) {
    add_rule(access, "write", path);
}

void access_list(Access *access, const char *folder) {
    add_rule(access, "list", folder);
}

void access_keep_folder(Access *access, const char *folder) {
    add_rule(access, "kept_folder", folder);
}

void access_program_files(Access *access, const char *folder) {
    access_read(access, folder);
    add_rule(access, "program_files", folder);
}

void access_for_compiler(Access *access, bool stays_here) {
    add_number(access, "sets_modes", MODES_ANYWHERE);
    add_number(access, "folder_bytes", COMPILER_FOLDER_BYTES);
    add_order(access, "stays_here", stays_here ? "1" : "0");
}

void access_for_build_script(Access *access, const char *folder) {
    add_number(access, "sets_modes", MODES_IN_FOLDER);
    access_keep_folder(access, folder);
}

/* What no shared tree may open up: the user's files, gridlab's own, and the class's. */
static GPtrArray *list_private_folders(void) {
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *scratch = scratch_path("");
    g_autofree char *cache = paths_cache();
    for (const char *const *path = WORDS(g_get_home_dir(), scratch, cache); *path != NULL; path++) {
        char *real = file_real_path(*path);
        if (real != NULL) {
            g_ptr_array_add(folders, real);
        }
    }
    for (guint i = 0; submissions != NULL && i < submissions->len; i++) {
        g_ptr_array_add(folders, g_path_get_dirname(g_ptr_array_index(submissions, i)));
    }
    for (const GSList *folder = hidden; folder != NULL; folder = folder->next) {
        g_ptr_array_add(folders, g_strdup(folder->data));
    }
    return folders;
}

/* A Landlock rule cannot leave a part of a tree out, so a tree with a private folder in it is
 * allowed piece by piece. */
static void read_tree(Access *access, const char *top) {
    char *real_top = file_real_path(top);
    if (real_top == NULL) {
        return;
    }
    g_autoptr(GPtrArray) private = list_private_folders();
    g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(pending, real_top);
    for (guint next = 0; next < pending->len; next++) {
        const char *path = g_ptr_array_index(pending, next);
        bool is_private = false;
        bool has_private = false;
        for (guint i = 0; i < private->len; i++) {
            is_private |= strcmp(path, g_ptr_array_index(private, i)) == 0;
            has_private |= file_is_within(g_ptr_array_index(private, i), path);
        }
        if (has_private && !is_private) {
            g_ptr_array_extend_and_steal(pending, file_list(path, ""));
        } else if (!is_private && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            access_read(access, path);
        }
    }
}

bool sandbox_is_shared(const char *path) {
    for (const char *const *tree = system_trees; *tree != NULL; tree++) {
        if (file_is_within(path, *tree) && !file_is_within(g_get_home_dir(), *tree)) {
            return true;
        }
    }
    return false;
}

static bool has_folder(const char *parent, const char *name) {
    g_autofree char *path = g_build_filename(parent, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* A link is not followed, since it could lead anywhere. */
static void read_parts(Access *access, const char *prefix, const char *pattern) {
    g_autoptr(GPtrArray) paths = file_list(prefix, "");
    for (guint i = 0; i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (pattern_found(pattern, strrchr(path, '/') + 1) &&
            !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            read_tree(access, path);
        }
    }
}

/* A toolchain's programs lie in a folder beside its libraries. The home folder and ~/.local have
 * such folders too, and there even `share` is private. Go's own tree, which is known by its
 * compiler in pkg/tool, is needed whole. */
static void read_toolchain(Access *access, const char *programs) {
    if (sandbox_is_shared(programs)) {
        return;
    }
    read_tree(access, programs);
    if (!pattern_found("/(bin|shims|condabin)$", programs)) {
        return;
    }
    g_autofree char *prefix = g_path_get_dirname(programs);
    g_autofree char *local = g_build_filename(g_get_home_dir(), ".local", NULL);
    if (file_is_within(g_get_home_dir(), prefix) || strcmp(prefix, local) == 0) {
        read_parts(access, prefix, "^(" LIBRARY_FOLDERS ")$");
    } else if (has_folder(prefix, "pkg/tool") && has_folder(prefix, "src/runtime")) {
        read_tree(access, prefix);
    } else if (has_folder(prefix, "lib") || has_folder(prefix, "libexec")) {
        read_parts(access, prefix, toolchain_parts);
    }
}

void access_tool(Access *access, const char *path) {
    g_autofree char *given = g_canonicalize_filename(path, NULL);
    g_autofree char *real = file_real_path(path);
    for (const char *const *place = WORDS(given, real); *place != NULL; place++) {
        g_autofree char *folder = g_path_get_dirname(*place);
        if (g_str_has_suffix(folder, "/bin")) {
            read_toolchain(access, folder);
        }
    }
    access_read(access, path);
}

void access_set_variable(Access *access, const char *name, const char *value) {
    g_autofree char *setting = g_strjoin("=", name, value, NULL);
    add_order(access, "set", setting);
}

/* The program starts elsewhere, so a relative path is made absolute. Returns the paths. */
static GStrv set_paths(Access *access, const char *name, const char *value) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) given = g_strsplit(value, ":", -1);
    for (char **path = given; *path != NULL; path++) {
        g_autofree char *absolute = g_canonicalize_filename(*path, NULL);
        if (**path != '\0') {
            g_strv_builder_add(builder, absolute);
        }
    }
    GStrv paths = g_strv_builder_end(builder);
    g_autofree char *joined = g_strjoinv(":", paths);
    access_set_variable(access, name, joined);
    return paths;
}

static void add_toolchains(Access *access) {
    const char *search = g_getenv("PATH");
    g_auto(GStrv) folders = set_paths(access, "PATH", search != NULL ? search : "/usr/bin:/bin");
    for (char **folder = folders; *folder != NULL; folder++) {
        read_toolchain(access, *folder);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(toolchain_variables); i++) {
        const char *value = g_getenv(toolchain_variables[i].name);
        g_autofree char *usual =
            g_build_filename(g_get_home_dir(), toolchain_variables[i].usual, NULL);
        if (value == NULL && toolchain_variables[i].usual == NULL) {
            continue;
        }
        g_auto(GStrv) paths =
            set_paths(access, toolchain_variables[i].name, value != NULL ? value : usual);
        for (char **path = paths; *path != NULL; path++) {
            g_autofree char *part =
                g_build_filename(*path, toolchain_variables[i].readable_part, NULL);
            if (!sandbox_is_shared(part)) {
                read_tree(access, part);
            }
        }
    }
    for (const char *const *name = settings_passed_on; *name != NULL; name++) {
        if (g_getenv(*name) != NULL) {
            access_set_variable(access, *name, g_getenv(*name));
        }
    }
}

static bool kernel_can_confine(void) {
    return linux_landlock_version() > 0;
}

/* Makes the orders that every confined program gets. */
static gpointer make_common(gpointer unused G_GNUC_UNUSED) {
    Access *access = access_new();
    g_autofree char *scratch = scratch_path("");
    add_order(access, "folder", scratch);
    add_number(access, "folder_bytes", FOLDER_BYTES);
    add_number(access, "threads", MOST_THREADS);
    if (kernel_can_confine()) {
        add_order(access, "confined", "1");
    } else {
        say("this kernel has no Landlock, so your code runs with limits but in no sandbox");
    }
    access_set_variable(access, "LANG", "C.UTF-8");
    for (const char *const *tree = system_trees; *tree != NULL; tree++) {
        if (!g_file_test(*tree, G_FILE_TEST_IS_SYMLINK)) {
            read_tree(access, *tree);
        }
    }
    for (const char *const *device = writable_devices; *device != NULL; device++) {
        access_write(access, *device);
    }
    add_toolchains(access);
    return access;
}

static void add_all(const Access *access, GStrvBuilder *orders) {
    for (guint i = 0; i < access->orders->len; i++) {
        g_strv_builder_add(orders, g_ptr_array_index(access->orders, i));
    }
}

void sandbox_add_orders(const Access *access, GStrvBuilder *orders) {
    static GOnce common = G_ONCE_INIT;
    if (access != NULL && !turned_off) {
        add_all(g_once(&common, make_common, NULL), orders);
        add_all(access, orders);
        return;
    }
    for (guint i = 0; access != NULL && i < access->orders->len; i++) {
        const char *order = g_ptr_array_index(access->orders, i);
        if (g_str_has_prefix(order, "kept_folder=") || g_str_has_prefix(order, "program_files=")) {
            g_strv_builder_add(orders, order);
        }
    }
}

void sandbox_turn_off(void) {
    turned_off = true;
}

bool sandbox_is_on(void) {
    return !turned_off;
}

bool sandbox_confines(void) {
    return !turned_off && kernel_can_confine();
}

bool sandbox_require(GError **error) {
    return turned_off || kernel_can_confine() ||
           failure(
               error, EXIT_SYSTEM,
               "this kernel has no Landlock, so these programs cannot be confined. It needs "
               "Linux 5.13 or later with Landlock turned on. If you trust them, add --no-sandbox");
}

void sandbox_add_submission(const char *path) {
    if (submissions == NULL) {
        submissions = g_ptr_array_new_with_free_func(g_free);
    }
    char *real = file_real_path(path);
    if (real != NULL) {
        g_ptr_array_add(submissions, real);
    }
}

void sandbox_hide(const char *folder) {
    char *real = file_real_path(folder);
    if (real != NULL) {
        hidden = g_slist_prepend(hidden, real);
    }
}

bool sandbox_has_class(void) {
    return submissions != NULL && !turned_off;
}

/* A file is a classmate's if it is a submission, or lies in the folder of one. A folder that also
 * holds the student's own source is shared by the class, so its other files, such as headers, are
 * not a classmate's. */
bool sandbox_is_classmates(const char *path, const char *own) {
    g_autofree char *real = file_real_path(path);
    g_autofree char *real_own = file_real_path(own);
    if (submissions == NULL || real == NULL || real_own == NULL || strcmp(real, real_own) == 0) {
        return false;
    }
    for (guint i = 0; i < submissions->len; i++) {
        const char *submission = g_ptr_array_index(submissions, i);
        g_autofree char *folder = g_path_get_dirname(submission);
        if (strcmp(real, submission) == 0 ||
            (file_is_within(real, folder) && !file_is_within(real_own, folder))) {
            return true;
        }
    }
    return false;
}
