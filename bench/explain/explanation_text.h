/* What `gridlab explain` prints. */
#pragma once

#include "bench/explain/explanation.h"
#include "bench/present/output.h"

void explanation_print(const Explanation *explanation, OutputFormat format);
