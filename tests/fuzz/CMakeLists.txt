# libFuzzer targets for the parsers. tests/scripts/fuzz builds and runs them.

function(add_fuzzer name source library)
  add_executable(fuzz-${name} ${source})
  target_link_libraries(fuzz-${name} PRIVATE ${library})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
endfunction()

foreach(problem trees firestorm tanks)
  add_fuzzer(${problem} input.c gridlab_internal)
  target_compile_definitions(fuzz-${problem} PRIVATE PROBLEM="${problem}")
endforeach()
add_fuzzer(results results.c gridlab_lab)
add_fuzzer(protocol protocol.c gridlab_plain)
add_fuzzer(callgrind callgrind.c gridlab_lab)
foreach(name suite source output command reports package build)
  add_fuzzer(${name} "${name}.c;fixture.c" gridlab_lab)
endforeach()
target_sources(fuzz-command PRIVATE ${PROJECT_SOURCE_DIR}/bench/core/libexec/orders.c)
target_link_options(fuzz-reports PRIVATE
                    LINKER:--wrap=child_run,--wrap=subject_reopen,--wrap=cache_obtain)
target_link_options(fuzz-suite PRIVATE LINKER:--wrap=g_intern_string)
