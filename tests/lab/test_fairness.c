/* Nothing but its work goes into a contestant's time. The work here is a fixed amount of CPU time
 * or of sleep, so no bound depends on the speed of the machine. */
#include <stdlib.h>
#include <sys/resource.h>

#include "tests/support/solvers.h"

#define SUITE "[suite]\nformat = 1\nrounds = 3\n"
#define BENCH "gridlab bench --suite s -o r.csv"
#define ON_ONE_INPUT                                                                               \
    "gridlab gen tanks --size 44 > a.in; rm -f r.csv;"                                             \
    "gridlab bench --problem tanks --input a.in --variant plan --rounds 3 -o r.csv"

/* Three loops that want the same CPU as the command that follows. */
#define CROWDED                                                                                    \
    "taskset -pc $(taskset -pc $$ | sed 's/.*[ ,-]//') $$ > /dev/null;"                            \
    "for i in 1 2 3; do $DETACH timeout 60 sh -c 'while :; do :; done' & done;"                    \
    "trap 'kill $(jobs -p)' EXIT;"

static const char *column_of(const char *column, const char *pattern) {
    return shell(0,
                 "n=$(head -1 r.csv | tr , '\\n' | grep -nx %s | cut -d: -f1);"
                 "sed 's/\"[^\"]*\"//g' r.csv | grep -e '%s' | cut -d, -f$n | sort -gu",
                 column, pattern);
}

static double least_time(const char *pattern) {
    return strtod(column_of("wall_ns", pattern), NULL);
}

static bool is_sanitized(void) {
    return strstr(shell(0, "gridlab-gbench --describe"), "-fsanitize") != NULL;
}

/* The example solver of tanks, which first runs `before` on a row of 44 tanks. */
static void write_solver(const char *path, const char *head, const char *before) {
    g_autofree char *whole_head = g_strconcat(
        "#include <time.h>\n#include <unistd.h>\n"
        "static void burn(void) { for (clock_t end = clock() + 2000; clock() < end;) {} }\n",
        head, NULL);
    g_autofree char *body =
        g_strdup_printf("if (input->count == 44) { %s }\nreturn example(input, answer);", before);
    write_tanks_solver(path, whole_head, body);
}

TEST(a_solver_is_timed_without_what_it_remembers) {
    static const char *const memories[][2] = {
        {"static int seen;", "if (!seen++) burn();"},
        {"static __thread int seen;", "if (!seen++) burn();"},
        {"#include <stdlib.h>\nstatic int *seen;\n"
         "__attribute__((constructor)) static void start(void) { seen = calloc(1, 4); }",
         "if (!(*seen)++) burn();"},
        {"#include <pthread.h>\nstatic int seen;\nstatic void *stay(void *a) { pause(); return a; "
         "}",
         "if (!seen++) { burn(); pthread_t thread; pthread_create(&thread, 0, stay, 0); }"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(memories); i++) {
        write_solver("a.c", memories[i][0], memories[i][1]);
        shell(0, ON_ONE_INPUT " --solver a.c");
        assert_true(least_time(",a.c,") > 1.9e6);
    }
    write_solver("a.c", memories[0][0], memories[0][1]);
    assert_shell(0, "cannot be unloaded",
                 "cc -shared -fPIC -Wl,-z,nodelete -I\"$BUILD/share/gridlab/include\" a.c -o "
                 "a.so;" ON_ONE_INPUT " --solver a.so");
    assert_true(least_time(",a.so,") > 1.9e6);
}

TEST(a_family_gets_more_inputs_where_they_can_be_learnt_and_keeps_them) {
    write_file("s",
               SUITE "problem = firestorm\nsizes = 3\nsteps = 0\nphases = answer\n"
                     "variants = copy+bfs\n[ragged]\nfamily = noise\n[even]\nfamily = solid\n");
    shell(0, BENCH);
    assert_string_equal(column_of("inputs", ",even,"), "1\n"); /* its boards are all equal */
    g_autofree char *inputs = g_strdup(column_of("inputs", ",ragged,"));
    assert_true(is_sanitized() || strtod(inputs, NULL) > 4);
    shell(0, "sed -i '4,$d' r.csv;" BENCH " --resume");
    assert_string_equal(column_of("inputs", ",ragged,"), inputs);
}

TEST(no_timed_solve_waits_for_a_page) {
    if (is_sanitized()) {
        skip(); /* a sanitizer has an allocator of its own */
    }
    write_file("s", SUITE "[w]\nproblem = firestorm\nfamily = solid\nsizes = 8\nsteps = 0\n"
                          "phases = answer\nvariants = copy+dfs, copy+bfs\ncounts = yes\n");
    shell(0, BENCH);
    assert_string_equal(column_of("page_faults", ",variant,copy"), "0\n");
    write_solver("a.c", "#include <stdlib.h>\n#include <sys/mman.h>\nstatic char kept[1 << 20];",
                 "volatile char *heap = malloc(40 << 20); volatile char *map = mmap(0, 1 << 20, "
                 "PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);"
                 "for (int i = 0; i < 1 << 20; i += 4096) { if (map[i]) abort(); "
                 "((volatile char *)kept)[i] = heap[i] = map[i] = 1; }"
                 "free((void *)heap); munmap((void *)map, 1 << 20);");
    shell(0, "gridlab gen tanks --size 44 > a.in;"
             "gridlab explain tanks a.c --input a.in --format csv > r.csv");
    assert_in_range(strtod(column_of("page_faults", "^a.c,"), NULL), 0, 3); /* of 768 pages */
}

TEST(a_program_pays_for_its_pages) {
    write_file("a.c", "#include <stdio.h>\nvolatile char a[1000 << 12];\nint main(void) {"
                      "for (int i = 0; i < 1000; i++) a[i << 12] = 1; puts(\"0\"); }");
    if (is_sanitized()) {
        skip(); /* it has no counts */
    }
    shell(0,
          "echo 4 0 1 1 1 1 > a.in; gridlab explain tanks a.c --input a.in --format csv > r.csv");
    assert_in_range(strtod(column_of("page_faults", "^a.c,"), NULL), 3, 1500);
}

TEST(a_wait_for_the_cpu_is_not_work) {
    if (!g_file_test("/proc/self/schedstat", G_FILE_TEST_EXISTS)) {
        skip();
    }
    write_file("s",
               SUITE "inputs = 1\nproblem = firestorm\nsizes = 1\nsteps = 30\nvariants = spin\n"
                     "[w]\ntimers = kernel, process\nphases = total, steps\n");
    shell(0, CROWDED "FAULT_SPIN=1 \"$FAULTY\"/bin/" BENCH " --rounds 1");
    static const char *const cases[] = {",kernel,total,firestorm,w,spin,",
                                        ",kernel,steps,firestorm,w,spin,",
                                        ",process,total,firestorm,w,spin,"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_in_range(least_time(cases[i]), 28e6, 70e6); /* its wall time is about 120 ms */
    }
}

/* The first thread sleeps while another works for 20 ms. One of those ends, and the other stays. */
TEST(the_wait_of_another_thread_is_not_work) {
    if (is_sanitized() || !g_file_test("/proc/self/schedstat", G_FILE_TEST_EXISTS)) {
        skip();
    }
    const char *head = "#include <pthread.h>\n#include <semaphore.h>\nstatic sem_t done;\n"
                       "static void *work(void *stays) { for (int i = 0; i < 10; i++) burn();\n"
                       "sem_post(&done); if (stays) pause(); return 0; }";
    write_solver("ends.c", head,
                 "pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0); usleep(5000);");
    write_solver("stays.c", head, "pthread_t t; pthread_create(&t, 0, work, &t); sem_wait(&done);");
    shell(0, "gridlab gen tanks --size 44 > a.in;" CROWDED "gridlab bench --problem tanks "
             "--input a.in --variant plan --solver ends.c --solver stays.c --rounds 1 -o r.csv");
    assert_in_range(least_time(",ends.c,"), 24e6, 45e6); /* by the wall they take over 80 ms */
    assert_in_range(least_time(",stays.c,"), 19e6, 40e6);
}

TEST(sleeping_is_paid_for) {
    write_solver("solver.c", "", "usleep(20000);");
    write_file("alone.c", "#include <unistd.h>\nint main(void) { usleep(20000);"
                          "execlp(\"gridlab-solve\", \"a\", \"tanks\", (char *)0); }");
    write_file("family", "#!/bin/sh\ngridlab-solve tanks; sleep 0.02\n");
    shell(0,
          "chmod +x family;" ON_ONE_INPUT " --solver solver.c --program alone.c --program family");
    assert_true(least_time(",solver.c,") > 19e6);
    assert_true(least_time(",alone.c,") > 19e6);
    assert_true(least_time(",family,") > 19e6);
}

TEST(a_round_has_its_own_addresses_and_its_workers_share_them) {
    if (is_sanitized() || strstr(shell(0, "setarch -R echo allowed; true"), "allowed") == NULL) {
        skip();
    }
    write_file("s", SUITE "[w]\nproblem = firestorm\nsizes = 2\nsteps = 1\ninputs = 1\n"
                          "variants = on-request, on-request@portable\n");
    shell(0, "FAULT=addresses \"$FAULTY\"/bin/" BENCH);
    /* The last nine workers are those of the rounds: two contestants and the control. */
    for (int column = 1; column <= 3; column++) {
        assert_string_equal(
            shell(0, "tail -9 addresses | cut -d' ' -f%d | uniq -c | awk '{ print $1 }' | xargs",
                  column),
            "3 3 3\n");
    }
}

/* `largest` is each blob search of firestorm. */
TEST(no_edit_elsewhere_moves_a_built_in_variant_within_its_cache_lines) {
    assert_string_equal(shell(0, "nm -t d \"$BUILD/bin/gridlab-gbench\" |"
                                 "awk '$3 == \"largest\" { print $1 %% 64 }' | sort -u"),
                        "0\n");
}

static int64_t bytes_from_disk(const char *command) {
    struct rusage before;
    struct rusage after;
    getrusage(RUSAGE_CHILDREN, &before);
    shell(0, "%s", command);
    getrusage(RUSAGE_CHILDREN, &after);
    return (after.ru_inblock - before.ru_inblock) * 512;
}

TEST(a_program_that_was_just_linked_is_read_from_disk_like_an_old_one) {
    write_file("a.c", "const char ballast[16000000] = {1};\nint main(void) { return 0; }\n");
    shell(0, "cc a.c -o old; cp old new; cp old probe; sync probe; echo 1 > a.in");
    if (bytes_from_disk("dd if=probe iflag=nocache count=0; cksum probe") < 16000000) {
        skip(); /* the folder is in memory */
    }
    assert_true(bytes_from_disk("gridlab diff ./old ./new --input a.in --max-seconds 1") >=
                32000000);
}

TEST(a_solver_gets_its_threads) {
    if (g_get_num_processors() < 2) {
        skip();
    }
    write_solver("a.c", "#include <omp.h>",
                 "if (omp_get_num_procs() < 2 || omp_get_max_threads() != THREADS) return 1;\n"
                 "#pragma omp parallel\nfor (volatile int i = 0; i < 200000; i++) {}\n");
    shell(0, "cc -O2 -fopenmp -shared -fPIC -I\"$BUILD/share/gridlab/include\" a.c -o any.so "
             "-DTHREADS='omp_get_num_procs()'; unset OMP_NUM_THREADS;" ON_ONE_INPUT
             " --solver any.so");
    assert_true(strtod(column_of("threads", ",any.so,"), NULL) >= 2);
    shell(0, "cc -O2 -fopenmp -shared -fPIC -I\"$BUILD/share/gridlab/include\" a.c -o three.so "
             "-DTHREADS=3;" ON_ONE_INPUT " --solver three.so --threads 3");
    assert_string_equal(column_of("threads", ",three.so,"), "3\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(a_solver_is_timed_without_what_it_remembers),
        shell_test(a_family_gets_more_inputs_where_they_can_be_learnt_and_keeps_them),
        shell_test(no_timed_solve_waits_for_a_page),
        shell_test(a_program_pays_for_its_pages),
        shell_test(a_wait_for_the_cpu_is_not_work),
        shell_test(the_wait_of_another_thread_is_not_work),
        shell_test(sleeping_is_paid_for),
        shell_test(a_round_has_its_own_addresses_and_its_workers_share_them),
        shell_test(no_edit_elsewhere_moves_a_built_in_variant_within_its_cache_lines),
        shell_test(a_program_that_was_just_linked_is_read_from_disk_like_an_old_one),
        shell_test(a_solver_gets_its_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
