// What a sum along an axis adds. Where the axes allow, a fetch serves four columns or four terms.

#if by_columns
#define State Quad
State item(int at) { return x_quad(at); }
#elif by_rows
#define State Scalar
State item(int at) {
    Quad terms = x_quad(at);
    return (terms.x + terms.y) + (terms.z + terms.w);
}
#else
#define State Scalar
State item(int at) { return x(at); }
#endif

#define nothing State(0)
State join(State a, State b) { return a + b; }
