/* The figure of a question: a row for each input, with the sides' times and the winner's lead. */
#pragma once

#include "bench/lab/analyze/question.h"
#include "bench/report/charts/bar_chart.h"

/* The question must have a time. */
BarChart *question_bars(const Question *question, Palette *palette);
