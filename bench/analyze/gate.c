#include "bench/analyze/gate.h"

#include <math.h>

#include "bench/analyze/compare.h"
#include "bench/support/format.h"

typedef struct {
    const char *where; /* the workload, timer and phase */
    double percent;
} Gate;

static ExitStatus judge_speedup(Gate gate, const ContestantResult *contestant,
                                const Speedup *speedup, const char *rival) {
    if (speedup_slower_by(speedup, gate.percent)) {
        say("%s takes at least %s%% longer than %s on %s", contestant->name,
            format_number(100 / speedup->ratio.high - 100).text, rival, gate.where);
        return EXIT_SLOWER;
    }
    if (isnan(speedup->ratio.high)) {
        const char *cause = speedup->verdict == VERDICT_NONE ? "unpaired" : "too few rounds";
        say("--fail-if-slower cannot judge %s on %s: %s", contestant->name, gate.where,
            contestant->status != STATUS_OK ? status_names[contestant->status] : cause);
    }
    return EXIT_OK;
}

static bool gave_up(Gate gate, const ContestantResult *contestant, const ContestantResult *rival) {
    const bool without_time =
        contestant->status == STATUS_TIMEOUT || contestant->status == STATUS_DECLINED;
    if (without_time && rival->timed) {
        say("%s has the status %s on %s, where %s takes %s", contestant->name,
            status_names[contestant->status], gate.where, rival->name,
            format_time(rival->time.middle).text);
    }
    return without_time && rival->timed;
}

static ExitStatus judge_twin(Gate gate, const ContestantResult *twin) {
    const ContestantResult *original = twin->original;
    if (gave_up(gate, original, twin)) {
        return EXIT_SLOWER;
    }
    if (twin->status == STATUS_OK) {
        return judge_speedup(gate, original, &twin->change, "in the other build");
    }
    say("--fail-if-slower cannot judge %s on %s: in the other build its status is %s: %s",
        original->name, gate.where, status_names[twin->status], twin->note);
    /* Release 1.0 also recorded a worker that refused its flags as declined. */
    if (twin->status == STATUS_DECLINED && *twin->note != '\0' &&
        strstr(twin->note, "declines") == NULL) {
        return EXIT_SYSTEM;
    }
    return status_is_faulty(twin->status) ? EXIT_WRONG : EXIT_OK;
}

static ExitStatus judge_case(const CaseResult *case_result, GateKind kind, Gate gate) {
    g_autoptr(GHashTable) twinned = g_hash_table_new(NULL, NULL); /* originals, and their runs */
    ExitStatus worst = EXIT_OK;
    for (guint i = 0; kind == GATE_USUAL && i < case_result->contestants->len; i++) {
        const ContestantResult *twin = case_contestant(case_result, i);
        if (twin->role == ROLE_AGAINST && twin->original != NULL) {
            g_hash_table_add(twinned, (gpointer)twin->original);
            g_hash_table_add(twinned, (gpointer)twin->run);
            const ExitStatus status = judge_twin(gate, twin);
            worst = MAX(worst, status);
        }
    }
    for (guint i = 0; i < case_result->contestants->len; i++) {
        const ContestantResult *one = case_contestant(case_result, i);
        if (contestant_is_yardstick(one)) {
            continue;
        }
        ExitStatus status = EXIT_OK;
        if (kind == GATE_PAIRS && one->name != case_result->named_baseline &&
            one->baseline != NULL && gave_up(gate, one, one->baseline)) {
            status = EXIT_SLOWER;
        } else if (!g_hash_table_contains(twinned, one->run) && one != one->baseline) {
            status = judge_speedup(gate, one, &one->own_speedup,
                                   one->baseline != NULL ? one->baseline->name : "");
        } else if (g_hash_table_contains(twinned, one->run) &&
                   !g_hash_table_contains(twinned, one)) {
            say("--fail-if-slower cannot judge %s on %s: the other build lacks it", one->name,
                gate.where);
        }
        worst = MAX(worst, status_is_faulty(one->status) ? EXIT_WRONG : status);
    }
    return worst;
}

ExitStatus gate_judge(const Results *results, GateKind kind, double percent) {
    ExitStatus worst = EXIT_OK;
    for (guint c = 0; c < results->cases->len; c++) {
        const CaseResult *case_result = results_case(results, c);
        g_autofree char *timing = case_describe_timing(case_result);
        g_autofree char *where = g_strjoin(", ", case_result->workload, timing, NULL);
        const ExitStatus status = judge_case(case_result, kind, (Gate){where, percent});
        worst = MAX(worst, status);
    }
    return worst;
}
