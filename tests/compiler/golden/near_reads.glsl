// Parameters: float a[]
// The loop is unrolled, and the twelve reads of a texel's elements come from three fetches.
float gpu(int i) {
    float sum;
    for (int k = -1; k <= 1; ++k) sum += a(i + k);
    return sum;
}
