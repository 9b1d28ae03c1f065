// Stores each texel of `values` at the texel x(at), as points.glsl does.

void run(int group, int member) {
    int at = group * group_size + member;
    if (at < points) result_store(x(at), values_texel(at));
}
