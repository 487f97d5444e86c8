// Wythoff's Grundy values for both heaps from 0 to N, by a bit set for each row,
// column and diagonal. It prints the P-positions' count, then the largest value
// and the first pair that has it.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    const size_t side = std::atoi(argv[1]) + 1, words = 2 * side / 64 + 2;
    std::vector<uint64_t> rows(side * words), columns(side * words), diagonals(2 * side * words);
    size_t zeros = 0, largest = 0, largestA = 0, largestB = 0;
    for (size_t a = 0; a < side; a++) {
        for (size_t b = 0; b < side; b++) {
            uint64_t *row = &rows[a * words], *column = &columns[b * words], *diagonal = &diagonals[(side + a - b) * words];
            size_t w = 0;
            while (!~(row[w] | column[w] | diagonal[w])) w++;
            const int bit = __builtin_ctzll(~(row[w] | column[w] | diagonal[w]));
            row[w] |= 1ull << bit, column[w] |= 1ull << bit, diagonal[w] |= 1ull << bit;
            const size_t value = 64 * w + bit;
            zeros += value == 0;
            if (value > largest) largest = value, largestA = a, largestB = b;
        }
    }
    std::printf("%zu %zu %zu %zu\n", zeros, largest, largestA, largestB);
}
