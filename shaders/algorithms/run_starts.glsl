// 1 where an element differs from the one before it, in the order of sorting.

uvec4 element(int index) {
    return uvec4(index == 0 || key_of(x_bits(index).xy) != key_of(x_bits(index - 1).xy));
}
