/* What a round found, as rows of the results. */
#pragma once

#include "bench/lab/measure/meter.h"
#include "bench/lab/measure/recorder.h"

/* A row with the columns that say whose it is. */
Row rows_identify(const Recorder *recorder, const Case *bench_case, const Contestant *contestant);

/* Writes a row for each of the case's contestants that was `wanted`, failed ones included.
 * `seconds` is how long the case's rounds have taken, with this one. */
bool rows_record(Recorder *recorder, const Round *round, const bool *wanted, double seconds,
                 GError **error);
