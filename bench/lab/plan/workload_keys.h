/* Reading one workload from its group in a suite file. A mistake goes into `keys`. */
#pragma once

#include "bench/lab/plan/suite.h"

/* The first HEADING_KEYS are only for [suite]. Any other key there is a default for every workload.
 * It ends with NULL. */
extern const char *const suite_keys[];
enum { HEADING_KEYS = 2 };

/* A user's own inputs may take any time, so no one number of rounds is right for them. */
#define FOLDER_STOPPING ((Stopping){.decide = true, .max_seconds = 3})

/* A new string. Paths are relative to the suite file, and may have Windows' separators. */
char *suite_resolve_path(const Keys *keys, const char *written);

/* These read the three sources of a workload's inputs. `lender` is the group in which `generate`
 * stands. */
void workload_take_file(Keys *keys, Workload *workload, const char *written);
void workload_read_family(Keys *keys, Workload *workload);
void workload_read_generator(Keys *keys, Keys *lender, Workload *workload);

/* Reads every key that does not choose the inputs. */
void workload_read_race(Keys *keys, Workload *workload);
