// Division of signed integers, which GLSL leaves undefined when an operand is negative.
// a == idiv(a, b) * b + irem(a, b) always holds: a zero divisor gives 0 and a, and INT_MIN / -1 wraps.

#define fragpu_division_overloads(f)                                          \
    ivec2 f(ivec2 a, ivec2 b) { return ivec2(f(a.x, b.x), f(a.y, b.y)); }     \
    ivec3 f(ivec3 a, ivec3 b) { return ivec3(f(a.xy, b.xy), f(a.z, b.z)); }   \
    ivec4 f(ivec4 a, ivec4 b) { return ivec4(f(a.xy, b.xy), f(a.zw, b.zw)); } \
    ivec2 f(ivec2 a, int b) { return f(a, ivec2(b)); }                        \
    ivec3 f(ivec3 a, int b) { return f(a, ivec3(b)); }                        \
    ivec4 f(ivec4 a, int b) { return f(a, ivec4(b)); }                        \
    ivec2 f(int a, ivec2 b) { return f(ivec2(a), b); }                        \
    ivec3 f(int a, ivec3 b) { return f(ivec3(a), b); }                        \
    ivec4 f(int a, ivec4 b) { return f(ivec4(a), b); }

// -value if `sign_of` is negative. Unsigned arithmetic wraps, so INT_MIN needs no case of its own.
uint fragpu_negate_like(uint value, int sign_of) {
    uint mask = uint(sign_of >> 31);
    return (value ^ mask) - mask;
}

int fragpu_quotient(int a, int b) {
    uint quotient = fragpu_negate_like(uint(a), a) / max(fragpu_negate_like(uint(b), b), 1u);
    return b == 0 ? 0 : int(fragpu_negate_like(quotient, a ^ b));
}

int fragpu_remainder(int a, int b) { return int(uint(a) - uint(fragpu_quotient(a, b)) * uint(b)); }

int fragpu_lib_idiv(int a, int b) { return fragpu_quotient(a, b); }
fragpu_division_overloads(fragpu_lib_idiv)

int fragpu_lib_irem(int a, int b) { return fragpu_remainder(a, b); }
fragpu_division_overloads(fragpu_lib_irem)

int fragpu_lib_imod(int a, int b) {
    int rest = fragpu_remainder(a, b);
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}
fragpu_division_overloads(fragpu_lib_imod)

// Compilers fold `/` as C does, so the divisor is kept from 0 and -1, on which they could trap.
// sign(abs(b)) is -1 for INT_MIN, which abs leaves negative.
// The & refuses floats, and uints, whose sign is a float.
#define fragpu_constant_idiv(a, b) \
    (((a) + (sign(a) & 0)) / (abs(b) + 1 - (sign(b) & 1)) * sign(b) * sign(abs(b)))

#define fragpu_constant_irem(a, b) ((a) - (b)*fragpu_constant_idiv(a, b))

#define fragpu_constant_imod(a, b) \
    (fragpu_constant_irem(a, b) + (b) * ((1 - sign(fragpu_constant_irem(a, b)) * sign(b)) / 2))
