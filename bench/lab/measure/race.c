#include "bench/lab/measure/race.h"

#include "bench/lab/analyze/compare.h"
#include "bench/lab/measure/scheduler.h"

bool race_open(Race *race, Suite *suite, const Choices *choices, Recording recording,
               GError **error) {
    race->suite = suite;
    race->plan = plan_make(suite, choices, error);
    if (race->plan == NULL || !scheduler_prepare(race->plan, error)) {
        return false;
    }
    race->recorder =
        recorder_open(race->plan, recording.command, recording.mode, recording.path, error);
    if (race->recorder == NULL) {
        return false;
    }
    race->results = recorder_results(race->recorder);
    return true;
}

bool race_run(Race *race, bool quiet, GError **error) {
    const bool finished = scheduler_run(race->plan, race->recorder, quiet, &race->faulty, error);
    const bool has_rows = race->results->cases->len > 0;
    GError **unless_set = finished ? error : NULL;
    if (has_rows && !results_compare(race->results, NULL, unless_set)) {
        return false;
    }
    return finished;
}

void race_clear(Race *race) {
    g_clear_pointer(&race->recorder, recorder_close);
    g_clear_pointer(&race->plan, plan_free);
    g_clear_pointer(&race->suite, suite_free);
}
