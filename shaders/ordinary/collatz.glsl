// Parameters:
// The steps that a number below 65,537 takes to reach 1.
float gpu(int i) {
    uint value = uint(i % 65536 + 1);
    int steps = 0;
    while (value != 1u) {
        value = value % 2u == 0u ? value / 2u : 3u * value + 1u;
        ++steps;
    }
    return steps;
}
