// The texels of `x` that `spots` lists.

void run(int texel) { result_store(texel, x_texel(spots(texel))); }
