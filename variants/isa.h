/* Instruction sets, and choosing a kernel at run time.
 *
 * The build compiles each *_kernel.c once per instruction set. Such a file defines one constant
 * table under ISA_NAME(name); other files declare it with ISA_DECLARE and choose with ISA_PICK. */
#pragma once

#include "engine/common.h"
#include "gridlab.h"

/* Worst first. */
typedef enum { ISA_SCALAR, ISA_NEON, ISA_AVX2, ISA_AVX512, ISA_COUNT } Isa;

const char *isa_name(Isa isa);
/* False for an unknown name. "scalar" is another name for "portable". */
bool isa_parse(const char *name, Isa *isa);
bool isa_supported(Isa isa);
Isa isa_best(void);

/* NULL asks for the best. A set that this machine lacks is an error. */
gridlab_status isa_find(const char *name, Isa *isa, gridlab_error *error);

#define ISA_DECLARE(Type, name)                                                                    \
    extern const Type name##_scalar, name##_neon, name##_avx2, name##_avx512

#if defined(GRIDLAB_X86_KERNELS)
#define ISA_PICK(name, isa)                                                                        \
    ((isa) == ISA_AVX512 ? &name##_avx512 : (isa) == ISA_AVX2 ? &name##_avx2 : &name##_scalar)
#elif defined(GRIDLAB_ARM_KERNELS)
#define ISA_PICK(name, isa) ((isa) == ISA_NEON ? &name##_neon : &name##_scalar)
#else
#define ISA_PICK(name, isa) ((void)(isa), &name##_scalar)
#endif
