// A group takes eight blocks of 128 quads. It stores a texel with each block's total, or else scans each
// block on top of `offsets`, the sum of the blocks before it.

const int block_quads = 128;
const int line_slots = block_quads + 4;  // The gap keeps the blocks on different banks.
shared Scalar quad_sums[8 * line_slots];
shared Scalar member_sums[2 * group_size];

// The sum of `own` over the earlier members of this one's 32.
Scalar sum_before(int member, Scalar own) {
    member_sums[member] = own;
    for (int turn = 0; turn < 5; ++turn) {
        barrier();
        int from = (turn & 1) * group_size + member;
        if ((member & 31) >= 1 << turn) own += member_sums[from - (1 << turn)];
        member_sums[from ^ group_size] = own;
    }
    barrier();
    return (member & 31) > 0 ? member_sums[group_size + member - 1] : zero;
}

// Replaces each quad's total with the sum of the block's earlier quads.
void scan_quad_sums(int member) {
    barrier();
    int at = (member >> 5) * line_slots + 4 * (member & 31);
    Quad own = Quad(quad_sums[at], quad_sums[at + 1], quad_sums[at + 2], quad_sums[at + 3]);
    Quad before = sum_before(member, total(own)) + sums_before_each(own);
    for (int lane = 0; lane < 4; ++lane) quad_sums[at + lane] = before[lane];
    barrier();
}

void run(int group, int member) {
    // The blocks lie above each other in the texture, which has 2^row_bits of them in a row.
    int line = (member >> 2) & 7;
    int column = group & ((1 << row_bits) - 1);
    int block = 8 * (group - column) + (line << row_bits) + column;
    int place = (member & 3) + 4 * (member >> 5);
    int quad = block * block_quads + place, slot = line * line_slots + place;

    Quad own[4];
    for (int turn = 0; turn < 4; ++turn) own[turn] = x_quad(quad + 32 * turn);
    for (int turn = 0; turn < 4; ++turn) quad_sums[slot + 32 * turn] = total(own[turn]);
    scan_quad_sums(member);

#ifdef offsets_lane_bits
    Scalar offset = block > 0 ? offsets(block) : zero;
    for (int turn = 0; turn < 4; ++turn)
        store_scanned(quad + 32 * turn, own[turn], offset, quad_sums[slot + 32 * turn]);
#else
    if (place == 31) result_store(block, bits_of(quad_sums[slot + 96] + total(own[3])));
#endif
}
