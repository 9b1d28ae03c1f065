// Parameters: float image[][]
float gpu(int row, int col) { return image(row / 2, col / 2); }
