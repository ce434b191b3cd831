#include "bench/core/subject/linkage.h"

#include "bench/core/compile/symbols.h"

bool linkage_is_dynamic(const Subject *subject) {
    char *const *programs = subject_programs(subject);
    g_autoptr(GArray) imports = programs != NULL ? symbols_read_imports(programs[0], NULL) : NULL;
    return imports != NULL && imports->len > 0;
}

void linkage_mention_unlike(const Subject *const *subjects, guint count) {
    static bool is_said;
    const Subject *dynamic = NULL;
    const Subject *rival = NULL;
    for (guint i = 0; i < count; i++) {
        const Subject *subject = subjects[i];
        if (linkage_is_dynamic(subject)) {
            dynamic = subject;
        } else if (subject_programs(subject) != NULL || subject->kind == SUBJECT_VARIANT) {
            rival = subject;
        }
    }
    if (dynamic != NULL && rival != NULL && !is_said) {
        is_said = true;
        say("%s is linked dynamically and %s is not, so the first takes longer to start",
            dynamic->name, rival->name);
    }
}
