// The sum of `count` terms, from `first` on, of the product of each pair of matrices. The batch has two axes,
// of which the second has `across` places. A matrix that is broadcast along one has a step of 0.
T gpu(int batch, int row, int col) {
    int left = batch / across * a_step + batch % across * a_step_across;
    int right = batch / across * b_step + batch % across * b_step_across;
    T sum = T(0);
    for (int k = 0; k < count; ++k) sum += a(left, row, first + k) * b(right, first + k, col);
    return sum;
}
