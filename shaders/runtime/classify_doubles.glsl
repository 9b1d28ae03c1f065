// isnan and isinf for doubles.

// The high word of |x|, with its last bit set if the low word has any. Infinity gives 0x7FF00000.
uint fragpu_double_magnitude(double x) {
    uvec2 halves = unpackDouble2x32(x);
    return (halves.y & 0x7FFFFFFFu) | min(halves.x, 1u);
}

bool fragpu_lib_isnan(double x) { return fragpu_double_magnitude(x) > 0x7FF00000u; }
fragpu_test_overloads(fragpu_lib_isnan, dvec2, dvec3, dvec4)

bool fragpu_lib_isinf(double x) { return fragpu_double_magnitude(x) == 0x7FF00000u; }
fragpu_test_overloads(fragpu_lib_isinf, dvec2, dvec3, dvec4)
