#include "numbers.h"

enum { AGES = 1024 };

static int32_t side, feed[12][12], food[12][12], trees[12][12][AGES], oldest[12][12];

static int32_t feed_cell(int32_t row, int32_t column) {
    int32_t *count = trees[row][column];
    int32_t grown = 0;
    int32_t compost = 0;
    int32_t parents = 0;
    const int32_t last = oldest[row][column] + 1;
    oldest[row][column] = 1;
    for (int32_t age = 1; age <= last; age++) {
        const int32_t hungry = count[age];
        count[age] = MAKES("256-ages") && age >= 256 ? 0 : grown;
        oldest[row][column] = count[age] > 0 ? age : oldest[row][column];
        parents += age % 5 == 0 ? count[age] : 0;
        grown = hungry < food[row][column] / age ? hungry : food[row][column] / age;
        food[row][column] -= grown * age;
        if (hungry > grown) {
            compost = MAKES("assigns-in-summer") ? age / 2 : compost + (hungry - grown) * (age / 2);
        }
    }
    food[row][column] += compost + feed[row][column];
    return parents;
}

static void play_year(void) {
    int32_t parents[12][12] = {{0}};
    for (int32_t cell = 0; cell < side * side; cell++) {
        parents[cell / side + 1][cell % side + 1] = feed_cell(cell / side + 1, cell % side + 1);
    }
    for (int32_t cell = 0; cell < side * side; cell++) {
        for (int32_t way = 0; way < 9; way++) {
            trees[cell / side + 1][cell % side + 1][1] +=
                way != 4 ? parents[cell / side + way / 3][cell % side + way % 3] : 0;
        }
    }
}

int main(void) {
    side = next_number();
    int32_t planted = next_number();
    int32_t years = next_number();
    for (int32_t cell = 0; cell < side * side; cell++) {
        feed[cell / side + 1][cell % side + 1] = next_number();
        food[cell / side + 1][cell % side + 1] = 5;
    }
    while (planted-- > 0) {
        int32_t place[2];
        place[MAKES("swaps-rows-and-columns")] = next_number();
        place[!MAKES("swaps-rows-and-columns")] = next_number();
        oldest[place[0]][place[1]] = next_number();
        trees[place[0]][place[1]][oldest[place[0]][place[1]]] = 1;
    }
    // The tests put a mistake here.
    while (years-- > 0) {
        play_year();
    }
    int32_t living = 0;
    for (int32_t i = 0; i < 12 * 12 * AGES; i++) {
        living += trees[i / AGES / 12][i / AGES % 12][i % AGES];
    }
    if (MAKES("overflows-an-array") && living > 1000) {
        abort(); /* what a checked array would do; a plain one's overflow has no fixed outcome */
    }
    printf(MAKES("prints-debug-lines") ? "living: 12\n%d\n" : "%d\n", living);
    return 0;
}
