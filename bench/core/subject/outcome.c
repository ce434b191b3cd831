#include "bench/core/subject/outcome.h"

#include "bench/core/base/format.h"

static const struct {
    const char *name;
    Status status;
} kinds[] = {
    [OUTCOME_OK] = {"passed", STATUS_OK},
    [OUTCOME_WRONG] = {"wrong answer", STATUS_WRONG},
    [OUTCOME_CRASH] = {"crash", STATUS_CRASH},
    [OUTCOME_TOO_SLOW] = {"too slow", STATUS_TIMEOUT},
    [OUTCOME_OUT_OF_MEMORY] = {"out of memory", STATUS_CRASH},
    [OUTCOME_DECLINED] = {"declined", STATUS_DECLINED},
    [OUTCOME_NOT_COMPILED] = {"does not compile", STATUS_CRASH},
    [OUTCOME_ENDLESS] = {"does not end", STATUS_TIMEOUT},
    [OUTCOME_UNDEFINED] = {"undefined behaviour", STATUS_CRASH},
    [OUTCOME_DISPUTED] = {"disagreement", STATUS_WRONG},
};

Outcome outcome_new(OutcomeKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *line = format_printable(text, false);
    Outcome outcome = {.kind = kind};
    format_copy_letters(outcome.detail, line, sizeof outcome.detail);
    return outcome;
}

void outcome_add_refusal(Outcome *outcome, const char *refusal) {
    if (refusal != NULL) {
        g_autofree char *start = format_shortened(outcome->detail, 100);
        *outcome = outcome_new(outcome->kind, "%s; %s", start, refusal);
    }
}

Outcome outcome_of_ending(const GuardReport *report) {
    g_autofree char *ending = ending_describe(report);
    switch (report->ending) {
    case ENDING_OUT_OF_TIME:
    case ENDING_OUT_OF_CPU:
        return outcome_new(OUTCOME_TOO_SLOW, "%s", ending);
    case ENDING_OUT_OF_MEMORY:
        return outcome_new(OUTCOME_OUT_OF_MEMORY, "%s", ending);
    case ENDING_TOO_MUCH_OUTPUT:
        return outcome_new(OUTCOME_WRONG, "%s", ending);
    default:
        if (report->ending == ENDING_EXITED && report->code == 0) {
            return (Outcome){OUTCOME_OK, ""};
        }
        return outcome_new(OUTCOME_CRASH, "%s", ending);
    }
}

const char *outcome_name(OutcomeKind kind) {
    return kinds[kind].name;
}

OutcomeKind outcome_named(const char *name) {
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        if (strcmp(kinds[kind].name, name) == 0) {
            return (OutcomeKind)kind;
        }
    }
    return OUTCOME_CRASH;
}

Status outcome_status(OutcomeKind kind) {
    return kinds[kind].status;
}
