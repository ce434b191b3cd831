#pragma once

#include "variants/variant.h"

extern const Variant faulty_wrong, faulty_crash, faulty_hang, faulty_spin, faulty_same_work,
    faulty_more_work, faulty_on_request, faulty_chain, faulty_longer_chain;

#define EXTRA_VARIANTS                                                                             \
    &faulty_wrong, &faulty_crash, &faulty_hang, &faulty_spin, &faulty_same_work,                   \
        &faulty_more_work, &faulty_on_request, &faulty_chain, &faulty_longer_chain,
