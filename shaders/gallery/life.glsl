// Parameters: float glow, wrap float cells[][]
// Conway's Life on a torus. A live cell is 1, and a dead one cools to 0.
float gpu(int row, int col) {
    float live = 0.0;
    for (int down = -1; down <= 1; ++down) {
        for (int right = -1; right <= 1; ++right) {
            live += floor(cells(row + down, col + right));
        }
    }
    float self = cells(row, col);
    bool lives = live == 3.0 || (live == 4.0 && self == 1.0);
    return lives ? 1.0 : min(self * glow, 0.55);
}
