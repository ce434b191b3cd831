# Nothing but its work goes into a contestant's time. The work here is a fixed amount of CPU time or
# of sleep, so no bound depends on the speed of the machine.
# bats file_tags=thorough,long
load ../support/cli
load ../support/programs
load ../support/results

# write_solver PATH BEFORE: the example solver of tanks, which first runs the code BEFORE on a row of
# 44 tanks. Standard input gives the declarations that this needs. burn() takes 2 ms of CPU time.
write_solver() {
    write_tanks_solver "$1" "#include <time.h>
#include <unistd.h>
static void burn(void) { for (clock_t end = clock() + 2000; clock() < end;) {} }
$(cat)" "if (input->count == 44) { $2 }
return example(input, answer);"
}

# build_library SOURCE LIBRARY OPTION...
build_library() {
    cc -shared -fPIC -I"$BUILD/share/gridlab/include" "$1" -o "$2" "${@:3}"
}

# bench_44_tanks OPTION...: races against plan on one row of 44 tanks, into a new r.csv.
bench_44_tanks() {
    gridlab gen tanks --size 44 >a.in
    rm -f r.csv
    gridlab bench --problem tanks --input a.in --variant plan --rounds 3 -o r.csv "$@"
}

# least_time CONDITION...: prints the least time of those rows of r.csv.
least_time() {
    columns r.csv wall_ns "$@" | least
}

# crowded COMMAND...: three loops want the same CPU as the command.
crowded() (
    taskset -cp "$(last_allowed_cpu)" "$BASHPID"
    trap 'jobs -p | xargs kill' EXIT
    for _ in 1 2 3; do
        "$DETACH" timeout 60 sh -c 'while :; do :; done' 3>&- &
    done
    "$@"
)

need_waiting_times() {
    [ -e /proc/self/schedstat ] || skip 'the system does not say how long a thread waits for a CPU'
}

# bytes_from_disk COMMAND...: prints how much the command read from a disk. A shell's count starts at
# zero, and takes in those of its children.
bytes_from_disk() (
    local shell=$BASHPID
    "$@" >&2
    sed -n 's/^read_bytes: //p' "/proc/$shell/io"
)

@test "a solver is timed without what it remembers" {
    # Each solver burns only in its first call, and so has to burn in every timed one.
    expect_to_burn() {
        write_solver a.c "$1"
        bench_44_tanks --solver a.c
        assert_between "$(least_time variant=a.c)" 1.9e6
    }
    expect_to_burn 'if (!seen++) burn();' <<<'static int seen;'
    expect_to_burn 'if (!seen++) burn();' <<<'static __thread int seen;'
    expect_to_burn 'if (!(*seen)++) burn();' <<'END'
#include <stdlib.h>
static int *seen;
__attribute__((constructor)) static void start(void) { seen = calloc(1, 4); }
END
    expect_to_burn 'if (!seen++) { burn(); pthread_t thread; pthread_create(&thread, 0, stay, 0); }' <<'END'
#include <pthread.h>
static int seen;
static void *stay(void *nothing) { pause(); return nothing; }
END
}

@test "a library that cannot be unloaded is timed without what it remembers" {
    write_solver a.c 'if (!seen++) burn();' <<<'static int seen;'
    build_library a.c a.so -Wl,-z,nodelete
    run -0 bench_44_tanks --solver a.so
    assert_output --partial 'cannot be unloaded'
    assert_between "$(least_time variant=a.so)" 1.9e6
}

@test "a family gets more inputs where they can be learnt, and keeps them" {
    write_suite 'rounds = 3' 'problem = firestorm' 'sizes = 3' 'steps = 0' 'phases = answer' \
        'variants = copy+bfs' '[ragged]' 'family = noise' '[even]' 'family = solid'
    bench
    # The solid boards are all equal.
    columns r.csv inputs workload=even | distinct | assert_lines 1
    local inputs
    inputs=$(columns r.csv inputs workload=ragged | distinct)
    build_is_sanitized || assert_between "$inputs" 5

    sed -i '4,$d' r.csv
    bench --resume
    columns r.csv inputs workload=ragged | distinct | assert_lines "$inputs"
}

@test "no timed solve waits for a page" {
    skip_if_sanitized 'a sanitizer has an allocator of its own'
    write_suite 'rounds = 3' '[w]' 'problem = firestorm' 'family = solid' 'sizes = 8' 'steps = 0' \
        'phases = answer' 'variants = copy+dfs, copy+bfs' 'counts = yes'
    bench
    columns r.csv variant,page_faults role=variant | distinct | assert_lines copy+bfs,0 copy+dfs,0

    # This solver writes to 768 pages.
    write_solver a.c 'touch_pages();' <<'END'
#include <stdlib.h>
#include <sys/mman.h>
static volatile char kept[1 << 20];
static void touch_pages(void) {
    volatile char *heap = malloc(40 << 20);
    volatile char *map = mmap(0, 1 << 20, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < 1 << 20; i += 4096) {
        if (map[i]) abort();
        kept[i] = heap[i] = map[i] = 1;
    }
    free((void *)heap);
    munmap((void *)map, 1 << 20);
}
END
    gridlab gen tanks --size 44 >a.in
    gridlab explain tanks a.c --input a.in --format csv >counts.csv
    assert_between "$(columns counts.csv page_faults variant=a.c)" 0 3
}

@test "a program pays for its pages" {
    skip_if_sanitized 'a sanitized build has no counts'
    cat >a.c <<'END'
#include <stdio.h>
volatile char pages[1000 << 12];
int main(void) {
    for (int i = 0; i < 1000; i++) pages[i << 12] = 1;
    puts("0");
}
END
    echo 4 0 1 1 1 1 >a.in
    gridlab explain tanks a.c --input a.in --format csv >counts.csv
    assert_between "$(columns counts.csv page_faults variant=a.c)" 3 1500
}

@test "a wait for the CPU is not work" {
    need_waiting_times
    write_suite 'inputs = 1' 'problem = firestorm' 'sizes = 1' 'steps = 30' 'variants = spin' \
        '[w]' 'timers = kernel, process' 'phases = total, steps'
    FAULT_SPIN=1 crowded faulty_bench --rounds 1
    # By the wall, its 30 ms of work take about 120 ms.
    assert_between "$(least_time variant=spin timer=kernel phase=total)" 28e6 70e6
    assert_between "$(least_time variant=spin timer=kernel phase=steps)" 28e6 70e6
    assert_between "$(least_time variant=spin timer=process phase=total)" 28e6 70e6
}

# The first thread sleeps while another works for 20 ms. One of those ends, and the other stays.
@test "the wait of another thread is not work" {
    skip_if_sanitized 'a sanitizer has threads of its own'
    need_waiting_times
    cat >work <<'END'
#include <pthread.h>
#include <semaphore.h>
static sem_t done;
static void *work(void *stays) {
    for (int i = 0; i < 10; i++) burn();
    sem_post(&done);
    if (stays) pause();
    return 0;
}
END
    write_solver ends.c 'pthread_t t; pthread_create(&t, 0, work, 0); pthread_join(t, 0); usleep(5000);' <work
    write_solver stays.c 'pthread_t t; pthread_create(&t, 0, work, &t); sem_wait(&done);' <work
    crowded bench_44_tanks --solver ends.c --solver stays.c --rounds 1
    # By the wall, they take over 80 ms.
    assert_between "$(least_time variant=ends.c)" 24e6 45e6
    assert_between "$(least_time variant=stays.c)" 19e6 40e6
}

@test "sleeping is paid for" {
    write_solver solver.c 'usleep(20000);' </dev/null
    cat >alone.c <<'END'
#include <unistd.h>
int main(void) {
    usleep(20000);
    execlp("gridlab-solve", "a", "tanks", (char *)0);
}
END
    write_script family 'gridlab-solve tanks; sleep 0.02'
    bench_44_tanks --solver solver.c --program alone.c --program family
    assert_between "$(least_time variant=solver.c)" 19e6
    assert_between "$(least_time variant=alone.c)" 19e6
    assert_between "$(least_time variant=family)" 19e6
}

@test "a round has its own addresses, and its workers share them" {
    skip_if_sanitized 'a sanitizer lays out the memory itself'
    setarch -R true || skip 'the system does not let a program fix its addresses'
    write_suite 'rounds = 3' '[w]' 'problem = firestorm' 'sizes = 2' 'steps = 1' 'inputs = 1' \
        'variants = on-request, on-request@portable'
    FAULT=addresses faulty_bench
    # The last nine workers are those of the rounds: two contestants and the control in each.
    for column in 1 2 3; do
        tail -n 9 addresses | cut -d' ' -f$column | uniq -c | awk '{ print $1 }' | assert_lines 3 3 3
    done
}

# Each blob search of firestorm has a function `largest`.
@test "no edit elsewhere moves a built-in variant within its cache lines" {
    nm -t d "$BUILD/bin/gridlab-gbench" | awk '$3 == "largest" { print $1 % 64 }' | distinct | assert_lines 0
}

@test "a program that was just linked is read from disk, like an old one" {
    [ -e /proc/self/io ] || skip 'the system does not count what is read from disk'
    cat >a.c <<'END'
const char ballast[16000000] = {1};
int main(void) { return 0; }
END
    cc a.c -o old
    cp old new
    echo 1 >a.in

    local bytes
    cp old probe
    sync probe
    dd if=probe iflag=nocache count=0
    bytes=$(bytes_from_disk cksum probe)
    [ "$bytes" -ge 16000000 ] || skip 'the folder is in memory'

    bytes=$(bytes_from_disk gridlab diff ./old ./new --input a.in --max-seconds 1)
    assert_between "$bytes" 32000000
}

@test "a solver gets its threads" {
    [ "$(count_allowed_cpus)" -ge 2 ] || skip 'there is only one CPU'
    write_solver a.c 'if (!work_in_threads()) return 1;' <<'END'
#include <omp.h>
static int work_in_threads(void) {
    if (omp_get_num_procs() < 2 || omp_get_max_threads() != THREADS) return 0;
#pragma omp parallel
    for (volatile int i = 0; i < 200000; i++) {}
    return 1;
}
END
    unset OMP_NUM_THREADS
    build_library a.c any.so -O2 -fopenmp -DTHREADS='omp_get_num_procs()'
    bench_44_tanks --solver any.so
    assert_between "$(columns r.csv threads variant=any.so | least)" 2

    build_library a.c three.so -O2 -fopenmp -DTHREADS=3
    bench_44_tanks --solver three.so --threads 3
    columns r.csv threads variant=three.so | distinct | assert_lines 3
}
