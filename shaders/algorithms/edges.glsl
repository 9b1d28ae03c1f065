// The edges of a histogram's bins. An edge's *rank* is how many elements lie below it; for the edges from
// `first_closed` on, those at the edge count too.

bool is_below(uvec2 key, uvec2 edge_key, int edge) {
    return choose(edge >= first_closed, !is_before(edge_key, key), is_before(key, edge_key));
}
