void run(int texel) { result_store(texel, x_texel(texel)); }
