// Parameters: float image[rows][cols], int radius
float gpu(int row, int col) {
    float sum = 0.0;
    int count = 0;
    for (int y = row - radius; y <= row + radius; ++y) {
        for (int x = col - radius; x <= col + radius; ++x) {
            if (y >= 0 && y < rows && x >= 0 && x < cols) {
                sum += image(y, x);
                ++count;
            }
        }
    }
    return sum / count;
}
