// The sum of each four elements of a line.
T gpu(INDICES) {
    return (along(x, 4 * k) + along(x, 4 * k + 1)) + (along(x, 4 * k + 2) + along(x, 4 * k + 3));
}
