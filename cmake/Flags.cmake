# What every target of the project is compiled with. Every variant gets the same flags.

add_library(gridlab_flags INTERFACE)
target_include_directories(gridlab_flags INTERFACE
                           ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/engine/include)
target_compile_definitions(gridlab_flags INTERFACE
                           _DEFAULT_SOURCE _XOPEN_SOURCE=700 GRIDLAB_VERSION="${PROJECT_VERSION}")
target_compile_options(gridlab_flags INTERFACE -Wall -Wextra -Wconversion -Wshadow
                       $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
                       $<$<BOOL:${GRIDLAB_WERROR}>:-Werror>
                       -pipe -ffile-prefix-map=${PROJECT_SOURCE_DIR}/=)
# Line tables, for `explain`. They are not loaded, so a program starts no later. valgrind 3.19 cannot
# read clang's DWARF 5.
target_compile_options(gridlab_flags INTERFACE $<$<CONFIG:Release>:-gdwarf-4 -g1>)
# A project that embeds this one often has no build type, and still wants fast solvers.
target_compile_options(gridlab_flags INTERFACE $<$<CONFIG:>:-O3>)

if(GRIDLAB_SANITIZE)
  add_compile_options(-fsanitize=${GRIDLAB_SANITIZE} -fno-sanitize-recover=all -g)
  add_link_options(-fsanitize=${GRIDLAB_SANITIZE})
  add_compile_definitions(GRIDLAB_SANITIZED)
endif()
if(GRIDLAB_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# A static program starts sooner. Not every platform has static libraries, nor do the sanitizers.
function(gridlab_link_statically target)
  include(CheckCSourceCompiles)
  # libgomp names dlopen for offloading to other devices. gridlab never offloads, and leaving
  # dlopen out avoids the linker's warning about it.
  set(CMAKE_REQUIRED_LINK_OPTIONS -static -Wl,--gc-sections
      -Wl,--undefined=abort,--wrap=dlopen,--defsym=__wrap_dlopen=abort)
  set(CMAKE_REQUIRED_QUIET ON)
  set(source "int main(void) { return 0; }")
  if(GRIDLAB_USES_OPENMP)
    set(CMAKE_REQUIRED_FLAGS ${OpenMP_C_FLAGS})
    set(source "#include <omp.h>\nint main(void) { return omp_get_max_threads(); }")
  endif()
  check_c_source_compiles("${source}" GRIDLAB_CAN_LINK_STATICALLY)
  if(GRIDLAB_CAN_LINK_STATICALLY AND NOT GRIDLAB_SANITIZE AND NOT CMAKE_C_FLAGS MATCHES sanitize)
    target_link_options(${target} PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
  endif()
endfunction()
