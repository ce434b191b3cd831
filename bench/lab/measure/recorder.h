/* The recorder turns each round into rows, and appends them to the results. Its file only ever
 * gains whole rounds, and has only one writer. */
#pragma once

#include "bench/lab/analyze/results.h"
#include "bench/lab/plan/plan.h"

typedef enum {
    RECORD_NEW,     /* a file that does not exist yet */
    RECORD_NEARBY,  /* the same, under another name if that one is taken */
    RECORD_RESUME,  /* a file whose rows have the same plan hash */
    RECORD_PRINT,   /* standard output */
    RECORD_NOWHERE, /* only in memory */
} RecordMode;

typedef struct Recorder Recorder;
typedef struct Round Round; /* in meter.h */

/* `command` goes into each row. NULL after a failure. */
Recorder *recorder_open(const Plan *plan, const char *command, RecordMode mode, const char *path,
                        GError **error);
void recorder_close(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_close)

/* Removes the file if the recorder made it. After a mistake of the user's that came before the
 * first row, the file would only keep the mended command from using its name. */
void recorder_remove_file(Recorder *recorder);

/* Returns NULL unless the recorder writes a file. */
const char *recorder_path(const Recorder *recorder);

/* Returns every row so far, including those that were in a resumed file. */
Results *recorder_results(const Recorder *recorder);

/* Returns a row with only the columns that name the run, the case and the contestant. It serves as
 * a key, to look that contestant up in the results. */
Row recorder_identify(const Recorder *recorder, const Case *bench_case,
                      const Contestant *contestant);

/* Writes a row for each of the case's contestants that was `wanted`, failed ones included.
 * `seconds` is how long the case's rounds have taken, with this one. */
bool recorder_add_round(Recorder *recorder, const Round *round, const bool *wanted, double seconds,
                        GError **error);
