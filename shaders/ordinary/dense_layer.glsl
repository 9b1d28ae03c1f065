// Parameters: float x[batch][inputs], float weights[inputs][outputs], float bias[outputs]
float gpu(int item, int unit) {
    float sum = bias(unit);
    for (int k = 0; k < inputs; ++k) sum += x(item, k) * weights(k, unit);
    return max(sum, 0.0);
}
