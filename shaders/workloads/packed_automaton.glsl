// Parameters: const int rule, const int steps, int length, uint words[]
// Up to 32 steps of an elementary cellular automaton, on 32 cells a word. A step spoils one more bit at
// either end of the three words, so the middle one stays right.

uvec3 choose(uvec3 mask, uvec3 ones, uvec3 zeros) { return zeros ^ (mask & (ones ^ zeros)); }

// The next state where left and centre are as in `pattern`.
uvec3 by_right(int pattern, uvec3 right) {
    return choose(right, uvec3(-(rule >> (pattern + 1) & 1)), uvec3(-(rule >> pattern & 1)));
}

// The cells of a word that may live: all but the two ends, and those outside.
uint free_cells(int word) {
    int count = clamp(length - 1 - 32 * word, 0, 32);
    uint mask = count == 32 ? ~0u : (1u << count) - 1u;
    return word < 0 ? 0u : word == 0 ? mask & ~1u : mask;
}

uint gpu(int i) {
    uvec3 cells = uvec3(words(i - 1), words(i), words(i + 1));
    uvec3 free = uvec3(free_cells(i - 1), free_cells(i), free_cells(i + 1));
    for (int step = 0; step < steps; ++step) {
        uvec3 left = cells << 1 | uvec3(0u, cells.xy >> 31);
        uvec3 right = cells >> 1 | uvec3(cells.yz << 31, 0u);
        cells = free & choose(left, choose(cells, by_right(6, right), by_right(4, right)),
                              choose(cells, by_right(2, right), by_right(0, right)));
    }
    return cells.y;
}
