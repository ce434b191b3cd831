/* The workers' stopwatch by itself. The work is a fixed amount of CPU time, so no bound depends on
 * the speed of the machine. */
#define _GNU_SOURCE
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/core/libexec/clock.h"
#include "bench/core/libexec/linux.h"
#include "bench/core/process/cpu.h"
#include "bench/lab/worker/work_clock.h"
#include "tests/support/test.h"

static void work_for(uint64_t nanoseconds) {
    const uint64_t until = clock_ns(CLOCK_THREAD_CPUTIME_ID) + nanoseconds;
    while (clock_ns(CLOCK_THREAD_CPUTIME_ID) < until) {
    }
}

/* A process that takes this one's CPU for a few microseconds, thousands of times a second. */
static pid_t start_restless_neighbour(void) {
    cpu_pin(0, cpu_present());
    cpu_set_t allowed;
    assert_int_equal(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    assert_int_equal(CPU_COUNT(&allowed), 1);
    const pid_t neighbour = fork();
    assert_true(neighbour >= 0);
    if (neighbour == 0) {
        linux_end_with_parent(SIGKILL);
        for (;;) {
            usleep(30);
        }
    }
    return neighbour;
}

TEST(a_short_wait_between_solves_does_not_come_off_them) {
    if (access("/proc/self/schedstat", R_OK) != 0) {
        skip();
    }
    enum { SOLVES = 2000, RESET_NS = 20000, SOLVE_NS = 100000 };
    const pid_t neighbour = start_restless_neighbour();
    uint32_t too_short = 0;
    for (uint32_t i = 0; i < SOLVES; i++) {
        work_for(RESET_NS);
        work_clock_start();
        work_for(SOLVE_NS);
        too_short += work_clock_stop() * 1e9 < SOLVE_NS;
    }
    kill(neighbour, SIGKILL);
    waitpid(neighbour, NULL, 0);
    assert_int_equal(too_short, 0);
}

TEST(a_lone_thread_sees_no_work_of_others) {
    for (int32_t i = 0; i < 10000; i++) {
        assert_true(other_threads_seconds() == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_thread_sees_no_work_of_others),
        cmocka_unit_test(a_short_wait_between_solves_does_not_come_off_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
