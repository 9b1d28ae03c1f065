// Parameters: float signal[], float taps[count]
float gpu(int i) {
    float sum = 0.0;
    for (int k = 0; k < count; ++k) sum += taps(k) * signal(i - k);
    return sum;
}
