/* The tables of one subject: its hottest functions and lines, their callers, and its hottest loop.
 */
#pragma once

#include "bench/lab/profile/times.h"
#include "bench/report/text/text_table.h"

/* Each hotspot with its share of the time and of the instructions. Either profile may be NULL. */
void hotspots_append(const Profile *timed, const Profile *counted, TextStyle style, GString *out);

/* For times that have a profile: the user's functions, each with the time of all that it calls. */
void hotspots_append_callers(const Times *times, TextStyle style, GString *out);

/* For times that have a loop. */
void hotspots_append_loop(const Times *times, TextStyle style, GString *out);
