/* Any bytes can be a compiler's flags, a preprocessed source or an assembly file. Nothing is
 * started. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/core/base/scratch.h"
#include "bench/core/compile/build_key.h"
#include "bench/core/compile/layouts.h"
#include "tests/fuzz/fixture.h"

/* The project's top folder, where targets run, stands for the repository. */
static void read_as_build(const GString *text, char *const *preprocessed) {
    g_auto(Checkout) checkout = {.repository = g_get_current_dir(), .copy = scratch_path("tree")};
    g_autofree char *command = g_strconcat("/bin/true ", text->str, NULL);
    Recipe recipe = {0};
    if (!recipe_parse(&recipe, command, "main.c", &checkout, NULL) &&
        !recipe_parse(&recipe, "/bin/true", "main.c", &checkout, NULL)) {
        abort();
    }
    recipe_first_object(&recipe);
    g_auto(BuildKey) key = {0};
    g_auto(ProgramFiles) files = {0};
    program_files_add_named(&files, "/bin/true");
    build_key_take(&key, &recipe, &files, "", preprocessed, &checkout, NULL);
    recipe_clear(&recipe);
}

static void read_as_assembly(char *path, char *const *assemblies) {
    g_auto(GStrv) words = layout_write(assemblies, 1, NULL);
    for (char **word = words; word != NULL && *word != NULL; word++) {
        if (g_str_has_suffix(*word, ".s")) {
            remove(*word);
        }
    }
    g_autofree char *flaw = NULL;
    layouts_verify(assemblies, (char *[LAYOUT_COUNT]){path, path, path, path}, &flaw, NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    g_autoptr(GString) text = fixture_text(data, size);
    g_autofree char *path = fixture_file("text", text);
    char *const paths[] = {path, NULL};
    read_as_build(text, paths);
    read_as_assembly(path, paths);
    return 0;
}
