// What a fold along an axis joins, with `combine(a, b)` on the bits of two elements. Where the axes allow, an
// item is a whole texel, and its lanes are joined side by side.

uvec4 combined(uvec4 a, uvec4 b) {
#if !by_texels || x_lane_bits == 0
    return combine(a, b);
#elif x_lane_bits == 1
    return texel_of(combine(a.xyxy, b.xyxy), combine(a.zwzw, b.zwzw));
#else
    return texel_of(combine(a.xxxx, b.xxxx), combine(a.yyyy, b.yyyy), combine(a.zzzz, b.zzzz),
                    combine(a.wwww, b.wwww));
#endif
}

uvec4 joined_lanes(uvec4 texel) {
#if x_lane_bits == 0
    return texel;
#elif x_lane_bits == 1
    return combine(texel.xyxy, texel.zwzw);
#else
    return combine(combine(texel.xxxx, texel.yyyy), combine(texel.zzzz, texel.wwww));
#endif
}

#if by_texels
#define bits_at x_texel
#else
#define bits_at x_bits
#endif

#if has_identity
#define State uvec4
#define nothing neutral
#define item bits_at
#define join combined
#define result_of(state) state
#else
struct State {
    uvec4 bits;
    bool is_there;
};

#define nothing State(uvec4(0u), false)

State choose(bool first, State a, State b) {
    return State(choose(first, a.bits, b.bits), choose(first, a.is_there, b.is_there));
}

State item(int at) { return State(bits_at(at), true); }

State join(State a, State b) {
    return choose(a.is_there, choose(b.is_there, State(combined(a.bits, b.bits), true), a), b);
}

// In the last pass, `neutral` is the value that comes before all others.
uvec4 result_of(State state) { return join(State(neutral, is_last != 0), state).bits; }
#endif
