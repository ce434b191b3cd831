/* What `gridlab grade` prints. */
#pragma once

#include "bench/judge/grade/class.h"
#include "bench/report/text/output.h"

/* The id of a program's report on the page, for its place in the class, from 1. */
#define ENTRY_ID "program-%u"

const char *entry_verdict(const ClassEntry *entry);

/* A row for each program, and sentences on how they were ranked. */
void class_append_table(const Class *class, TextStyle style, GString *out);

void class_print(const Class *class, OutputFormat format);
