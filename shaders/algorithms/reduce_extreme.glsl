// The state of a search for the first least or greatest element: (low word, high word, index, 0).
// A number of one word has its merit in place of the high word.

#define State uvec4
#define nothing uvec4(~0u)

// Less is better, and NaN is best.
uvec2 merit_of(uvec2 number) {
    uvec2 key = key_of(number);
    if (wants_greatest != 0) return ~key;
    return is_real != 0 && key == key_of(last_number) ? uvec2(0u) : key;
}

State state_of(Scalar number, int index) {
    uvec2 words = bits_of(number).xy;
    return uvec4(words.x, choose(is_wide != 0, words.y, merit_of(words).x), index, 0u);
}

uvec2 merit(State state) {
    if (is_wide == 0) return uvec2(state.y, 0u);
    return choose(state.z == ~0u, uvec2(~0u), merit_of(state.xy));
}

State join(State a, State b) {
    uvec2 of_a = merit(a), of_b = merit(b);
    return choose(of_a == of_b, b.z < a.z, is_before(of_b, of_a)) ? b : a;
}

uvec4 pack(State state) { return state; }
State unpack(uvec4 texel) { return texel; }
