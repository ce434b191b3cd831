#include "bench/judge/diagnose/sanitizer_report.h"

#include "bench/core/base/pattern.h"
#include "bench/core/subject/source_subject.h"

#define UNDEFINED "runtime error: "
#define ADDRESS "ERROR: AddressSanitizer: "

/* AddressSanitizer's names, in plain words. */
static const struct {
    const char *name, *words;
} kinds[] = {
    {"stack-overflow", "the recursion is too deep"},
    {"-buffer-", "access outside an array"},
    {"use-after", "access to memory that is no longer in use"},
    {"SEGV", "access through a bad pointer or index"},
    {"FPE", "division by zero"},
    {"ABRT", "the program aborts here"},
};

/* As in fill(&a[0][0], &a[N][0], 0), which names the end of an array and touches nothing there. */
static bool names_the_end(const char *what, const char *code) {
    return pattern_found("^index (\\d+) out of bounds for type '[^[]*\\[\\1\\]\\[", what) &&
           pattern_found("\\b(fill|copy|accumulate|count|min_element|max_element)\\s*\\(", code);
}

static void describe_undefined(const char *what, SanitizerFinding *finding) {
    const bool lacks_return = strstr(what, "without returning a value") != NULL;
    finding->may_be_allowed = strstr(what, "ends here without a return") != NULL;
    finding->is_fault =
        lacks_return ||
        (pattern_found("out of bounds|null pointer of|within null|to null pointer|"
                       "insufficient space|unreachable|by zero|non-positive value -",
                       what) &&
         !names_the_end(what, finding->line.code));
    source_line_describe(&finding->line,
                         lacks_return ? "this function can end without a return" : what);
}

/* The checks of the C++ library print their assertion and then abort, so the lines just before the
 * report's header may say more than the report does. */
static void describe_address(char *const *header, char *const *first, SanitizerFinding *finding) {
    const char *name = strstr(*header, ADDRESS) + strlen(ADDRESS);
    g_autoptr(GString) what = g_string_new_len(name, (gssize)strcspn(name, " "));
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strstr(what->str, kinds[i].name) != NULL) {
            g_string_assign(what, kinds[i].words);
            break;
        }
    }
    for (char *const *line = header; line > first && line > header - 4; line--) {
        if (pattern_found("/include/c\\+\\+/.*Assertion '", line[-1])) {
            g_string_assign(what, strstr(line[-1], "empty()") != NULL
                                      ? "use of an empty container"
                                      : "index outside a container");
        }
    }
    for (char *const *line = header + 1; *line != NULL && strstr(*line, ADDRESS) == NULL; line++) {
        const char *place = strstr(*line, " is located ");
        const char *end = place != NULL ? strstr(place, " defined in ") : NULL;
        if (end != NULL) {
            place += strlen(" is located ");
            g_string_append_printf(what, ", %.*s", (int)(end - place), place);
            break;
        }
    }
    finding->is_fault = true;
    source_line_describe(&finding->line, what->str);
}

/* Finds the innermost frame of the user's code in the first stack after the report's header. */
static bool find_users_frame(const Subject *subject, char *const *header, SourceLine *found) {
    bool in_stack = false;
    for (char *const *line = header + 1; *line != NULL && strstr(*line, UNDEFINED) == NULL;
         line++) {
        if (g_str_has_prefix(*line, SANITIZER_FRAME)) {
            char *file = NULL;
            const guint64 number = g_ascii_strtoull(*line + strlen(SANITIZER_FRAME), &file, 10);
            in_stack = true;
            if (*file == ' ' && source_line_at(subject, file + 1, number, found)) {
                return true;
            }
        } else if (in_stack) {
            break;
        }
    }
    return false;
}

/* A fault is better than a warning, and otherwise the earlier report stays. But of two faults on
 * one line, the one that gives the index says more. */
static bool is_better(const SanitizerFinding *later, const SanitizerFinding *earlier) {
    if (earlier->is_fault) {
        return later->is_fault && strcmp(later->line.where, earlier->line.where) == 0 &&
               g_str_has_prefix(later->line.what, "index ") &&
               !g_str_has_prefix(earlier->line.what, "index ");
    }
    return later->is_fault || ((!source_line_known(&earlier->line) ||
                                (earlier->may_be_allowed && !later->may_be_allowed)) &&
                               !names_the_end(later->line.what, later->line.code));
}

SanitizerFinding sanitizer_report_read(const Subject *subject, const char *messages) {
    g_auto(GStrv) lines = g_strsplit(messages, "\n", -1);
    SanitizerFinding best = {0};
    for (char **line = lines; *line != NULL; line++) {
        const char *undefined = strstr(*line, UNDEFINED);
        SanitizerFinding finding = {0};
        if ((undefined == NULL && strstr(*line, ADDRESS) == NULL) ||
            !find_users_frame(subject, line, &finding.line)) {
            continue;
        }
        if (undefined != NULL) {
            describe_undefined(undefined + strlen(UNDEFINED), &finding);
        } else {
            describe_address(line, lines, &finding);
        }
        if (is_better(&finding, &best)) {
            best = finding;
        }
    }
    return best;
}
