/* Generators for tanks. A row longer than the judge allows also takes the lab's range of fish. */
#include "engine/tanks/tanks.h"

typedef struct {
    uint32_t least, most;
} Stock;

static Stock stock_for(uint32_t count) {
    return count <= tanks_problem.size.judge_max ? (Stock){1, TANKS_JUDGE_FISH}
                                                 : (Stock){0, TANKS_MAX_FISH};
}

/* `extreme_percent` of the tanks are as empty or as full as the stock allows. */
static Instance *fill(uint32_t count, uint32_t tolerance, Stock stock, uint32_t extreme_percent,
                      Random *random) {
    TanksInstance *row = tanks_new(count, tolerance);
    for (uint32_t tank = 0; row != NULL && tank < count; tank++) {
        if (random_percent(random, extreme_percent)) {
            row->fish[tank] = random_percent(random, 50) ? stock.least : stock.most;
        } else {
            row->fish[tank] = random_between(random, stock.least, stock.most);
        }
    }
    return (Instance *)row;
}

static Instance *extremes(uint32_t count, uint32_t tolerance, Random *random) {
    return fill(count, tolerance, stock_for(count), 100, random);
}

static Instance *random_row(uint32_t count, uint32_t tolerance, Random *random) {
    return fill(count, tolerance, stock_for(count), 0, random);
}

const Family tanks_families[] = {
    {"extremes", "every tank is as full or as empty as it can be: many rounds", 0, extremes,
     .description = "full and empty tanks"},
    {"random", "any number of fish: flows in unpredictable directions", 0, random_row,
     .description = "random tanks"},
    {0},
};

Instance *tanks_sample(SampleScale scale, Random *random) {
    static const struct {
        uint32_t quarter, least_fish, fish;
    } most[] = {
        [SAMPLE_TINY] = {3, 1, 40},
        [SAMPLE_SMALL] = {8, 1, 1000},
        [SAMPLE_JUDGE] = {25, 1, TANKS_JUDGE_FISH},
        [SAMPLE_LAB] = {70, 0, TANKS_MAX_FISH},
    };
    const uint32_t count = 4 * random_between(random, 1, most[scale].quarter);
    const uint32_t tolerance = random_skewed(random, 0, tanks_problem.steps.judge_max);
    Stock stock = {most[scale].least_fish, most[scale].fish};
    const uint32_t range = random_skewed(random, 2, stock.most - stock.least);
    if (random_percent(random, 25)) {
        stock.least = stock.most - range;
    }
    stock.most = stock.least + range;
    return fill(count, tolerance, stock, random_skewed(random, 0, 100), random);
}
