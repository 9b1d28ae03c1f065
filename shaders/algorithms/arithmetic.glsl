// `add` and `multiply`, of two Scalars or of two Quads. For emulated doubles, the compiler's library gives
// those of Scalars.

#if is_emulated
Quad rotated(Quad numbers, Scalar last) { return Quad(numbers.y, numbers.z, numbers.w, last); }

Quad add(Quad a, Quad b) {
    for (int lane = 0; lane < not_unrolled(4); ++lane, b = rotated(b, b.x)) a = rotated(a, add(a.x, b.x));
    return a;
}

Quad multiply(Quad a, Quad b) {
    for (int lane = 0; lane < not_unrolled(4); ++lane, b = rotated(b, b.x))
        a = rotated(a, multiply(a.x, b.x));
    return a;
}
#else
#define add(a, b) ((a) + (b))
#define multiply(a, b) ((a) * (b))
#endif

#define zero Scalar(0)

Quad four_of(Scalar number) { return Quad(number, number, number, number); }

Scalar total(Quad terms) { return add(add(terms.x, terms.y), add(terms.z, terms.w)); }
