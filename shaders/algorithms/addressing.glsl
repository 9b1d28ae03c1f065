// The row and the column of a flat index in a result of two axes.
ivec2 indices_of(int index) {
    int row = int(uint(index) / uint(fragpu_extents.y));
    return ivec2(row, index - row * fragpu_extents.y);
}
