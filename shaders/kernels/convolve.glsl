// The direct sum. The last tap meets the element that is `back` before the result's, along each axis.

#if rank == 1
T gpu(int col) {
    T sum = T(0);
    for (int k = 0; k < size_of(taps); ++k) sum += taps(size_of(taps) - 1 - k) * x(col - back0 + k);
    return sum;
}
#elif rank == 2
T gpu(int row, int col) {
    int rows = extent_of(taps, 0), cols = extent_of(taps, 1);
    T sum = T(0);
    for (int j = 0; j < rows; ++j) {
        for (int k = 0; k < cols; ++k)
            sum += taps(rows - 1 - j, cols - 1 - k) * x(row - back0 + j, col - back1 + k);
    }
    return sum;
}
#else
T gpu(int plane, int row, int col) {
    int planes = extent_of(taps, 0), rows = extent_of(taps, 1), cols = extent_of(taps, 2);
    T sum = T(0);
    for (int i = 0; i < planes; ++i) {
        for (int j = 0; j < rows; ++j) {
            for (int k = 0; k < cols; ++k)
                sum += taps(planes - 1 - i, rows - 1 - j, cols - 1 - k) *
                       x(plane - back0 + i, row - back1 + j, col - back2 + k);
        }
    }
    return sum;
}
#endif
