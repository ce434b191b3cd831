/* Reading one workload from its group in a suite file. A mistake goes into `keys`. */
#pragma once

#include "bench/lab/plan/suite.h"

/* The first HEADING_KEYS are only for [suite]. Any other key there is a default for every workload.
 * It ends with NULL. */
extern const char *const suite_keys[];
enum { HEADING_KEYS = 3 };

/* A folder's workloads are of any length, for which no one number of rounds is right. */
#define FOLDER_STOPPING ((Stopping){.decide = true, .max_seconds = 3})

/* A new string. Paths are relative to the suite file, and may have Windows' separators. */
char *suite_resolve_path(const Keys *keys, const char *written);

/* The three sources of inputs. `lender` is the group in which `generate` stands. */
void workload_take_file(Keys *keys, Workload *workload, const char *written);
void workload_read_family(Keys *keys, Workload *workload);
void workload_read_generator(Keys *keys, Keys *lender, Workload *workload);

/* All that does not choose the inputs. */
void workload_read_race(Keys *keys, Workload *workload);
