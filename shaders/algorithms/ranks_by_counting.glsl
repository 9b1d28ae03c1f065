// The ranks of four edges among one chunk of the elements. The result has a row for each chunk.

uvec4 below_four(uvec2 key, Words four, int first) {
    return uvec4(is_below(key, key_at(four, 0), first), is_below(key, key_at(four, 1), first + 1),
                 is_below(key, key_at(four, 2), first + 2), is_below(key, key_at(four, 3), first + 3));
}

void run(int texel) {
    ivec2 at = indices_of(4 * texel);
    Words four = edges_words(at.y >> 2);
    uvec4 ranks = uvec4(0u);
    int end = min((at.x + 1) * chunk_quads, ((x_size() - 1) >> 2) + 1);
    for (int quad = at.x * chunk_quads; quad < end; ++quad) {
        Words words = x_words(quad);
        int left = x_size() - 4 * quad;
        ranks += below_four(key_at(words, 0), four, at.y);
        if (left > 1) ranks += below_four(key_at(words, 1), four, at.y);
        if (left > 2) ranks += below_four(key_at(words, 2), four, at.y);
        if (left > 3) ranks += below_four(key_at(words, 3), four, at.y);
    }
    result_store(texel, ranks);
}
