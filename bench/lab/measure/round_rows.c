#include "bench/lab/measure/round_rows.h"

#include <math.h>

#include "bench/core/process/cpu.h"
#include "bench/lab/measure/round.h"
#include "variants/registry.h"

static const char *or_empty(const char *text) {
    return text != NULL ? text : "";
}

static const char *describe_input(const Workload *workload) {
    if (workload->description != NULL || workload->files != NULL ||
        !task_has_families(workload->task)) {
        return or_empty(workload->description);
    }
    const Family *family = task_find_family(workload->task, workload->family, NULL);
    return family != NULL ? or_empty(family->description) : "";
}

/* Of a list that has an item for each of the workload's variants, or is NULL. */
static const char *item_for(const Workload *workload, GStrv list, const Contestant *contestant) {
    const int32_t index = term_find((const char *const *)workload->variants, contestant->name);
    return list != NULL && index >= 0 ? list[index] : "";
}

Row rows_identify(const Recorder *recorder, const Case *bench_case, const Contestant *contestant) {
    const Workload *workload = bench_case->workload;
    Row row = recorder_row(recorder);
    row.problem = workload->task->name;
    row.unit = or_empty(workload->task->unit);
    row.workload = bench_case->name;
    row.series = sweep_count(workload) > 1 ? workload->name : "";
    row.settings = bench_case->point.columns;
    row.question = workload->question;
    row.description = describe_input(workload);
    row.timer = timer_names[bench_case->timer];
    row.phase = bench_case->phase.name;
    row.baseline = case_member(bench_case, 0)->name;
    row.variant = contestant->name;
    row.side_name = item_for(workload, workload->side_names, contestant);
    row.drawback = item_for(workload, workload->drawbacks, contestant);
    row.role = role_names[contestant->role];
    row.original = contestant->original != NULL ? contestant->original->name : "";
    row.stopping = bench_case->stopping.decide ? STOPPING_DECIDE : STOPPING_FIXED;
    row.margin = bench_case->stopping.margin > 0 ? bench_case->stopping.margin : NAN;
    return row;
}

static void describe_code(const CaseState *state, const Contestant *contestant, Row *row) {
    const Subject *subject = contestant->subject;
    row->compiler = or_empty(subject->compiler);
    row->flags = or_empty(subject->flags);
    row->commit = or_empty(subject->commit);
    if (subject->built.variant == NULL) {
        return;
    }
    const bool fastest = strcmp(subject->built.variant, "fastest") == 0;
    const char *name =
        fastest ? state->inputs->fastest[subject->built.isa] : subject->built.variant;
    const Variant *variant = variant_named(subject->problem, name, NULL);
    if (variant != NULL) {
        row->isa = isa_name(variant->vectorized ? subject->built.isa : ISA_SCALAR);
    }
    row->threads = subject->threads;
    row->picked = fastest && contestant->role != ROLE_AGAINST ? name : "";
    row->note = row->picked;
}

/* A user's code that starts threads unasked gets every CPU. */
static uint32_t threads_of_user_code(const ContestantState *own) {
    const uint32_t asked = own->contestant->subject->threads;
    return asked == 1 && own->has_threads ? cpu_count_allowed() : asked;
}

static Row row_of(const Recorder *recorder, const Round *round, const ContestantState *own) {
    const CaseState *state = round->state;
    const Inputs *inputs = state->inputs;
    Row row = rows_identify(recorder, state->bench_case, own->contestant);
    describe_code(state, own->contestant, &row);
    row.round = round->number + 1;
    row.inputs = inputs->paths->len;
    row.size = inputs->size / row.inputs;
    row.input_bytes = inputs->bytes / row.inputs;
    row.cells = inputs->cells / row.inputs;
    row.steps = inputs_mean_steps(inputs);
    row.input_hash = inputs->hash;
    row.checked = own->contestant->subject->solves_nothing ? "" : inputs->checked;
    row.status = status_names[outcome_status(own->outcome.kind)];
    row.outcome = outcome_name(own->outcome.kind);
    row.budget_seconds = state->bench_case->budget_seconds;
    if (!contestant_ok(own)) {
        row.note = own->outcome.detail;
        return row;
    }
    guint member = 0;
    while (round->members[member] != own) {
        member++;
    }
    row.sample = round_summarize(round, member);
    row.note = own->note != NULL ? own->note : row.note;
    row.hottest = or_empty(own->hottest);
    /* They are as long as the rest of the row, and the same in every round. */
    row.hottest_lines = round->number == 0 ? or_empty(own->hottest_lines) : "";
    if (own->contestant->subject->built.variant == NULL &&
        !own->contestant->subject->solves_nothing) {
        row.threads = threads_of_user_code(own);
    }
    row.slices = state->turns;
    row.iterations = (double)(own->pace.solves * state->turns);
    return row;
}

bool rows_record(Recorder *recorder, const Round *round, const bool *wanted, double seconds,
                 GError **error) {
    const CaseState *state = round->state;
    g_autofree Row *rows = g_new(Row, state->count);
    guint count = 0;
    for (guint i = 0; i < state->count; i++) {
        if (wanted[i]) {
            rows[count] = row_of(recorder, round, &state->contestants[i]);
            rows[count++].seconds = seconds;
        }
    }
    return recorder_write(recorder, rows, count, error);
}
