// What a pass of a reduction joins: first the quads of `x`, and later the states of the pass before.

#if is_first_pass
State item(int quad) {
    Quad numbers = x_quad(quad);
    int first = 4 * quad;
    int left = elements - first;
    return join(join(state_of(numbers.x, first), choose(left > 1, state_of(numbers.y, first + 1), nothing)),
                join(choose(left > 2, state_of(numbers.z, first + 2), nothing),
                     choose(left > 3, state_of(numbers.w, first + 3), nothing)));
}
#else
State item(int texel) { return unpack(x_texel(texel)); }
#endif
