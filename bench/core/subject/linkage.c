#include "bench/core/subject/linkage.h"

#include "bench/core/compile/symbols.h"

static bool is_dynamic(const char *program) {
    g_autoptr(GArray) imports = symbols_read_imports(program, NULL);
    return imports != NULL && imports->len > 0;
}

void linkage_mention_unlike(const Subject *const *subjects, guint count) {
    static bool is_said;
    const Subject *dynamic = NULL;
    const Subject *rival = NULL;
    for (guint i = 0; i < count; i++) {
        const Subject *subject = subjects[i];
        char *const *layouts = subject->user != NULL ? subject->user->layouts : NULL;
        if (layouts != NULL && is_dynamic(layouts[0])) {
            dynamic = subject;
        } else if (layouts != NULL || subject->kind == SUBJECT_VARIANT) {
            rival = subject;
        }
    }
    if (dynamic != NULL && rival != NULL && !is_said) {
        is_said = true;
        say("%s is linked dynamically and %s is not, so the first takes longer to start",
            dynamic->name, rival->name);
    }
}
