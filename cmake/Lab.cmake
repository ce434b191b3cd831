# gridlab, gridlab-gbench, their helpers and their data.

find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(GLIB IMPORTED_TARGET glib-2.0>=2.70)
  pkg_check_modules(JANSSON IMPORTED_TARGET jansson)
  pkg_check_modules(ICU IMPORTED_TARGET icu-uc)
  pkg_check_modules(DW IMPORTED_TARGET libdw)
  pkg_check_modules(SECCOMP libseccomp>=2.5)
  pkg_check_modules(YAML IMPORTED_TARGET yaml-0.1)
  pkg_check_modules(ZLIB IMPORTED_TARGET zlib)
endif()
find_package(benchmark QUIET)
find_library(CSV_LIBRARY csv)
find_path(CSV_INCLUDE_DIR csv.h)
find_library(IBERTY_LIBRARY iberty)
find_path(IBERTY_INCLUDE_DIR libiberty/demangle.h)
if(NOT GLIB_FOUND OR NOT JANSSON_FOUND OR NOT ICU_FOUND OR NOT ZLIB_FOUND OR NOT benchmark_FOUND
   OR NOT SECCOMP_FOUND OR NOT YAML_FOUND OR NOT CSV_LIBRARY OR NOT DW_FOUND
   OR NOT IBERTY_LIBRARY OR NOT IBERTY_INCLUDE_DIR)
  message(FATAL_ERROR "The lab needs pkg-config, GLib, Jansson, libcsv, libyaml, ICU, zlib, "
          "libseccomp, libdw, libiberty and Google Benchmark. ./lab installs them; "
          "-DGRIDLAB_LAB=OFF builds only the library and gridlab-solve.")
endif()

set(CMAKE_CXX_STANDARD 17)

add_library(gridlab_system STATIC bench/core/libexec/folder.c bench/core/libexec/linux.c
            bench/core/libexec/predictor.c)
target_link_libraries(gridlab_system PUBLIC gridlab_flags)

file(GLOB_RECURSE lab_sources CONFIGURE_DEPENDS bench/*.c)
list(FILTER lab_sources EXCLUDE REGEX "/bench/(core/libexec|lab/worker)/[^/]*$")
list(FILTER lab_sources EXCLUDE REGEX "/cli/(main|[a-z]+_program)\\.c$")
list(REMOVE_ITEM lab_sources ${plain_sources})
add_library(gridlab_lab STATIC ${lab_sources})
# None of this is ever timed, and it is most of a first build. So it is optimized only lightly, and
# GLib's headers are compiled once. A file that sets a feature macro must read them itself.
target_compile_options(gridlab_lab PRIVATE $<$<CONFIG:Release>:-Og>)
target_precompile_headers(gridlab_lab PRIVATE <glib.h>)
foreach(source IN LISTS lab_sources)
  file(STRINGS ${source} feature_macro REGEX "^#define _GNU_SOURCE")
  if(feature_macro)
    set_source_files_properties(${source} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
  endif()
endforeach()
# A suite's `compiler` builds the variants again, with these flags and archives.
list(JOIN flags_avx2 " " avx2_words)
list(JOIN flags_avx512 " " avx512_words)
list(JOIN openmp_runtime " " runtime_words)
set(variant_words "-D_DEFAULT_SOURCE -D_XOPEN_SOURCE=700")
if(kernels_macro)
  string(APPEND variant_words " -D${kernels_macro}")
endif()
set(program_words "")
if(GRIDLAB_SANITIZE)
  set(program_words -fsanitize=${GRIDLAB_SANITIZE})
endif()
set_source_files_properties(bench/core/subject/rebuild.c PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
set_property(SOURCE bench/core/subject/rebuild.c PROPERTY COMPILE_DEFINITIONS
             "GRIDLAB_AVX2_FLAGS=\" ${avx2_words}\"" "GRIDLAB_AVX512_FLAGS=\" ${avx512_words}\""
             "GRIDLAB_VARIANT_FLAGS=\"${variant_words}\"" "GRIDLAB_PROGRAM_FLAGS=\"${program_words}\""
             "GRIDLAB_RUNTIME_FLAGS=\"-pthread ${runtime_words}\"")
set_target_properties(gridlab_plain gridlab_internal PROPERTIES
                      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gridlab)
install(TARGETS gridlab_plain gridlab_internal ARCHIVE DESTINATION libexec/gridlab)
target_include_directories(gridlab_lab SYSTEM PUBLIC ${CSV_INCLUDE_DIR})
target_link_libraries(gridlab_lab PUBLIC gridlab_plain gridlab_system PkgConfig::GLIB
                      PkgConfig::JANSSON PkgConfig::ICU PkgConfig::YAML PkgConfig::ZLIB ${CSV_LIBRARY} m)

# Not called gridlab, which a project that embeds this one would take for the library.
add_executable(gridlab_program bench/cli/main.c)
set_target_properties(gridlab_program PROPERTIES OUTPUT_NAME gridlab)
target_link_libraries(gridlab_program PRIVATE gridlab_lab)

# The commit is looked up at every build, but the header changes only when the commit does.
string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" build_flags)
if(GRIDLAB_SANITIZE)
  string(APPEND build_flags " -fsanitize=${GRIDLAB_SANITIZE}")
endif()
set(build_info ${PROJECT_BINARY_DIR}/generated/build_info.h)
add_custom_target(gridlab_build_info BYPRODUCTS ${build_info} VERBATIM
                  COMMAND ${CMAKE_COMMAND} -DOUTPUT=${build_info} -DSOURCE=${PROJECT_SOURCE_DIR}
                  "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}"
                  "-DFLAGS=${build_flags}" -DVERSION=${PROJECT_VERSION}
                  -P ${PROJECT_SOURCE_DIR}/cmake/BuildInfo.cmake)

file(GLOB worker_sources CONFIGURE_DEPENDS bench/lab/worker/*.c bench/lab/worker/*.cpp)
add_library(gridlab_gbench OBJECT ${worker_sources} peers/list.c peers/memcpy.c peers/scanf.c)
add_dependencies(gridlab_gbench gridlab_build_info)
target_include_directories(gridlab_gbench PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(gridlab_gbench PUBLIC gridlab_plain gridlab_system benchmark::benchmark
                      ${CMAKE_DL_LIBS} m)
if(GRIDLAB_OPENCV)
  # Debian's package has neither a pkg-config nor a CMake file.
  find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
  find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)
  find_library(OPENCV_CORE opencv_core REQUIRED)
  target_sources(gridlab_gbench PRIVATE peers/opencv.c peers/opencv_blob.cpp)
  target_compile_definitions(gridlab_gbench PRIVATE GRIDLAB_OPENCV)
  target_include_directories(gridlab_gbench SYSTEM PRIVATE ${OPENCV_INCLUDE_DIR})
  target_link_libraries(gridlab_gbench PUBLIC ${OPENCV_IMGPROC} ${OPENCV_CORE})
endif()
add_executable(gridlab-gbench)
target_link_libraries(gridlab-gbench PRIVATE gridlab_gbench)

function(gridlab_add_helper name)
  add_executable(gridlab_${name} bench/core/libexec/${name}.c ${ARGN})
  target_link_libraries(gridlab_${name} PRIVATE gridlab_system)
  set_target_properties(gridlab_${name} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gridlab)
  gridlab_link_statically(gridlab_${name})
  add_dependencies(gridlab_program gridlab_${name})
  install(TARGETS gridlab_${name} RUNTIME DESTINATION libexec/gridlab)
endfunction()
gridlab_add_helper(guard bench/core/libexec/launch.c bench/core/libexec/orders.c bench/core/libexec/confinement.c
                   bench/core/libexec/broker.c bench/core/libexec/filter.c bench/core/libexec/terminal.c)
gridlab_add_helper(refusals)
# Only the guard needs libseccomp. Where that has no static library, the guard is not static either.
find_library(SECCOMP_ARCHIVE libseccomp.a HINTS ${SECCOMP_LIBRARY_DIRS})
target_link_libraries(gridlab_guard PRIVATE ${SECCOMP_LIBRARIES})
target_link_directories(gridlab_guard PRIVATE ${SECCOMP_LIBRARY_DIRS})
target_include_directories(gridlab_guard SYSTEM PRIVATE ${SECCOMP_INCLUDE_DIRS})
if(NOT SECCOMP_ARCHIVE)
  set_target_properties(gridlab_guard PROPERTIES LINK_OPTIONS "")
endif()
gridlab_add_helper(floor)
gridlab_add_helper(sampler)
# The starts of the sampler and the symbolizer are never timed, so they take the shared libraries.
gridlab_add_helper(symbolizer)
get_directory_property(shared_link_options LINK_OPTIONS)
set_target_properties(gridlab_sampler gridlab_symbolizer PROPERTIES
                      LINK_OPTIONS "${shared_link_options}")
target_link_libraries(gridlab_sampler PRIVATE PkgConfig::DW)
target_include_directories(gridlab_symbolizer SYSTEM PRIVATE ${IBERTY_INCLUDE_DIR})
target_link_libraries(gridlab_symbolizer PRIVATE PkgConfig::GLIB PkgConfig::DW ${IBERTY_LIBRARY})

# It is loaded into other programs, which have no sanitizer's runtime.
add_library(gridlab_usage MODULE bench/core/libexec/usage.c)
target_link_libraries(gridlab_usage PRIVATE gridlab_flags ${CMAKE_DL_LIBS})
set_target_properties(gridlab_usage PROPERTIES OUTPUT_NAME gridlab-usage PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/gridlab
                      COMPILE_OPTIONS -fno-builtin LINK_OPTIONS "")
add_dependencies(gridlab_program gridlab_usage)
install(TARGETS gridlab_usage LIBRARY DESTINATION libexec/gridlab)

file(GLOB_RECURSE data_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     data/* plots/*.gp plots/*.css
     plots/*.js)
list(REMOVE_ITEM data_files data/gridlab.bash)
# The lab works its answers out. A confined program can read the system, and must find none there.
list(FILTER data_files EXCLUDE REGEX "\\.out$")
configure_file(data/gridlab.bash share/bash-completion/completions/gridlab COPYONLY)
install(FILES data/gridlab.bash DESTINATION share/bash-completion/completions RENAME gridlab)
foreach(file IN LISTS data_files)
  string(REGEX REPLACE "^data/" "" installed ${file})
  cmake_path(GET installed PARENT_PATH folder)
  configure_file(${file} share/gridlab/${installed} COPYONLY)
  install(FILES ${file} DESTINATION share/gridlab/${folder})
endforeach()

# `explain` quotes these sources. In the build folder they are links, so that an edit needs no new
# configuration.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/gridlab/source)
foreach(folder engine variants)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/gridlab/source/${folder} SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/gridlab/source)
endforeach()

# Users' solvers are built against these, wherever the system's own headers are.
foreach(header gridlab.h gridlab_solver.h)
  configure_file(engine/include/${header} share/gridlab/include/${header} COPYONLY)
  install(FILES engine/include/${header} DESTINATION share/gridlab/include)
endforeach()
install(DIRECTORY examples/benchmarks examples/checksum examples/dust examples/pairs examples/solvers examples/sort
        DESTINATION share/gridlab/examples)
