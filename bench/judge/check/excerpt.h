/* Inputs, outputs and messages in a verdict, each under a title and cut to a readable length. */
#pragma once

#include "bench/core/subject/subject.h"

/* The bytes of the longest input or output that is shown whole. */
enum { EXCERPT_BYTES = 2500 };

/* The lines that are kept of a text's start and of its end, and the letters of each. */
typedef struct {
    guint first, last, letters;
} Excerpt;

static const Excerpt EXCERPT_WHOLE = {EXCERPT_BYTES, 0, EXCERPT_BYTES};
static const Excerpt EXCERPT_START = {30, 0, 160};

/* Both ends matter: a trace starts with its error, and an output ends with the answer. */
static const Excerpt EXCERPT_ENDS = {5, 10, 160};

void excerpt_append(const char *title, const char *text, Excerpt excerpt, GString *out);

/* Appends the bytes whole, with escapes for what cannot be seen. It appends nothing if they are
 * NULL or more than EXCERPT_BYTES. */
void excerpt_append_bytes(const char *title, GBytes *bytes, GString *out);

/* Appends both ends of a subject's standard error, unless that is NULL or empty. */
void excerpt_append_messages(const Subject *subject, const char *messages, GString *out);
