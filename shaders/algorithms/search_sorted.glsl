// How many elements of `sorted` come before each of `x`, or with `counts_equal`, do not come after it.

uvec2 sought;

bool leads(int place, int needle) {
    uvec2 key = key_of(sorted_bits(place).xy);
    return choose(key == sought, counts_equal != 0, is_before(key, sought));
}

uvec4 element(int index) {
    sought = key_of(x_bits(index).xy);
    return uvec4(count_leading(sorted_size(), index));
}
