// Makes a plain array of layers. With a radix of 2, each texel also takes its half of a last butterfly.

void run(int texel) {
#if radix_bits == 0
    result_store(texel, bits_of(pair_at(spot_of(texel), 0)));
#else
    int apart = int(across.x) >> 1, is_second = steps_in(2 * texel, across) & 1;
    int first = texel - is_second * apart;
    vec4 even = pair_at(spot_of(first), 0), odd = pair_at(spot_of(first + apart), 0);
    result_store(texel, as_stored(even + odd * float(1 - 2 * is_second)));
#endif
}
