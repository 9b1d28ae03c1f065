// Parameters: clamp float image[][], float weights[9][9]
float gpu(int row, int col) {
    float sum = 0.0;
    for (int dy = -4; dy <= 4; ++dy) {
        for (int dx = -4; dx <= 4; ++dx) sum += weights(dy + 4, dx + 4) * image(row + dy, col + dx);
    }
    return sum;
}
