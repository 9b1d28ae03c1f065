// Adds floats as integers, so that their order does not matter. Each index has a signed sum of three words,
// lowest first, whose unit is 2^-32 of the last place of its greatest value. If that is not finite, the first
// word has a bit for each sign of infinity instead, and a NaN sets both.

uint add_to(int word, uint more) { return imageAtomicAdd(sums_output, sums_locate(sums_layout, word), more); }

void visit(int index, int place, uint value) {
    const uint infinity = 0x7F800000u;
    uint greatest = word_of(greatest_texel(index)), magnitude = value & 0x7FFFFFFFu;
    bool is_negative = value != magnitude;
    if (greatest >= infinity) {
        uint signs = magnitude > infinity ? 3u : is_negative ? 2u : 1u;
        if (magnitude >= infinity) imageAtomicOr(sums_output, sums_locate(sums_layout, 3 * index), signs);
        return;
    }

    uint exponent = max(magnitude >> 23, 1u);
    uint digits = magnitude - ((exponent - 1u) << 23);
    uint drop = min(max(greatest >> 23, 1u) - exponent, 63u);
    uint high = drop < 32u ? digits >> (drop & 31u) : 0u;
    uint low = drop < 32u ? digits << 1 << (31u - drop & 31u) : digits >> (drop & 31u);
    if (is_negative) {
        high = low == 0u ? 0u - high : ~high;
        low = 0u - low;
    }

    // Whoever makes a word wrap round carries into the next.
    if (low != 0u && add_to(3 * index, low) > ~low) ++high;
    if (high == 0u) return;
    uint top = uint(add_to(3 * index + 1, high) > ~high) - (high >> 31);
    if (top != 0u) add_to(3 * index + 2, top);
}
