find_library(CMOCKA_LIBRARY cmocka)
find_path(CMOCKA_INCLUDE_DIR cmocka.h)
if(NOT CMOCKA_LIBRARY OR NOT CMOCKA_INCLUDE_DIR)
  message(FATAL_ERROR "The tests need cmocka (libcmocka-dev); -DGRIDLAB_TESTS=OFF leaves them out")
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(test_flags INTERFACE)
target_link_libraries(test_flags INTERFACE ${CMOCKA_LIBRARY})
target_compile_options(test_flags INTERFACE $<$<CONFIG:Release>:-O1>) # for a shorter build
target_include_directories(test_flags SYSTEM INTERFACE ${CMOCKA_INCLUDE_DIR})
target_compile_definitions(test_flags INTERFACE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           BUILD_DIR="${PROJECT_BINARY_DIR}")

# Each test_*.c in the folder is one test program, labelled with the folder's name.
function(gridlab_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/test_*.c)
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE test_flags ${ARGN})
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES LABELS ${folder} TIMEOUT 600)
  endforeach()
endfunction()

# Each cli/NAME.bats is one test of the command line. A line `# bats file_tags=A,B` gives its labels:
# `thorough` and `toolchains` leave a file to CI, so that ./lab test stays within three minutes, and
# `long` starts it early, so that it does not run alone at the end. A file that skips a test in a
# sanitized build also gets the label `plain`.
function(gridlab_add_cli_tests)
  find_program(BATS bats)
  if(NOT BATS)
    message(FATAL_ERROR "The tests need Bats (bats, bats-assert and bats-support); "
            "-DGRIDLAB_TESTS=OFF leaves them out")
  endif()
  file(GLOB files CONFIGURE_DEPENDS cli/*.bats)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    file(STRINGS ${file} tags REGEX "^# bats file_tags=")
    string(REGEX REPLACE "^# bats file_tags=|," ";" labels "${tags}")
    file(STRINGS ${file} skips REGEX "skip_if_sanitized|build_is_sanitized|need_valgrind")
    if(skips)
      list(APPEND labels plain)
    endif()
    add_test(NAME cli_${name} COMMAND ${BATS} --print-output-on-failure ${file})
    set_tests_properties(cli_${name} PROPERTIES LABELS "cli;${labels}" TIMEOUT 600
                         ENVIRONMENT BUILD=${PROJECT_BINARY_DIR})
    if("long" IN_LIST labels)
      set_tests_properties(cli_${name} PROPERTIES COST 30)
    endif()
  endforeach()
endfunction()

gridlab_add_tests(library gridlab_plain)
target_link_options(test_api PRIVATE -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

if(GRIDLAB_LAB)
  add_subdirectory(faulty)
  gridlab_add_cli_tests()
  gridlab_add_tests(lab gridlab_lab ${CMAKE_DL_LIBS})
  set_tests_properties(test_layouts PROPERTIES LABELS thorough)
  target_sources(test_work_clock PRIVATE ../bench/lab/worker/work_clock.c ../bench/lab/worker/thread_waits.c
                 ../bench/lab/worker/sampling.c)

  set(rich_soil ${PROJECT_SOURCE_DIR}/data/cases/trees/food-past-16-bits)
  file(READ ${rich_soil}.out answer)
  add_test(NAME baseline_on_rich_soil COMMAND gridlab-solve trees ${rich_soil}.in --variant baseline)
  set_tests_properties(baseline_on_rich_soil PROPERTIES LABELS slow
                       PASS_REGULAR_EXPRESSION "^${answer}$")
endif()
