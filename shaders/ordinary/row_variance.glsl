// Parameters: float table[rows][cols]
float gpu(int row) {
    float mean = 0.0, squares = 0.0;
    for (int col = 0; col < cols; ++col) mean += table(row, col);
    mean /= cols;
    for (int col = 0; col < cols; ++col) squares += (table(row, col) - mean) * (table(row, col) - mean);
    return squares / cols;
}
