// Element i is the last value whose sorted key is i, or else `fill`.

bool leads(int place, int index) { return int(keys_bits(place).x) <= index; }

uvec4 element(int index) {
    int last = count_leading(keys_size(), index) - 1;
    uvec4 found = x_bits(last);
    return last >= 0 && keys_bits(last).x == uint(index) ? found : fill;
}
