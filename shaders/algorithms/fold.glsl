// Shortens the middle axis of {outer, terms, inner} to `chunks`, by joining up to 64 items for each.

uvec4 chunk_at(int index) {
    uint line = uint(index) / uint(inner);
    uint outer = line / uint(chunks);
    int chunk = int(line - outer * uint(chunks));
    int start = (int(outer) * terms - int(line)) * inner + index;
#if interleaves
    // Neighbours take neighbouring texels, so that their fetches are coalesced.
    State found = join_items(start + chunk, chunks, int(uint(terms - chunk + chunks - 1) / uint(chunks)));
#else
    State found = join_items(start + chunk * 4 * turns * inner, inner, terms - chunk * 4 * turns);
#endif
    return result_of(found);
}

#if by_texels && !joins_lanes
void run(int texel) { result_store(texel, chunk_at(texel)); }
#else
uvec4 element(int index) {
    uvec4 found = chunk_at(index);
#if joins_lanes
    return joined_lanes(found);
#else
    return found;
#endif
}
#endif
