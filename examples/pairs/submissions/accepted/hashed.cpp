// Counts each number in a hash table.
#include <cstdint>
#include <iostream>
#include <unordered_map>

int main() {
    std::ios::sync_with_stdio(false);
    std::size_t n = 0;
    std::cin >> n;
    std::unordered_map<std::int32_t, std::int64_t> seen;
    std::int64_t pairs = 0;
    for (std::int32_t value = 0; std::cin >> value;) {
        pairs += seen[value]++;
    }
    std::cout << pairs << '\n';
}
