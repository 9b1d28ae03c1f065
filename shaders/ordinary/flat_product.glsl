// Parameters: float a[], float b[], int n
float gpu(int i) {
    int row = i / n, col = i % n;
    float sum = 0.0;
    for (int k = 0; k < n; ++k) sum += a(row * n + k) * b(k * n + col);
    return sum;
}
