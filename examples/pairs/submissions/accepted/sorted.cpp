// After sorting, each number makes a pair with every equal one before it.
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    std::size_t n = 0;
    std::cin >> n;
    std::vector<std::int32_t> values(n);
    for (std::int32_t &value : values) {
        std::cin >> value;
    }
    std::sort(values.begin(), values.end());
    std::int64_t pairs = 0;
    std::int64_t equal_before = 0;
    for (std::size_t i = 1; i < n; i++) {
        equal_before = values[i] == values[i - 1] ? equal_before + 1 : 0;
        pairs += equal_before;
    }
    std::cout << pairs << '\n';
}
