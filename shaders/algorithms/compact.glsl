// The elements that a mask keeps. `kept` is its inclusive scan, so element i is where that passes i.

bool leads(int place, int index) { return kept(place) <= uint(index); }

uvec4 element(int index) { return x_bits(count_leading(kept_size(), index)); }
