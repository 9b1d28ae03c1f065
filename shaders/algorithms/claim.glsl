// Each value claims the word of its index with its own place, counted from 1, and the greatest claim stays.

void visit(int index, int place, uint value) {
    imageAtomicMax(claims_output, claims_locate(claims_layout, index), uint(place) + 1u);
}
