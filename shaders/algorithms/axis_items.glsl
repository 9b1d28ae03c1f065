// What a sum along an axis adds. Where the axes allow, a fetch serves four columns or four terms.

#if by_columns
#define State Quad
#define nothing four_of(zero)
State item(int at) { return x_quad(at); }
#else
#define State Scalar
#define nothing zero
#if by_rows
State item(int at) { return total(x_quad(at)); }
#else
State item(int at) { return x(at); }
#endif
#endif

State join(State a, State b) { return add(a, b); }
