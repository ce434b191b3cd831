# libgridlab and gridlab-solve. They need only a C compiler.

find_package(Threads REQUIRED)
add_library(gridlab_runtime INTERFACE)
target_link_libraries(gridlab_runtime INTERFACE Threads::Threads)
set(GRIDLAB_USES_OPENMP OFF)
if(GRIDLAB_OPENMP)
  find_package(OpenMP COMPONENTS C)
  set(GRIDLAB_USES_OPENMP ${OpenMP_C_FOUND})
endif()
if(GRIDLAB_USES_OPENMP)
  separate_arguments(openmp_flags NATIVE_COMMAND "${OpenMP_C_FLAGS}")
  set_source_files_properties(variants/parallel.c PROPERTIES COMPILE_OPTIONS "${openmp_flags}")
  # The C compiler links with its flag, so that a static link works too. The C++ compiler may be of
  # another make, to which that flag means another runtime or nothing, so it gets the libraries.
  target_link_options(gridlab_runtime INTERFACE "$<$<LINK_LANGUAGE:C>:${openmp_flags}>")
  foreach(library IN LISTS OpenMP_C_LIBRARIES)
    target_link_libraries(gridlab_runtime INTERFACE $<$<LINK_LANGUAGE:CXX>:${library}>)
  endforeach()
endif()

# Each *_kernel.c is compiled once for each instruction set, and only those files get its flags.
# variants/isa.c tests for the same features at run time.
set(instruction_sets scalar)
include(CheckSymbolExists)
check_symbol_exists(__x86_64__ "" GRIDLAB_ON_X86)
check_symbol_exists(__AARCH64EL__ "" GRIDLAB_ON_ARM)
if(GRIDLAB_ON_X86)
  list(APPEND instruction_sets avx2 avx512)
  set(flags_avx2 -mavx2 -mbmi -mbmi2 -mpopcnt)
  set(flags_avx512 ${flags_avx2} -mavx512bw -mavx512dq -mavx512vl -mavx512vbmi -mgfni)
  set(kernels_macro GRIDLAB_X86_KERNELS)
  if(GRIDLAB_EMULATE_AVX512)
    set(emulation ${PROJECT_SOURCE_DIR}/tests/emulation)
    set(flags_avx512 -isystem ${emulation} -Wno-psabi)
    set_source_files_properties(variants/isa.c PROPERTIES
                                COMPILE_OPTIONS "-include;${emulation}/claim_avx512.h")
  endif()
elseif(GRIDLAB_ON_ARM)
  list(APPEND instruction_sets neon)
  set(kernels_macro GRIDLAB_ARM_KERNELS)
endif()
target_compile_definitions(gridlab_flags INTERFACE ${kernels_macro})

function(gridlab_add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE gridlab_flags)
  # A loop's place in its cache line can decide a race, so no edit elsewhere may change it.
  target_compile_options(${name} PRIVATE -falign-functions=64 -falign-loops=64)
  set_target_properties(${name} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  set(library_objects ${library_objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS engine/*.c variants/*.c)
file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS variants/*_kernel.c)
list(REMOVE_ITEM library_sources ${kernel_sources})
set(library_objects)
gridlab_add_objects(gridlab_objects ${library_sources})
foreach(isa IN LISTS instruction_sets)
  string(TOUPPER ${isa} macro)
  gridlab_add_objects(gridlab_${isa} ${kernel_sources})
  target_compile_definitions(gridlab_${isa} PRIVATE KERNEL_${macro})
  target_compile_options(gridlab_${isa} PRIVATE ${flags_${isa}})
endforeach()

# The project's own programs and tests also use the internal functions.
add_library(gridlab_internal STATIC ${library_objects})
target_link_libraries(gridlab_internal PUBLIC gridlab_flags gridlab_runtime)

# Users get only the gridlab_ symbols. An archive hides nothing by itself, so its objects are
# first joined into one, whose other symbols are made local.
if(BUILD_SHARED_LIBS OR NOT CMAKE_OBJCOPY OR APPLE)
  add_library(gridlab_library ${library_objects})
else()
  set(joined ${PROJECT_BINARY_DIR}/gridlab.o)
  list(TRANSFORM instruction_sets PREPEND gridlab_ OUTPUT_VARIABLE kernel_targets)
  add_custom_command(OUTPUT ${joined}
                     COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${joined} ${library_objects}
                     COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${joined}
                     DEPENDS gridlab_objects ${kernel_targets} ${library_objects}
                     COMMAND_EXPAND_LISTS VERBATIM)
  add_library(gridlab_library STATIC ${joined})
endif()
add_library(gridlab::gridlab ALIAS gridlab_library)
set_target_properties(gridlab_library PROPERTIES OUTPUT_NAME gridlab EXPORT_NAME gridlab
                      LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION 1)
target_include_directories(gridlab_library INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(gridlab_library PRIVATE ${CMAKE_THREAD_LIBS_INIT})
set(openmp_runtime "")
if(GRIDLAB_USES_OPENMP AND "gomp" IN_LIST OpenMP_C_LIB_NAMES)
  set(openmp_runtime -lgomp)
elseif(GRIDLAB_USES_OPENMP)
  set(openmp_runtime ${OpenMP_C_LIBRARIES})
endif()
target_link_libraries(gridlab_library PRIVATE ${openmp_runtime})

# The part of the lab that needs only libc.
set(plain_sources cli/solve.c tools/solve.c
    judge/check/lockstep.c core/base/input_file.c core/base/progress.c
    core/libexec/clock.c core/base/range.c core/base/figures.c core/base/terms.c core/subject/protocol.c)
list(TRANSFORM plain_sources PREPEND ${PROJECT_SOURCE_DIR}/bench/)
add_library(gridlab_plain STATIC ${plain_sources})
target_link_libraries(gridlab_plain PUBLIC gridlab_internal)

add_executable(gridlab-solve bench/cli/solve_program.c)
target_link_libraries(gridlab-solve PRIVATE gridlab_plain)
gridlab_link_statically(gridlab-solve)
get_target_property(is_static gridlab-solve LINK_OPTIONS)
if(is_static AND GRIDLAB_USES_OPENMP AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  target_compile_definitions(gridlab-solve PRIVATE GRIDLAB_WRAPS_SYSCONF)
  target_link_options(gridlab-solve PRIVATE -Wl,--wrap=sysconf)
endif()
