/* A package's test cases: those that generators.yaml makes and those in data/, with the arguments
 * that their groups give the validators and the checker. */
#pragma once

#include "bench/kattis/package.h"

/* Fills in the package's cases. */
bool cases_read(Package *package, GError **error);

void test_case_free(TestCase *test_case);

/* The arguments that the case's settings give that validator. NULL after a failure. */
GStrv test_case_validator_arguments(const Package *package, const TestCase *test_case,
                                    const PackageSource *validator, GError **error);
