// Parameters: wrap float u[][], float rate
float gpu(int y, int x) {
    return u(y, x) + rate * (u(y - 1, x) + u(y + 1, x) + u(y, x - 1) + u(y, x + 1) - 4.0 * u(y, x));
}
