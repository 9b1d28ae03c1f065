// `x` takes a quad from each of four parts in turn.

Quad x_quad(int quad) {
    int at = quad >> 2;
    Quad even = choose((quad & 2) == 0, part0_quad(at), part2_quad(at));
    return choose((quad & 1) == 0, even, choose((quad & 2) == 0, part1_quad(at), part3_quad(at)));
}
