// Parameters: float x[n], float y[n], float charge[n]
float gpu(int i) {
    float sum = 0.0;
    for (int j = 0; j < n; ++j) {
        if (j == i) continue;
        float dx = x(j) - x(i), dy = y(j) - y(i);
        sum += charge(j) * inversesqrt(dx * dx + dy * dy + 0.01);
    }
    return sum;
}
