/* Inputs, outputs and messages in a verdict, each under a title and cut to a readable length. */
#pragma once

#include "bench/core/subject/subject.h"

/* The most that is shown whole. */
enum { EXCERPT_BYTES = 2500 };

/* The lines that are kept of a text's start and of its end, and the letters of each. */
typedef struct {
    guint first, last, letters;
} Excerpt;

static const Excerpt EXCERPT_WHOLE = {EXCERPT_BYTES, 0, EXCERPT_BYTES};
static const Excerpt EXCERPT_START = {30, 0, 160};

/* A trace starts with the error, and an output ends with the answer. */
static const Excerpt EXCERPT_ENDS = {5, 10, 160};

void excerpt_append(const char *title, const char *text, Excerpt excerpt, GString *out);

/* Whole, with escapes for what cannot be seen. Nothing if they are NULL or too many. */
void excerpt_append_bytes(const char *title, GBytes *bytes, GString *out);

/* Of a subject's standard error. Nothing if that is NULL or empty. */
void excerpt_append_messages(const Subject *subject, const char *messages, GString *out);
