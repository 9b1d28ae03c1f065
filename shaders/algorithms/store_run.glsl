// Stores the texels of `values` in a row, from the texel `first` on.

void run(int group, int member) {
    int at = group * group_size + member;
    if (at <= values_layout.y) result_store(first + at, values_texel(at));
}
