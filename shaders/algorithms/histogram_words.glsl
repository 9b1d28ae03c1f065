// Counts a quad of the elements for each member, in a word for each bin.

void count(int bin) { imageAtomicAdd(counts_output, counts_locate(counts_layout, bin), 1u); }

void run(int group, int member) {
    int quad = group * group_size + member;
    if (quad <= (x_size() - 1) >> 2) count_quad(quad, rough_scale());
}
