// The state of a sum of integers in 64 bits: (low word, high word), in two's complement.

#define State uvec2
#define nothing uvec2(0u)

State state_of(int number, int index) { return uvec2(uint(number), uint(number >> 31)); }
State state_of(uint number, int index) { return uvec2(number, 0u); }

State join(State a, State b) {
    uint low = a.x + b.x;
    return uvec2(low, a.y + b.y + uint(low < a.x));
}

uvec4 pack(State state) { return state.xyxy; }
State unpack(uvec4 texel) { return texel.xy; }
