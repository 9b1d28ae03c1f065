// The rank of each edge among sorted elements.

bool leads(int place, int edge) {
    return is_below(key_of(x_bits(place).xy), key_of(edges_bits(edge).xy), edge);
}

uvec4 element(int edge) { return uvec4(count_leading(x_size(), edge)); }
