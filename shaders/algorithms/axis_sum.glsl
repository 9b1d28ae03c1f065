// Shortens the middle axis of {outer, terms, inner} to `chunks`, by adding up to 64 terms for each.

State chunk_sum(int index) {
    uint line = uint(index) / uint(inner);
    uint outer = line / uint(chunks);
    int first = int(line - outer * uint(chunks)) * 4 * turns;
    return join_items((int(outer) * terms + first - int(line)) * inner + index, inner, terms - first);
}

#if by_columns
void run(int texel) { result_store_quad(quad_at(texel), words_of(chunk_sum(quad_at(texel)))); }
#else
uvec4 element(int index) { return bits_of(chunk_sum(index)); }
#endif
