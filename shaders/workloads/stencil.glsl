// Parameters: float a[][]
// The five-point Laplacian, with zeros outside the grid.
float gpu(int row, int col) {
    return a(row - 1, col) + a(row + 1, col) + a(row, col - 1) + a(row, col + 1) - 4.0 * a(row, col);
}
