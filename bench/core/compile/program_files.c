#include "bench/core/compile/program_files.h"

#include <elf.h>
#include <glib/gstdio.h>

#include "bench/core/base/files.h"
#include "bench/core/base/paths.h"
#include "bench/core/base/pattern.h"
#include "bench/core/base/scratch.h"
#include "bench/core/compile/entry_points.h"
#include "bench/core/compile/python_imports.h"

#define HEADER_NAME "(?i)\\.(h|hh|hpp|hxx|h\\+\\+|inc|inl|ipp|tcc|def)$"
#define SOURCE_NAME "(?i)\\.(c|cc|cpp|cxx|c\\+\\+)$"
#define LIBRARY_NAME "\\.so(\\.\\d+)*$"
#define SCRIPT_NAME "(?i)\\.(py|rb|js|mjs|cjs|pl|lua|php|sh|jar)$"

/* Each file is a rule of the sandbox, and takes a few microseconds at every start. */
enum { MOST_FILES = 2000, FIRST_LINE_BYTES = 256 };

static void free_file(gpointer item) {
    ProgramFile *file = item;
    g_free(file->path);
    source_clear(&file->source);
    g_free(file);
}

void program_files_clear(ProgramFiles *files) {
    g_clear_pointer(&files->list, g_ptr_array_unref);
    g_clear_pointer(&files->folder, g_free);
}

static bool has_file(const ProgramFiles *files, FileRole role, const char *path) {
    for (guint i = 0; files->list != NULL && i < files->list->len; i++) {
        const ProgramFile *file = program_file(files, i);
        if (file->role == role && strcmp(file->path, path) == 0) {
            return true;
        }
    }
    return false;
}

/* NULL if the list has it already. */
static ProgramFile *add(ProgramFiles *files, FileRole role, const char *path) {
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    if (has_file(files, role, absolute)) {
        return NULL;
    }
    if (files->list == NULL) {
        files->list = g_ptr_array_new_with_free_func(free_file);
    }
    ProgramFile *file = g_new(ProgramFile, 1);
    *file = (ProgramFile){.role = role, .path = g_steal_pointer(&absolute)};
    g_ptr_array_add(files->list, file);
    return file;
}

/* Files that a program only might need, such as the headers beside it, are added only while the
 * list has room. */
static bool has_room(const ProgramFiles *files) {
    return files->list->len < MOST_FILES;
}

/* A recipe may name a source that an old revision lacks. That is for the compiler to say. */
static bool add_source(ProgramFiles *files, const char *path, GError **error) {
    ProgramFile *file = add(files, FILE_SOURCE, path);
    if (file == NULL) {
        return true;
    }
    if (files->list->len > 1 && !g_file_test(path, G_FILE_TEST_EXISTS)) {
        file->source.path = g_strdup(file->path);
        return true;
    }
    return source_open(file->path, &file->source, error);
}

void program_files_add_tool(ProgramFiles *files, const char *path) {
    add(files, FILE_TOOL, path);
}

/* Whether the file lies in that folder. A link counts as what it leads to. A hidden file, such as
 * one in .git, never counts. */
static bool lies_in(const char *path, const char *real_folder) {
    g_autofree char *real = file_real_path(path);
    return real != NULL && real_folder != NULL && file_is_within(real, real_folder) &&
           strstr(real + strlen(real_folder), "/.") == NULL;
}

/* A student's program has no source but those in the student's own folder. */
static bool may_have_source(const ProgramFiles *files, const char *path) {
    return !sandbox_has_class() || lies_in(path, files->folder);
}

/* NAME.out or NAME.ans, beside NAME.in. */
static bool is_saved_answer(const char *path) {
    if (!pattern_found("(?i)\\.(out|ans)$", path)) {
        return false;
    }
    g_autofree char *stem = g_strndup(path, strlen(path) - strlen("out"));
    g_autofree char *input = g_strconcat(stem, "in", NULL);
    return g_file_test(input, G_FILE_TEST_EXISTS);
}

/* A compiler's messages quote what it includes, so an #include could be used to read a private
 * file. A header may lie anywhere but with a classmate. Any other file must lie in the program's
 * folder or, outside a class, be a C or C++ source or lie in the folder of the source that includes
 * it. A link counts as what it leads to. */
static bool may_include(const ProgramFiles *files, const char *path, const char *source) {
    g_autofree char *real = file_real_path(path);
    if (real == NULL || !g_file_test(real, G_FILE_TEST_IS_REGULAR) || is_saved_answer(real)) {
        return false;
    }
    if (lies_in(real, files->folder)) {
        return true;
    }
    if (sandbox_is_classmates(real, source)) {
        return false;
    }
    if (pattern_found(HEADER_NAME, real)) {
        return true;
    }
    g_autofree char *given_folder = g_path_get_dirname(source);
    g_autofree char *folder = file_real_path(given_folder);
    return !sandbox_has_class() && (pattern_found(SOURCE_NAME, real) || lies_in(real, folder));
}

/* `text` is that of the file at `path`, which `source` includes or is. */
static void add_included_by(ProgramFiles *files, const char *path, const GString *text,
                            const char *source) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GPtrArray) names = pattern_find_all("#\\s*include\\s*\"([^\"\\n]+)\"", text->str);
    for (guint i = 0; i < names->len && has_room(files); i++) {
        const char *name = g_ptr_array_index(names, i);
        g_autofree char *joined =
            g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(folder, name, NULL);
        if (may_include(files, joined, source)) {
            add(files, FILE_INCLUDED, joined);
        }
    }
}

/* Adds the headers beside a file, since a macro may name one of them, and whatever the file and
 * those headers include by a path. */
static void add_includes(ProgramFiles *files, const char *source, const GString *text) {
    const guint first = files->list->len;
    g_autofree char *folder = g_path_get_dirname(source);
    g_autoptr(GPtrArray) beside = file_list(folder, "");
    add_included_by(files, source, text, source);
    for (guint i = 0; i < beside->len && has_room(files); i++) {
        const char *path = g_ptr_array_index(beside, i);
        if (pattern_found(HEADER_NAME, path) && may_include(files, path, source)) {
            add(files, FILE_INCLUDED, path);
        }
    }
    for (guint next = first; next < files->list->len; next++) {
        const char *path = program_file(files, next)->path;
        g_autoptr(GString) header = file_read(path, LARGEST_SOURCE, NULL);
        if (header != NULL) {
            add_included_by(files, path, header, source);
        }
    }
}

/* Adds the includes of each source from the index `first` on. */
static void add_includes_of_sources(ProgramFiles *files, guint first) {
    for (guint i = first; i < files->list->len; i++) {
        const ProgramFile *file = program_file(files, i);
        if (file->source.text != NULL) {
            add_includes(files, file->path, file->source.text);
        }
    }
}

/* C and C++ go together, but a second main, as of a test, cannot be linked in. Any Java class may
 * have one. Python's modules are found from its imports. */
static bool goes_with(const Language *language, const char *path) {
    const Language *other = language_of_file(path);
    if (language->recipe != NULL) {
        return other->recipe != NULL && !source_is_entry_point(path);
    }
    return other == language && language == language_named("java");
}

static bool add_folder(ProgramFiles *files, const char *folder, const Language *language,
                       GError **error) {
    g_autoptr(GPtrArray) paths = sources_in_folder(folder, error);
    for (guint i = 0; paths != NULL && i < paths->len; i++) {
        const char *path = g_ptr_array_index(paths, i);
        if (may_have_source(files, path) && goes_with(language, path) &&
            !add_source(files, path, error)) {
            return false;
        }
    }
    return paths != NULL;
}

bool program_files_find(ProgramFiles *files, const char *entry, const char *folder,
                        const Language *language, GError **error) {
    files->folder = folder != NULL ? file_real_path(folder) : NULL;
    if (!add_source(files, entry, error) ||
        (folder != NULL && !add_folder(files, folder, language, error))) {
        return false;
    }
    if (language->recipe == NULL) {
        return true;
    }
    add_includes_of_sources(files, 0);
    /* A source that another includes is not compiled by itself as well. */
    for (guint i = files->list->len; i-- > 1;) {
        const ProgramFile *file = program_file(files, i);
        if (file->role == FILE_SOURCE && has_file(files, FILE_INCLUDED, file->path)) {
            g_ptr_array_remove_index(files->list, i);
        }
    }
    return true;
}

/* As in -Idir, -isystem dir, --sysroot=dir or -Wl,-rpath,dir. */
static void add_flag(ProgramFiles *files, const char *flag, FileRole role) {
    const GRegex *option =
        pattern_compiled("^(?:-[ILBT]|-i(?:system|quote|dirafter|nclude|macros))");
    g_autofree char *rest = g_regex_replace_literal(option, flag, -1, 0, "", 0, NULL);
    g_auto(GStrv) parts =
        *rest == '-' ? g_strsplit_set(rest, ",=:", -1) : g_strsplit(rest, "\n", 1);
    for (char **part = parts; *part != NULL && !g_str_has_prefix(flag, "-D"); part++) {
        const ProgramFile *file =
            g_file_test(*part, G_FILE_TEST_EXISTS) ? add(files, role, *part) : NULL;
        const bool is_code = file != NULL && pattern_found(SOURCE_NAME "|" HEADER_NAME, *part);
        g_autoptr(GString) text = is_code ? file_read(file->path, LARGEST_SOURCE, NULL) : NULL;
        if (text != NULL) {
            add_includes(files, file->path, text);
        }
    }
}

bool program_files_add_recipe(ProgramFiles *files, const Recipe *recipe, GError **error) {
    const guint first = files->list->len;
    for (char **source = recipe->sources; *source != NULL; source++) {
        if (!add_source(files, *source, error)) {
            return false;
        }
    }
    add_includes_of_sources(files, first);
    program_files_add_tool(files, recipe->words[0]);
    for (char **word = recipe->words + 1; *word != NULL; word++) {
        const bool is_for_headers =
            pattern_found("^-[iI]", *word) || pattern_found("^-(I|i[a-z]+)$", word[-1]);
        add_flag(files, *word, is_for_headers ? FILE_INCLUDED : FILE_LINKED);
    }
    g_autoptr(GPtrArray) libraries = recipe_find_libraries(recipe);
    for (guint i = 0; i < libraries->len; i++) {
        add(files, FILE_LINKED, g_ptr_array_index(libraries, i));
    }
    return true;
}

bool program_files_add_modules(ProgramFiles *files, const char *standard, GError **error) {
    g_autofree char *top = g_path_get_dirname(program_file(files, 0)->path);
    for (guint next = 0; next < files->list->len; next++) {
        const GString *text = program_file(files, next)->source.text;
        g_autoptr(GPtrArray) modules = python_imports(text != NULL ? text->str : "", top, standard);
        for (guint i = 0; i < modules->len; i++) {
            const char *path = g_ptr_array_index(modules, i);
            if (may_have_source(files, path) && !add_source(files, path, error)) {
                return false;
            }
        }
    }
    return true;
}

/* Adds the files in the folder whose names match the pattern, and the folders with such a file in
 * them, as a Python package is. */
static void add_beside(ProgramFiles *files, const char *folder, const char *pattern) {
    g_autoptr(GPtrArray) beside = file_list(folder, "");
    for (guint i = 0; i < beside->len && has_room(files); i++) {
        const char *other = g_ptr_array_index(beside, i);
        g_autofree char *package = g_build_filename(other, "__init__.py", NULL);
        const bool is_package =
            pattern_found(pattern, package) && g_file_test(package, G_FILE_TEST_EXISTS);
        if (is_package ||
            (pattern_found(pattern, other) && g_file_test(other, G_FILE_TEST_IS_REGULAR))) {
            add(files, FILE_LOADED, other);
        }
    }
}

/* As in "#!/bin/sh" or "#!/usr/bin/env ruby". */
static void add_interpreter(ProgramFiles *files, const char *start) {
    g_autoptr(GPtrArray) names =
        pattern_find_all("\\A#!\\s*(?|\\S*/env +(\\w\\S*)|(/\\S+))", start);
    g_autofree char *path = names->len > 0 ? g_find_program_in_path(names->pdata[0]) : NULL;
    if (path != NULL) {
        program_files_add_tool(files, path);
    }
}

void program_files_add_named(ProgramFiles *files, const char *path) {
    add(files, FILE_LOADED, path);
    g_autoptr(GString) start =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? file_read(path, FIRST_LINE_BYTES, NULL) : NULL;
    if (start == NULL || sandbox_has_class()) {
        return;
    }
    add_interpreter(files, start->str);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_str_has_prefix(start->str, ELFMAG) && !sandbox_is_shared(path)) {
        add_beside(files, folder, LIBRARY_NAME);
    } else if (pattern_found(SCRIPT_NAME, path)) {
        g_autofree char *pattern = g_strconcat("(?i)\\", strrchr(path, '.'), "$", NULL);
        add_beside(files, folder, pattern);
        add(files, FILE_SEARCHED, folder);
    }
}

void program_files_allow(const ProgramFiles *files, Access *for_compiler, Access *for_program) {
    for (guint i = 0; i < files->list->len; i++) {
        const ProgramFile *file = program_file(files, i);
        switch (file->role) {
        case FILE_SOURCE:
            access_read(for_compiler, file->source.path);
            break;
        case FILE_INCLUDED:
            access_read(for_compiler, file->path);
            break;
        case FILE_LINKED:
            access_read(for_compiler, file->path);
            access_read(for_program, file->path);
            break;
        case FILE_LOADED:
            access_tool(for_program, file->path);
            break;
        case FILE_SEARCHED:
            access_list(for_program, file->path);
            break;
        case FILE_TOOL: /* a compiled program may need its toolchain's libraries */
            access_tool(for_compiler, file->path);
            access_tool(for_program, file->path);
            break;
        }
    }
}

const char *program_file_name(const ProgramFiles *files, const ProgramFile *file) {
    const char *entry = program_file(files, 0)->path;
    const size_t length = (size_t)(strrchr(entry, '/') + 1 - entry);
    return strncmp(file->path, entry, length) == 0 ? file->path + length
                                                   : strrchr(file->path, '/') + 1;
}

static void hash_text(GChecksum *checksum, const char *text) {
    g_checksum_update(checksum, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* A file that cannot be read counts as empty, since the program cannot read it either. */
static void hash_file(GChecksum *checksum, const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        file_checksum(path, checksum, NULL);
    }
}

/* A folder that a command names, as in `java -cp .`, may also hold the results, the cache and much
 * else. So only the code in it counts. */
static void hash_code_in(GChecksum *checksum, const char *folder) {
    g_autofree char *cache = paths_cache();
    g_autofree char *scratch = scratch_path("");
    g_autoptr(GPtrArray) paths = file_list(folder, "");
    for (guint next = 0; next < paths->len; next++) {
        const char *path = g_ptr_array_index(paths, next);
        const char *name = path + strlen(folder);
        if (strstr(name, "/.") != NULL || strcmp(path, cache) == 0 || strcmp(path, scratch) == 0) {
            continue;
        }
        if (pattern_found("\\.class$|" LIBRARY_NAME "|" SCRIPT_NAME, name)) {
            hash_text(checksum, name);
            hash_file(checksum, path);
        } else if (paths->len < MOST_FILES && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
            g_ptr_array_extend_and_steal(paths, file_list(path, ""));
        }
    }
}

/* A tool is large, and its file may only start its other parts. Its place, size and time change
 * whenever it is installed anew. */
static void hash_tool(GChecksum *checksum, const char *path) {
    g_autofree char *real = file_real_path(path);
    GStatBuf found;
    if (real != NULL && g_stat(real, &found) == 0) {
        g_autofree char *stamp =
            g_strdup_printf("%s %s %jd %jd.%ld", path, real, (intmax_t)found.st_size,
                            (intmax_t)found.st_mtim.tv_sec, found.st_mtim.tv_nsec);
        hash_text(checksum, stamp);
    }
}

char *program_files_tools_checksum(const ProgramFiles *files) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; files->list != NULL && i < files->list->len; i++) {
        if (program_file(files, i)->role == FILE_TOOL) {
            hash_tool(checksum, program_file(files, i)->path);
        }
    }
    return g_strdup(g_checksum_get_string(checksum));
}

/* The name of the first file is left out, so that two copies of one program count as the same. */
char *program_files_checksum(const ProgramFiles *files) {
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *tools = program_files_tools_checksum(files);
    hash_text(checksum, tools);
    for (guint i = 0; i < files->list->len; i++) {
        const ProgramFile *file = program_file(files, i);
        const GString *text = file->source.text;
        if (text == NULL && file->role != FILE_LOADED) {
            continue;
        }
        hash_text(checksum, i > 0 ? program_file_name(files, file) : "");
        if (text != NULL) {
            g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len + 1);
        } else if (g_file_test(file->path, G_FILE_TEST_IS_DIR)) {
            hash_code_in(checksum, file->path);
        } else {
            hash_file(checksum, file->path);
        }
    }
    return g_strdup(g_checksum_get_string(checksum));
}
