// The products that a matrix times a vector adds up, as an array `x` of the matrix's shape.
// Quads are read only if they lie within rows.

#if vector_is_row
Scalar x(int at) { return multiply(vector(int(uint(at) / uint(columns))), matrix(at)); }
Quad x_quad(int at) { return multiply(four_of(vector(int(uint(at) / uint(columns >> 2)))), matrix_quad(at)); }
#else
Scalar x(int at) { return multiply(matrix(at), vector(int(uint(at) % uint(columns)))); }
Quad x_quad(int at) { return multiply(matrix_quad(at), vector_quad(int(uint(at) % uint(columns >> 2)))); }
#endif
