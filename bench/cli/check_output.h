/* What `gridlab check` prints. The first words are the verdict. */
#pragma once

#include "bench/judge/check_subject.h"

void print_pass(const SubjectCheck *check, const Subject *program);
void print_failure(const SubjectCheck *check, const Subject *program, double time_factor);

/* Where the fault was found, and its input if that is short. */
void print_failing(const Failing *failing);
