// Parameters: int turns
// Counts in a way that no compiler can turn into a formula.
int gpu(int i) {
    int count = 0;
    for (uint noise = 1u; count < turns && noise != 0u; ++count) {
        noise ^= noise << 5;
        noise ^= noise >> 7;
    }
    return count;
}
