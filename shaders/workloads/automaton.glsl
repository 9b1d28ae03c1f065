// Parameters: int rule, int cells[]
// One step of an elementary cellular automaton. The cell at either end stays 0.
int gpu(int i) {
    if (i == 0 || i == size_of(gpu) - 1) return 0;
    int pattern = 4 * cells(i - 1) + 2 * cells(i) + cells(i + 1);
    return (rule >> pattern) & 1;
}
