/* Reading what AddressSanitizer and UndefinedBehaviorSanitizer print. */
#pragma once

#include "bench/judge/diagnose/source_line.h"

typedef struct {
    SourceLine line;
    bool is_fault;       /* even if the answer is right: a bad access or a missing return */
    bool may_be_allowed; /* a missing return in C, which is one only if the value is used */
} SanitizerFinding;

/* The first fault, or else the first report of any kind. Only those in the user's code count. */
SanitizerFinding sanitizer_report_read(const Subject *subject, const char *messages);
