// Counts one chunk of the elements in shared memory. The result has a row for each chunk.

shared uint counts[max_bins];

void count(int bin) { atomicAdd(counts[bin], 1u); }

void run(int group, int member) {
    int row_quads = (edges_size() + 2) >> 2;
    for (int at = member; at < 4 * row_quads; at += group_size) counts[at] = 0u;
    for (int at = member; at < edges_size(); at += group_size) edge_keys[at] = key_of(edges_bits(at).xy);
    barrier();

    vec2 scale = rough_scale();
    int end = min((group + 1) * chunk_quads, ((x_size() - 1) >> 2) + 1);
    for (int quad = group * chunk_quads + member; quad < end; quad += group_size) count_quad(quad, scale);
    barrier();

    for (int at = member; at < row_quads; at += group_size) {
        result_store(group * row_quads + at,
                     uvec4(counts[4 * at], counts[4 * at + 1], counts[4 * at + 2], counts[4 * at + 3]));
    }
}
