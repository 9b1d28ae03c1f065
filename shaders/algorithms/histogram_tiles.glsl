// Counts one chunk of the elements in shared memory. The result has a row for each chunk.

shared uint counts[max_bins];
shared uvec2 edge_keys[max_bins + 1];

void count(uvec2 key) {
    int passed = 0;
    for (int leap = 1 << findMSB(edges_size()); leap > 0; leap >>= 1) {
        int edge = min(passed + leap, edges_size()) - 1;
        if (!is_below(key, edge_keys[edge], edge)) passed = edge + 1;
    }
    if (passed > 0 && passed < edges_size()) atomicAdd(counts[passed - 1], 1u);
}

void run(int group, int member) {
    int row_quads = (edges_size() + 2) >> 2;
    for (int at = member; at < 4 * row_quads; at += group_size) counts[at] = 0u;
    for (int at = member; at < edges_size(); at += group_size) edge_keys[at] = key_of(edges_bits(at).xy);
    wait_for_group();

    int end = min((group + 1) * chunk_quads, ((x_size() - 1) >> 2) + 1);
    for (int quad = group * chunk_quads + member; quad < end; quad += group_size) {
        Words words = x_words(quad);
        for (int lane = 0; lane < 4; ++lane) {
            if (lane < x_size() - 4 * quad) count(key_at(words, lane));
        }
    }
    wait_for_group();

    for (int at = member; at < row_quads; at += group_size) {
        result_store(group * row_quads + at,
                     uvec4(counts[4 * at], counts[4 * at + 1], counts[4 * at + 2], counts[4 * at + 3]));
    }
}
