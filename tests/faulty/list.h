#pragma once

#include "variants/variant.h"

extern const Variant faulty_wrong, faulty_crash, faulty_hang, faulty_tenth_more;

#define EXTRA_VARIANTS &faulty_wrong, &faulty_crash, &faulty_hang, &faulty_tenth_more,
