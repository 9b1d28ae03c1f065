// Parameters: int n
// A call is inlined, and its switch, continue and return become flags. The loop is seen to end.
int first_gap(int from) {
    for (int k = from; k < n; ++k) {
        switch (k & 3) {
            case 0: continue;
            case 1: return k;
        }
    }
    return -1;
}

vec4 gpu(int i) { return vec4(first_gap(i)); }
