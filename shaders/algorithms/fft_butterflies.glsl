// A pass of Stockham's FFT with a radix of 2, 4 or 8, for two neighbouring sequences. It joins transforms of
// length `done`. A sequence's points are `across` texels apart.

void run(int texel) {
    int place = rest(texel, across);
    int first = stored_at(((texel - place) << radix_bits) + place), step = int(across.x) >> earlier_bits;
    vec4 a = pair_at(first), b = pair_at(first + step);
#if radix_bits > 1
    vec4 c = pair_at(first + 2 * step), d = pair_at(first + 3 * step);
#endif
#if radix_bits > 2
    vec4 e = pair_at(first + 4 * step), f = pair_at(first + 5 * step), g = pair_at(first + 6 * step),
         h = pair_at(first + 7 * step);
#endif

#if earlier_bits > 0
    int k = quotient(2 * texel, inner) & (done - 1);
    vec4 once = roots_at(done << (radix_bits - 1), k);
    b = times(b, once);
#if radix_bits > 1
    vec4 twice = roots_at(done << (radix_bits - 2), k), thrice = times(once, twice);
    c = times(c, twice);
    d = times(d, thrice);
#endif
#if radix_bits > 2
    vec4 fourfold = roots_at(done, k);
    e = times(e, fourfold);
    f = times(f, times(fourfold, once));
    g = times(g, times(fourfold, twice));
    h = times(h, times(fourfold, thrice));
#endif
#endif

#if radix_bits == 1
    vec4 results[2] = vec4[2](a + b, a - b);
#elif radix_bits == 2
    transform(a, b, c, d);
    vec4 results[4] = vec4[4](a, b, c, d);
#else
    transform(a, c, e, g);
    transform(b, d, f, h);
    d = times(d, vec2(0.70710678, -0.70710678).xyxy);
    f = vec4(f.y, -f.x, f.w, -f.z);
    h = times(h, vec4(-0.70710678));
    vec4 results[8] = vec4[8](a + b, c + d, e + f, g + h, a - b, c - d, e - f, g - h);
#endif

// The first pass along rows gives each sequence's results side by side.
#if is_of_rows && earlier_bits == 0
#define pairs(q)                                                                                \
    (2 * q < (1 << radix_bits) ? vec4(results[2 * q & last].xy, results[(2 * q + 1) & last].xy) \
                               : vec4(results[2 * q & last].zw, results[(2 * q + 1) & last].zw))
    const int last = (1 << radix_bits) - 1;
#else
#define pairs(q) results[q]
#endif
    layer0_store(texel, bits_of(pairs(0)));
    layer1_store(texel, bits_of(pairs(1)));
#if radix_bits > 1
    layer2_store(texel, bits_of(pairs(2)));
    layer3_store(texel, bits_of(pairs(3)));
#endif
#if radix_bits > 2
    layer4_store(texel, bits_of(pairs(4)));
    layer5_store(texel, bits_of(pairs(5)));
    layer6_store(texel, bits_of(pairs(6)));
    layer7_store(texel, bits_of(pairs(7)));
#endif
}
