// The state of a reduction by the user's `reduce(a, b)`: (low word, high word, whether there is a value, 0).

#define State uvec4
#define nothing uvec4(0u)

State state_of(Scalar number, int index) { return uvec4(bits_of(number).xy, 1u, 0u); }

State join(State a, State b) {
    State both = state_of(reduce(scalar_of(a), scalar_of(b)), 0);
    return choose(a.z == 0u, b, choose(b.z == 0u, a, both));
}

uvec4 pack(State state) { return state; }
State unpack(uvec4 texel) { return texel; }
