/* The counts that `gridlab hunt` maximizes, on the hardest inputs that it has found. */
#include "bench/core/base/instances.h"
#include "bench/tools/hunt/metric.h"
#include "tests/support/test.h"

static uint64_t measure(const char *problem_name, const char *metric, const char *file) {
    const Problem *problem = problem_find(problem_name, NULL);
    g_autoptr(Instance) instance = instance_load(problem, file, NULL);
    uint64_t value = 0;
    assert_true(problem->within_judge(instance));
    assert_int_equal(
        metric_measure(problem_metric(problem, metric, NULL), instance, 0, &value, NULL),
        GRIDLAB_OK);
    return value;
}

TEST(metrics_have_their_known_values) {
    assert_int_equal(measure("trees", "tree-years", CASES "/trees/judge-worst.in"), 13072032);
    assert_int_equal(measure("trees", "tree-years", SOURCE_DIR "/data/hardest/trees/tree-years.in"),
                     13181750);
    assert_int_equal(measure("trees", "oldest", SOURCE_DIR "/data/hardest/trees/oldest.in"), 447);
    assert_int_equal(measure("trees", "food", SOURCE_DIR "/data/hardest/trees/food.in"), 100002);
    assert_int_equal(measure("firestorm", "melts", SOURCE_DIR "/data/hardest/firestorm/melts.in"),
                     365732);
    assert_int_equal(measure("tanks", "rounds", SOURCE_DIR "/data/hardest/tanks/rounds.in"), 19);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metrics_have_their_known_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
