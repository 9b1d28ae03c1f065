// The state of a search for the first least or greatest element: (low word, high word, index, 0).

#define State uvec4
#define nothing uvec4(~0u)

State state_of(Scalar number, int index) { return uvec4(bits_of(number).xy, index, 0u); }

// Less is better, and NaN is best.
uvec2 merit(State state) {
    uvec2 key = key_of(state.xy);
    if (wants_greatest != 0) return ~key;
    return is_real != 0 && key == key_of(last_number) ? uvec2(0u) : key;
}

State join(State a, State b) {
    uvec2 of_a = merit(a), of_b = merit(b);
    bool b_wins = of_a == of_b || a.z == ~0u ? b.z < a.z : is_before(of_b, of_a) && b.z != ~0u;
    return b_wins ? b : a;
}

uvec4 pack(State state) { return state; }
State unpack(uvec4 texel) { return texel; }
