# A second build of the three programs, with the variants of variants.c added to the registry.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bin)
foreach(folder libexec share)
  file(CREATE_LINK ../../${folder} ${CMAKE_CURRENT_BINARY_DIR}/${folder} SYMBOLIC)
endforeach()

add_library(faulty_registry OBJECT variants.c ${PROJECT_SOURCE_DIR}/variants/registry.c)
target_link_libraries(faulty_registry PRIVATE gridlab_flags)
target_compile_options(faulty_registry PRIVATE -include ${CMAKE_CURRENT_SOURCE_DIR}/list.h)

function(add_faulty_program name library)
  add_executable(faulty-${name} ${ARGN})
  set_target_properties(faulty-${name} PROPERTIES OUTPUT_NAME ${name})
  target_link_libraries(faulty-${name} PRIVATE faulty_registry ${library})
endfunction()
add_faulty_program(gridlab gridlab_lab ${PROJECT_SOURCE_DIR}/bench/cli/main.c)
add_faulty_program(gridlab-solve gridlab_plain ${PROJECT_SOURCE_DIR}/bench/cli/solve_program.c)
add_faulty_program(gridlab-gbench gridlab_gbench)
gridlab_link_statically(faulty-gridlab-solve)

# For tests/scripts/noise.
add_executable(fresh-boards fresh_boards.c)
target_link_libraries(fresh-boards PRIVATE gridlab_internal)
