// Parameters: float a[m][n], float b[n][p]
float gpu(int row, int col) {
    float sum = 0.0;
    for (int k = 0; k < n; ++k) sum += a(row, k) * b(k, col);
    return sum;
}
