// A plain solver of trees: each cell maps an age to its number of trees.
#include <algorithm>
#include <map>
#include <vector>

#include "gridlab_solver.h"

namespace {

struct Cell {
    std::map<uint32_t, uint32_t> trees;
    uint32_t food = 5;
    uint32_t parents = 0;
};

// Every season but autumn.
void grow(Cell &cell, uint32_t feed) {
    std::map<uint32_t, uint32_t> grown;
    cell.parents = 0;
    for (const auto &[age, count] : cell.trees) {
        const uint32_t fed = std::min(count, cell.food / age);
        cell.food -= fed * age;
        feed += (count - fed) * (age / 2);
        cell.parents += (age + 1) % 5 == 0 ? fed : 0;
        if (fed > 0) {
            grown[age + 1] = fed;
        }
    }
    cell.food += feed;
    cell.trees = std::move(grown);
}

void seed_around(std::vector<Cell> &cells, uint32_t side, uint32_t index) {
    for (uint32_t way = 0; way < 9 && cells[index].parents > 0; way++) {
        const uint32_t row = index / side + way / 3 - 1; // off the edge, these wrap around
        const uint32_t column = index % side + way % 3 - 1;
        if (way != 4 && row < side && column < side) {
            cells[row * side + column].trees[1] += cells[index].parents;
        }
    }
}

} // namespace

int gridlab_solve_trees(const gridlab_trees *input, gridlab_answer *answer) {
    const uint32_t side = input->side;
    std::vector<Cell> cells(static_cast<size_t>(side) * side);
    for (const gridlab_tree *tree = input->trees; tree < input->trees + input->tree_count; tree++) {
        cells[tree->row * side + tree->column].trees[tree->age]++;
    }
    for (uint32_t year = 0; year < input->years; year++) {
        for (uint32_t index = 0; index < side * side; index++) {
            grow(cells[index], input->feed[index]);
        }
        for (uint32_t index = 0; index < side * side; index++) {
            seed_around(cells, side, index);
        }
    }
    for (const Cell &cell : cells) {
        for (const auto &[age, count] : cell.trees) {
            answer->values[0] += count;
        }
    }
    return 0;
}
