// determinant and inverse, by cofactors. Row k of an adjugate is at right angles to every column but k.

real determinant(real2x2 m) { return m[0].x * m[1].y - m[1].x * m[0].y; }

real determinant(real3x3 m) { return dot(m[0], cross(m[1], m[2])); }

// The vector whose dot product with any v is the determinant of the columns v, a, b and c.
static real4 cofactors(real4 a, real4 b, real4 c) {
    real3 across = cross(b.xyz, c.xyz);
    real3 along = b.xyz * c.w - c.xyz * b.w;
    return real4(cross(a.xyz, along) + a.w * across, -dot(a.xyz, across));
}

real determinant(real4x4 m) { return dot(m[0], cofactors(m[1], m[2], m[3])); }

real2x2 inverse(real2x2 m) { return real2x2(m[1].y, -m[0].y, -m[1].x, m[0].x) / determinant(m); }

real3x3 inverse(real3x3 m) {
    return transpose(real3x3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) / determinant(m);
}

real4x4 inverse(real4x4 m) {
    real4x4 rows = real4x4(cofactors(m[1], m[2], m[3]), -cofactors(m[0], m[2], m[3]),
                           cofactors(m[3], m[0], m[1]), -cofactors(m[2], m[0], m[1]));
    return transpose(rows) / determinant(m);
}
