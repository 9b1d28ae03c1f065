// Parameters: clamp float u[][][]
float gpu(int z, int y, int x) {
    float around =
        u(z - 1, y, x) + u(z + 1, y, x) + u(z, y - 1, x) + u(z, y + 1, x) + u(z, y, x - 1) + u(z, y, x + 1);
    return 0.4 * u(z, y, x) + 0.1 * around;
}
