// The state of a sum.

#define State Scalar
#define nothing zero

State state_of(Scalar number, int index) { return number; }
State join(State a, State b) { return add(a, b); }
uvec4 pack(State state) { return bits_of(state); }
State unpack(uvec4 texel) { return scalar_of(texel); }
