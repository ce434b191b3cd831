/* Calling a function on a stack of a chosen size. */
#pragma once

#include "engine/common.h"

/* Only the pages that the call touches cost time or memory. False if there is no room. */
bool deep_stack_call(size_t bytes, void *(*function)(void *context), void *context);
