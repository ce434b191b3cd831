/* The one list of a program's files.
 *
 * The compiler is given the list's sources. The sandbox lets the compiler and the program read what
 * is on the list, and nothing else of the user's. The list's checksum goes into the program's
 * fingerprint, which is the key of its entries in the cache, and which --resume compares. So a file
 * cannot reach a confined program without counting as a change to it.
 *
 * A program that has a folder of its own has the sources in that folder. Every other file is found
 * from what the program names, since the folder that a lone file lies in may be the user's home or
 * a class's. */
#pragma once

#include "bench/core/compile/language.h"
#include "bench/core/compile/recipe.h"

typedef enum {
    FILE_SOURCE,   /* is compiled, or copied for an interpreter */
    FILE_INCLUDED, /* a file or a folder that the preprocessor may read */
    FILE_LINKED,   /* any other file or folder that a compiler's flags name */
    FILE_LOADED,   /* a file or a folder that the program runs or reads where it lies */
    FILE_SEARCHED, /* a folder whose names the program may list, to find its neighbours */
    FILE_TOOL,     /* a compiler or an interpreter */
} FileRole;

typedef struct {
    FileRole role;
    char *path;        /* absolute */
    SourceFile source; /* for FILE_SOURCE; it has no text if the file is missing */
} ProgramFile;

/* Start from `ProgramFiles files = {0}`. */
struct ProgramFiles {
    GPtrArray *list; /* of ProgramFile; a program from sources has its entry point first */
    char *folder;    /* the real path of the program's own folder; or NULL */
};

void program_files_clear(ProgramFiles *files);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProgramFiles, program_files_clear)

static inline const ProgramFile *program_file(const ProgramFiles *files, guint index) {
    return g_ptr_array_index(files->list, index);
}

/* Starts the list with the source that the program starts from, and for C and C++ with what that
 * may include. `folder` is the program's own, or NULL. Its other sources in C, C++ or Java are
 * added too. Both paths are absolute. */
bool program_files_find(ProgramFiles *files, const char *entry, const char *folder,
                        const Language *language, GError **error);

/* Adds the compiler, and the sources, headers and libraries that its flags name. */
bool program_files_add_recipe(ProgramFiles *files, const Recipe *recipe, GError **error);

/* Adds the modules that a Python program imports from beside its entry point. `standard` is as for
 * python_imports. */
bool program_files_add_modules(ProgramFiles *files, const char *standard, GError **error);

/* Adds a file or a folder that a command names. A script brings its interpreter and the scripts of
 * its kind beside it, and an executable the libraries beside it. */
void program_files_add_named(ProgramFiles *files, const char *path);

void program_files_add_tool(ProgramFiles *files, const char *path);

/* Lets each side read the files that are for it. Either may be NULL. */
void program_files_allow(const ProgramFiles *files, Access *for_compiler, Access *for_program);

/* A new string that changes with any of the files, and not with the place of the program's folder.
 * It leaves out what only a C or C++ compiler reads: build_key.h takes those of them that the
 * preprocessor has really read, so that an edit to an unused header changes nothing. */
char *program_files_checksum(const ProgramFiles *files);

/* The same for the tools alone. */
char *program_files_tools_checksum(const ProgramFiles *files);

/* The file's path from the entry point's folder, or its last name if it lies elsewhere. */
const char *program_file_name(const ProgramFiles *files, const ProgramFile *file);
