// Parameters: uint words[]
int gpu(int i) { return int(words(i >> 5) >> (i & 31) & 1u); }
