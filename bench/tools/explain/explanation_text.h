/* What `gridlab explain` prints. */
#pragma once

#include "bench/report/text/output.h"
#include "bench/tools/explain/explanation.h"

void explanation_print(const Explanation *explanation, OutputFormat format);
