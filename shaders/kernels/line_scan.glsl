// The running sums of a line. `totals` has those at the end of each four elements.
T gpu(INDICES) {
    int first = k & ~3;
    T sum = T(0);
    for (int step = 0; step < 4; ++step) {
        T term = along(x, first + step);
        sum += first + step < k + inclusive ? term : T(0);
    }
    return along(totals, (k >> 2) - 1) + sum;
}
