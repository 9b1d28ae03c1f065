// Cuts or pads with zeros a matrix of `rows` by `columns`, to the result's extents.

uvec4 element(int index) {
    ivec2 at = indices_of(index);
    uvec4 found = x_bits(at.x * columns + at.y);
    return at.x < rows && at.y < columns ? found : uvec4(0u);
}
