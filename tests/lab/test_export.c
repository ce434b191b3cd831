/* compare --format json, on results whose figures are known. */
#include <jansson.h>

#include "tests/support/shell.h"

#define HEADER "format,run,round,timer,phase,problem,workload,variant,wall_ns,cpu_ns,status\n"

static json_t *export(const char *files) {
    shell(0, "gridlab compare %s --format json > out.json 2> messages", files);
    json_t *all = json_load_file("out.json", JSON_REJECT_DUPLICATES, NULL);
    assert_non_null(all);
    return all;
}

/* It has all that the dashboards and compare.py read. */
static void assert_entry(json_t *all, size_t index, const char *name, double wall, double cpu) {
    const char *found = NULL;
    const char *unit = NULL;
    double real_time = 0;
    double cpu_time = 0;
    int iterations = 0;
    int threads = 0;
    assert_int_equal(json_unpack(json_array_get(json_object_get(all, "benchmarks"), index),
                                 "{ss ss sf sf si si}", "name", &found, "time_unit", &unit,
                                 "real_time", &real_time, "cpu_time", &cpu_time, "iterations",
                                 &iterations, "threads", &threads),
                     0);
    assert_string_equal(found, name);
    assert_string_equal(unit, "ns");
    assert_true(ABS(real_time - wall) < 1e-6 && ABS(cpu_time - cpu) < 1e-6);
    assert_true(iterations >= 1 && threads == 1);
}

TEST(each_timed_contestant_is_one_entry) {
    write_file("a.csv", HEADER "1,a,1,kernel,total,tanks,w,plan,100,200,ok\n"
                               "1,a,2,kernel,total,tanks,w,plan,100,200,ok\n"
                               "1,a,1,kernel,total,tanks,w,\"한 \"\"b\\\",400,,ok\n"
                               "1,a,2,kernel,total,tanks,w,\"한 \"\"b\\\",400,,ok\n"
                               "1,a,1,kernel,total,tanks,w,bad,,,wrong\n"
                               "1,a,1,kernel,total,tanks,v,bad,1,1,ok\n");
    json_t *all = export("a.csv");
    assert_true(json_is_array(json_object_get(json_object_get(all, "context"), "caches")));
    assert_int_equal(json_array_size(json_object_get(all, "benchmarks")), 2);
    assert_entry(all, 0, "tanks/w/kernel/total/plan", 100, 200);
    assert_entry(all, 1, "tanks/w/kernel/total/한 \"b\\", 400, 400);
    json_decref(all);
    assert_shell(0, "tanks/w/kernel/total/bad is left out", "cat messages");
    assert_shell(0, "tanks/v/kernel/total/bad is left out", "cat messages");
    shell(1, "gridlab compare a.csv --format json --fail-if-slower 5");
    shell(2, "gridlab compare a.csv --format json --summary");
}

TEST(two_runs_share_no_name) {
    write_file("a.csv", HEADER "1,a,1,kernel,total,tanks,w,plan,100,100,ok\n"
                               "1,b,1,kernel,total,tanks,w,plan,300,300,ok\n");
    json_t *all = export("a.csv");
    assert_entry(all, 0, "tanks/w/kernel/total/plan", 100, 100);
    assert_entry(all, 1, "tanks/w/kernel/total/plan/run:2", 300, 300);
    json_decref(all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        shell_test(each_timed_contestant_is_one_entry),
        shell_test(two_runs_share_no_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
