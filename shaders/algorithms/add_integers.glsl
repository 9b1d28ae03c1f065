// Adds each value to the word of its index.

void visit(int index, int place, uint value) {
    imageAtomicAdd(sums_output, sums_locate(sums_layout, index), value);
}
