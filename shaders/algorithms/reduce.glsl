// A pass of a reduction. Each texel is the state of up to 64 items, which are `stride` apart.

void run(int texel) {
    int first = stride == 1 ? texel * 4 * turns : texel;
    int count = int(uint(max(items - first, 0) + stride - 1) / uint(stride));
    State joined = join_items(first, stride, count);
#if has_initial
    joined = join(unpack(initial), joined);
#endif
    result_store(texel, pack(joined));
}
