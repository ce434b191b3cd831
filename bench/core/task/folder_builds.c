#include "bench/core/task/folder_builds.h"

#include "bench/core/base/format.h"
#include "bench/core/base/words.h"
#include "bench/core/compile/entry_points.h"
#include "bench/core/compile/recipe.h"
#include "bench/core/task/generator.h"

static void read_common(BuildLines *common, Keys *keys) {
    if (!generator_in_file_takes(keys->file, "flags")) {
        common->lines[LINE_FLAGS] = build_line_read(keys, LINE_FLAGS);
    }
    if (!generator_in_file_takes(keys->file, "libs")) {
        common->lines[LINE_LIBS] = build_line_read(keys, LINE_LIBS);
    }
    if (generator_in_file_takes(keys->file, "compiler")) {
        return;
    }
    g_autoptr(GArray) compilers = build_lines_read_compilers(keys);
    for (guint i = compilers->len; i-- > 0;) {
        const ListedCompiler *listed = &g_array_index(compilers, ListedCompiler, i);
        if (listed->is_installed) {
            common->lines[LINE_COMPILER] = listed->line;
        }
    }
}

/* The variant starts from the source that has a main. Behind a harness none has, and any will do.
 */
static void add_variant(Folder *folder, const char *name, BuildLine sources) {
    g_auto(GStrv) words = NULL;
    g_shell_parse_argv(sources.words, NULL, &words, NULL);
    const char *entry = words[0];
    for (guint i = g_strv_length(words); i-- > 0;) {
        entry = source_is_entry_point(words[i]) ? words[i] : entry;
    }
    g_hash_table_insert(folder->variant_files, g_strdup(name), g_strdup(entry));
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    strv_builder_add_all(names, folder->task.variants);
    g_strv_builder_add(names, name);
    g_strfreev(folder->task.variants);
    folder->task.variants = g_strv_builder_end(names);
    folder->task.baseline = folder->task.variants[0];
}

static void read_variant(FolderBuilds *builds, Folder *folder, Keys *keys, const char *name) {
    keys_allow_only(keys, WORDS("sources", "flags", "libs"));
    BuildLines lines = builds->common;
    for (BuildLineKind kind = LINE_OWN_FLAGS; kind <= LINE_OWN_LIBS; kind++) {
        lines.lines[kind] = build_line_read(keys, kind);
    }
    const char *file = folder_variant_file(&folder->task, name);
    if (keys->error != NULL) {
        return;
    }
    if (g_hash_table_contains(builds->by_variant, name)) {
        keys_refuse(keys, NULL, "the variant '%s' has a group already", name);
    } else if (file == NULL && recipe_takes_source(name)) {
        keys_refuse(keys, NULL,
                    "a variant is named without the ending of its file, and '%s' has one", name);
    } else if (file != NULL && !recipe_takes_source(file)) {
        keys_refuse(keys, NULL, "these keys are for C and C++, and %s is neither", file);
    } else if (file == NULL && lines.lines[LINE_OWN_SOURCES].words == NULL) {
        gridlab_error cause;
        task_has_variant(&folder->task, name, &cause);
        keys_refuse(keys, NULL, "%s. A variant that is not in variants/ needs 'sources'",
                    cause.message);
    } else if (file == NULL) {
        add_variant(folder, name, lines.lines[LINE_OWN_SOURCES]);
    }
    g_hash_table_insert(builds->by_variant, g_strdup(name), g_memdup2(&lines, sizeof lines));
}

void folder_builds_read(FolderBuilds *builds, Folder *folder, Keys *keys) {
    builds->by_variant = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    read_common(&builds->common, keys);
    g_auto(GStrv) groups = g_key_file_get_groups(keys->file->values, NULL);
    for (char **group = groups; *group != NULL && keys->error == NULL; group++) {
        g_autofree char *written = task_variant_of_group(keys->file, *group);
        if (written != NULL) {
            g_autofree char *name = format_name(written);
            Keys own = {keys->file, keys->path, *group, *group, NULL};
            read_variant(builds, folder, &own, name);
            keys->error = own.error;
        }
    }
}

BuildLines folder_builds_for(const FolderBuilds *builds, const char *name) {
    const BuildLines *own =
        builds->by_variant != NULL ? g_hash_table_lookup(builds->by_variant, name) : NULL;
    return own != NULL ? *own : builds->common;
}
