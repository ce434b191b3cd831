/* The ids of the report's parts, from their names. Each is a new string, safe in an address. */
#pragma once

#include "bench/lab/analyze/results.h"

char *link_to_variant(const char *problem, const char *name);
char *link_to_case(const CaseResult *case_result);
