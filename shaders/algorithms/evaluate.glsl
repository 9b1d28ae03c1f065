// Stores an expression. x_here() starts with the elements of the texel.

void run(int texel) { result_store_quad(quad_at(texel), words_of(x_here(texel))); }
