// The word of each index becomes the greatest magnitude among its floats. A NaN is the greatest of all.

void visit(int index, int place, uint value) {
    imageAtomicMax(greatest_output, greatest_locate(greatest_layout, index), value & 0x7FFFFFFFu);
}
