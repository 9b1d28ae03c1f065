// For each window of 2^window_bits quads of the result, how many elements A has given before it.

void run(int window) {
    Merge merge = merge_at(window << window_bits);
    int least = max(merge.done - merge.b_quads, 0), most = min(merge.done, merge.a_quads);
    while (least < most) narrow(merge, least, most);
    int beyond =
        given_beyond(merge, least, items_at(merge.a + least), items_at(merge.b + merge.done - least - 1));
    result_store(window, uvec4(4 * least + beyond));
}
