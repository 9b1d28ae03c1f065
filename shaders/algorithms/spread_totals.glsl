// Reads `totals`, which has a texel for each number, as `x`.

Scalar x(int index) { return scalar_of(totals_texel(index)); }
Quad x_quad(int quad) { return Quad(x(4 * quad), x(4 * quad + 1), x(4 * quad + 2), x(4 * quad + 3)); }
