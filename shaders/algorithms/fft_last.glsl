// The last pass over layers. Each texel takes its half of a butterfly of radix 2, so the result is a plain
// array.

void run(int texel) {
    int halves = quotient(texel, across);
    int first = stored_at(texel - (halves & 1) * int(across.x));
    vec4 odd = times(pair_at(first + (int(across.x) >> earlier_bits)),
                     roots_at(done, quotient(2 * texel, inner) & (done - 1)));
    result_store(
        texel, bits_of(conjugated(pair_at(first) + choose((halves & 1) == 0, odd, -odd)) * float_of(scale)));
}
