// Parameters: float a, float b
// Arithmetic stays as it is written. A product is fused with its sum, or fenced where algebra could harm it.
vec4 gpu(int i) {
    float sum = a + b;
    return vec4(b - (sum - a), a * b + 1.0, a * 0.0, 1.0 / 4.0);
}
