// A group takes eight blocks of 512 elements, 16 for each member. It stores a texel with each block's total,
// or else scans each block on top of `offsets`, the sum of the blocks before it.

const int block_members = 32;
shared Scalar sums[2 * group_size];

// Leaves the sum of the block's members up to each in the second half of `sums`.
Scalar scan_members(int member, Scalar own) {
    sums[member] = own;
    for (int turn = 0; turn < 5; ++turn) {
        wait_for_group();
        int from = (turn & 1) * group_size + member;
        if ((member & (block_members - 1)) >= 1 << turn) own += sums[from - (1 << turn)];
        sums[from ^ group_size] = own;
    }
    wait_for_group();
    return own;
}

void run(int group, int member) {
    // The blocks lie above each other in the texture, which has 2^row_bits of them in a row.
    int column = group & ((1 << row_bits) - 1);
    int block = 8 * (group - column) + ((member / block_members) << row_bits) + column;
    int place = member & (block_members - 1);
    int quad = 4 * (block * block_members + place);
    Quad first = x_quad(quad), second = x_quad(quad + 1), third = x_quad(quad + 2), fourth = x_quad(quad + 3);
    Scalar first_half = total(first + second);
    Scalar so_far = scan_members(member, first_half + total(third + fourth));

#ifdef offsets_lane_bits
    Scalar offset = block > 0 ? offsets(block) : Scalar(0);
    Scalar before = place > 0 ? sums[group_size + member - 1] : Scalar(0);
    store_scanned(quad, first, offset, before);
    store_scanned(quad + 1, second, offset, before + total(first));
    store_scanned(quad + 2, third, offset, before + first_half);
    store_scanned(quad + 3, fourth, offset, before + (first_half + total(third)));
#else
    if (place == block_members - 1) result_store(block, bits_of(so_far));
#endif
}
