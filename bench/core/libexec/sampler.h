/* sampler FILE PERIOD_NS FLUSH_BRANCHES SCOPE PROGRAM [ARGUMENT...]
 *
 * Runs the program, and about once a period notes where each of its running threads is, in every
 * process that it starts. A sample is a line added to FILE: an offset in hexadecimal, a space, and
 * the path of the file that is mapped there, which is empty for code made at run time.
 * A line for each call that is under way follows it, the innermost first. Every sample is written
 * at once, so the program may be ended at any time.
 *
 * FLUSH_BRANCHES is for predictor_flush, before the program starts. The sampler ends as the program
 * does. */
#pragma once

/* Where every thread is waiting, the line is this and the nanoseconds since the last look. */
#define SAMPLER_WAITING "waiting "

/* The scopes. With the second, the variable SAMPLER_MARK names a descriptor that the program can
 * map, and only the moments at which its first byte is not 0 are sampled. */
#define SAMPLER_ALL "all"
#define SAMPLER_MARKED "marked"
#define SAMPLER_MARK "GRIDLAB_SAMPLER_MARK"

/* The line of a call is this and then a place as in a sample. If the call lies in the same file as
 * the place on the line before, its line ends after the offset. */
#define SAMPLER_CALLER "in "
