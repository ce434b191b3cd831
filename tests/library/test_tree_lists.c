/* The variants of trees that keep lists: in the lists, at their edges, and on the way in and out.
 */
#include "bench/core/base/input_file.h"
#include "tests/support/test.h"
#include "variants/registry.h"
#include "variants/run.h"
#include "variants/trees/layouts.h"

static const char *const names[] = {"cohort-lists", "sorted-lists", "planes-or-lists"};

/* Every one of those on every instruction set here, and the run that they must match. */
typedef struct {
    Run expected;
    Run runs[COUNT_OF(names) * ISA_COUNT];
    size_t count;
} Race;

static Run start(const Instance *instance, const Variant *variant, Isa isa) {
    Run run;
    assert_int_equal(run_start(&run, &(Job){instance, variant, isa, 1}, NULL), GRIDLAB_OK);
    return run;
}

static const Variant *named(const Instance *instance, const char *name) {
    return variant_find(instance, ISA_SCALAR, name, NULL);
}

static Race race_start(const Instance *instance, const Variant *expected) {
    Race race = {.expected = start(instance, expected, ISA_SCALAR)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        for (Isa isa = ISA_SCALAR; isa < ISA_COUNT; isa++) {
            if (isa_supported(isa)) {
                race.runs[race.count++] = start(instance, named(instance, names[i]), isa);
            }
        }
    }
    return race;
}

static void race_finish(Race *race) {
    run_finish(&race->expected);
    for (size_t i = 0; i < race->count; i++) {
        run_finish(&race->runs[i]);
    }
}

/* Returns the answer. */
static uint64_t advance(Run *run, uint32_t years, Snapshot *snapshot) {
    gridlab_answer answer;
    assert_int_equal(run_advance(run, years, NULL), GRIDLAB_OK);
    assert_int_equal(run_snapshot(run, snapshot, NULL), GRIDLAB_OK);
    assert_int_equal(run_answer(run, &answer, NULL), GRIDLAB_OK);
    return answer.values[0];
}

static void race_advance(Race *race, uint32_t years) {
    Snapshot expected = {0};
    Snapshot actual = {0};
    const uint64_t answer = advance(&race->expected, years, &expected);
    for (Run *run = race->runs; run < race->runs + race->count; run++) {
        if (advance(run, years, &actual) != answer || actual.count != expected.count ||
            memcmp(actual.words, expected.words, actual.count * sizeof *actual.words) != 0) {
            fail_msg("%s (%s) differs after %u years at N = %u", run->job.variant->name,
                     isa_name(run->job.isa), run->played, run->job.instance->size);
        }
    }
    snapshot_free(&expected);
    snapshot_free(&actual);
}

static bool race_goes_on(const Race *race) {
    return race->expected.played < race->expected.job.instance->steps;
}

static bool in_lists(const Run *run) {
    return ((const Layouts *)run->state)->in_lists;
}

/* `planes-or-lists` moves only if it is asked for many years at once, so that comes first. */
TEST(the_hardest_input_stays_in_the_lists) {
    Instance *instance = NULL;
    assert_int_equal(
        input_file_read(&trees_problem, SOURCE_DIR "/data/hardest/trees/simd.in", &instance, NULL),
        GRIDLAB_OK);
    Race race = race_start(instance, variant_reference(&trees_problem));
    for (uint32_t years = 96; race.expected.played < 400; years = 1) {
        race_advance(&race, years);
        for (size_t i = 0; i < race.count; i++) {
            assert_true(in_lists(&race.runs[i]));
        }
    }
    race_advance(&race, UINT32_MAX);
    race_finish(&race);
    gridlab_instance_free(instance);
}

/* Rich cells among poor and barren ones, which grow long lists, and may cut off idle cells. */
static Instance *patchy_field(uint32_t side, uint32_t years, uint32_t richest, Random *random) {
    TreesInstance *field = trees_new(side, years, side);
    const uint32_t rich_percent = random_between(random, 20, 70);
    for (uint32_t cell = 0; cell < side * side; cell++) {
        const bool rich = random_percent(random, rich_percent);
        field->feed[cell] = (uint16_t)(rich ? random_between(random, richest / 2, richest)
                                            : random_skewed(random, 0, 8));
    }
    while (field->tree_count < side) {
        field->trees[field->tree_count++] = (Tree){(uint16_t)random_between(random, 0, side - 1),
                                                   (uint16_t)random_between(random, 0, side - 1),
                                                   (uint16_t)random_between(random, 1, 6)};
    }
    return &field->base;
}

/* Old trees die in the first spring, and leave 200,000 food a cell for a young one's offspring. */
static Instance *field_with_a_hoard(uint32_t side, uint32_t years, Random *random) {
    enum { HOARD_SIDE = 3, OLD_TREES = 4000 * HOARD_SIDE * HOARD_SIDE };
    TreesInstance *field = trees_new(side, years, OLD_TREES + 1);
    for (uint32_t cell = 0; cell < side * side; cell++) {
        field->feed[cell] = (uint16_t)random_skewed(random, 0, TREES_MAX_FEED);
    }
    const uint32_t last = min_u32(side, HOARD_SIDE) - 1;
    while (field->tree_count < OLD_TREES) {
        field->trees[field->tree_count++] =
            (Tree){(uint16_t)random_between(random, 0, last),
                   (uint16_t)random_between(random, 0, last), TREES_MAX_AGE};
    }
    field->trees[field->tree_count++] = (Tree){0, 0, 1};
    return &field->base;
}

TEST(fields_of_every_size_leave_the_lists_and_come_back) {
    Random random = {1};
    uint32_t returns = 0;
    for (uint32_t i = 0; i < 2 * LISTS_MAX_SIDE; i++) {
        Instance *instance = field_with_a_hoard(1 + i / 2, 160, &random);
        Race race = race_start(instance, named(instance, "age-buckets"));
        bool has_left = false;
        while (race_goes_on(&race)) {
            const bool was_in_lists = in_lists(race.runs);
            race_advance(&race, i % 2 == 0 ? 1 : random_between(&random, 1, 30));
            has_left |= was_in_lists && !in_lists(race.runs);
            returns += has_left && !was_in_lists && in_lists(race.runs);
        }
        race_finish(&race);
        gridlab_instance_free(instance);
    }
    assert_true(returns >= 8);
}

TEST(repeats_are_skipped_in_the_lists) {
    Random random = {2};
    uint32_t skipped_in_lists = 0;
    for (uint32_t i = 0; i < 200; i++) {
        const uint32_t richest = i % 3 == 0 ? TREES_MAX_FEED : TREES_JUDGE_FEED;
        Instance *instance = patchy_field(random_between(&random, 3, 5), 1500, richest, &random);
        Race race = race_start(instance, named(instance, "age-buckets"));
        while (race_goes_on(&race)) {
            race_advance(&race, random_between(&random, 200, 700));
        }
        const Run *skipping = &race.runs[race.count - 1];
        skipped_in_lists += skipping->skipped > 0 && in_lists(skipping);
        race_finish(&race);
        gridlab_instance_free(instance);
    }
    assert_true(skipped_in_lists >= 15);
}

/* A list at one of the kernel's bounds: as long as the slots, or one cohort that ate all that can
 * be served, of the most trees, of the most parents, or of the greatest age. */
static void fill_extreme_cell(Lists *lists, size_t lane, Random *random) {
    const uint32_t ages[] = {2, 3, 4, 5, random_between(random, 6, 400), 24990};
    const bool is_long = random_percent(random, 40);
    const uint32_t length = is_long ? random_between(random, LIST_SLOTS - 2, LIST_SLOTS) : 1;
    uint32_t age = is_long ? 2 : ages[random_between(random, 0, COUNT_OF(ages) - 1)];
    uint32_t need = 0;
    uint32_t parents = 0;
    for (uint32_t k = 0; k < length; k++, age++) {
        const uint32_t count = is_long ? 1 : MOST_SERVED / (age - 1);
        lists->slots[k].ages[lane] = (uint16_t)age;
        lists->slots[k].counts[lane] = (uint16_t)count;
        need += count * age;
        parents += age % TREES_SEEDING_AGE == 0 ? count : 0;
    }
    const uint32_t foods[] = {1, need, MOST_SERVED - 1, MOST_SERVED, MOST_SERVED + 1, 310000000};
    const uint32_t food =
        foods[random_between(random, 0, COUNT_OF(foods) - 1)] - random_between(random, 0, 1);
    lists->cells[CELL_FOOD_LOW][lane] = (uint16_t)(food % FOOD_BASE);
    lists->cells[CELL_FOOD_HIGH][lane] = (uint16_t)(food / FOOD_BASE);
    lists->cells[CELL_FEED][lane] = TREES_MAX_FEED;
    lists->padded_parents[LIST_MARGIN + lane] = (uint16_t)parents;
    lists->depth = max_u32(lists->depth, length);
}

/* No short input leads to such cells, so they are put in after the first year. The planes, which
 * play them as `age-buckets` would, say what is right. */
TEST(cells_at_the_bounds_of_the_lanes) {
    enum { SIDE = 2, FIELDS = 600 };
    Random random = {3};
    TreesInstance *field = trees_new(SIDE, 5, 0);
    for (size_t cell = 0; cell < field->base.cells; cell++) {
        field->feed[cell] = TREES_MAX_FEED;
    }
    uint32_t played_in_lists = 0;
    for (uint32_t i = 0; i < FIELDS; i++) {
        Race race = race_start(&field->base, named(&field->base, "simd"));
        race_advance(&race, 1);
        Lists *lists = lists_new();
        assert_true(lists_from_forest(lists, race.expected.state));
        for (size_t cell = 0; cell < field->base.cells; cell++) {
            fill_extreme_cell(lists, cell + cell / SIDE, &random);
        }
        assert_true(lists_to_forest(lists, race.expected.state));
        for (size_t r = 0; r < race.count; r++) {
            Layouts *layouts = race.runs[r].state;
            assert_true(lists_to_forest(lists, layouts->forest) && layouts_try_lists(layouts));
            assert_true(layouts->in_lists);
        }
        race_advance(&race, 1);
        played_in_lists += in_lists(race.runs);
        assert_false(lists->depth == LIST_SLOTS && in_lists(race.runs));
        while (race_goes_on(&race)) {
            race_advance(&race, 1);
        }
        lists_free(lists);
        race_finish(&race);
    }
    assert_in_range(played_in_lists, FIELDS / 10, FIELDS * 9 / 10);
    gridlab_instance_free(&field->base);
}

/* A period may span both layouts, and a cell is idle only if no seedling fell in either. */
TEST(a_move_keeps_the_note_of_where_seedlings_fell) {
    const uint64_t seeded[] = {UINT64_C(1) << 63 | 1, UINT64_C(1) << 44 | 4};
    Instance *instance = &trees_new(LISTS_MAX_SIDE, 1, 0)->base;
    Run run = start(instance, named(instance, "simd"), ISA_SCALAR);
    assert_int_equal(run_advance(&run, 1, NULL), GRIDLAB_OK);
    Forest *forest = run.state;
    for (size_t i = 0; i < COUNT_OF(seeded); i++) {
        forest->lanes.tiles[i].seeded = seeded[i];
    }
    Lists *lists = lists_new();
    assert_true(lists_from_forest(lists, forest) && lists_to_forest(lists, forest));
    for (size_t i = 0; i < COUNT_OF(seeded); i++) {
        assert_int_equal(forest->lanes.tiles[i].seeded, seeded[i]);
    }
    lists_free(lists);
    run_finish(&run);
    gridlab_instance_free(instance);
}

TEST(a_wider_field_is_declined_and_fastest_takes_it) {
    Instance *widest = &trees_new(LISTS_MAX_SIDE, 1000, 0)->base;
    Instance *wider = &trees_new(LISTS_MAX_SIDE + 1, 1000, 0)->base;
    gridlab_answer answer;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const gridlab_options options = {.variant = names[i]};
        assert_int_equal(gridlab_solve(wider, &options, &answer, NULL), GRIDLAB_DECLINED);
    }
    assert_string_equal(named(widest, "fastest")->name, "planes-or-lists");
    assert_string_equal(named(wider, "fastest")->name, "skip-repeats");
    gridlab_instance_free(widest);
    gridlab_instance_free(wider);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hardest_input_stays_in_the_lists),
        cmocka_unit_test(fields_of_every_size_leave_the_lists_and_come_back),
        cmocka_unit_test(repeats_are_skipped_in_the_lists),
        cmocka_unit_test(cells_at_the_bounds_of_the_lanes),
        cmocka_unit_test(a_move_keeps_the_note_of_where_seedlings_fell),
        cmocka_unit_test(a_wider_field_is_declined_and_fastest_takes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
