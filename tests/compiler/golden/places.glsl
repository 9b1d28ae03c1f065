// Parameters: int k, const int taps
// A row with constant indices becomes cells. A computed index has a guard, unless its range is known.
const float weights[4] = {0.5, 0.25, 0.125, 0.125};

vec4 gpu(int i) {
    float split[taps] = {1, 2, i};
    float kept[2];
    kept[k] = weights[i % 4];
    return vec4(split[0], split[2], kept[1], 0.0);
}
