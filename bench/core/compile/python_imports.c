#include "bench/core/compile/python_imports.h"

#include "bench/core/base/files.h"
#include "bench/core/base/pattern.h"
#include "bench/core/compile/toolchain.h"

/* Links to folders are followed, so this bound ends the walk where they form a circle. */
enum { MOST_PATHS = 10000 };

char *python_standard_modules(const char *python, GError **error) {
    const char *list_modules = "import pkgutil, sys; print('', *[module.name for module in "
                               "pkgutil.iter_modules()], *sys.builtin_module_names, '')";
    return toolchain_ask(WORDS(python, "-I", "-S", "-c", list_modules), error);
}

static void add_module(GPtrArray *modules, const char *top, const char *name) {
    g_autofree char *package = g_build_filename(top, name, NULL);
    g_autoptr(GPtrArray) paths = file_list(package, "");
    g_ptr_array_add(paths, g_strconcat(package, ".py", NULL));
    for (guint next = 0; next < paths->len; next++) {
        const char *path = g_ptr_array_index(paths, next);
        if (g_str_has_suffix(path, ".py") && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            g_ptr_array_add(modules, g_strdup(path));
        } else if (paths->len < MOST_PATHS) {
            g_ptr_array_extend_and_steal(paths, file_list(path, ""));
        }
    }
}

GPtrArray *python_imports(const char *text, const char *top, const char *standard) {
    GPtrArray *modules = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lists = pattern_find_all("\\b(?:from|import)[ \\t]+([^#;\\n]+)", text);
    for (guint i = 0; i < lists->len; i++) {
        g_auto(GStrv) items = g_strsplit(g_ptr_array_index(lists, i), ",", -1);
        for (char **item = items; *item != NULL; item++) {
            char *name = g_strstrip(*item);
            name[strcspn(name, " \t./")] = '\0';
            g_autofree char *spaced = g_strconcat(" ", name, " ", NULL);
            if (*name != '\0' && strstr(standard, spaced) == NULL) {
                add_module(modules, top, name);
            }
        }
    }
    return modules;
}
