// Copies an array's texels.

#if is_compute
void fragpu_main() {
    int texel = fragpu_texel_index();
    if (fragpu_in_texture() && uint(texel) <= uint(source_layout.y))
        imageStore(result, fragpu_position(), fragpu_fetch(source, source_layout, texel));
}
#else
void main() { result = fragpu_fetch(source, source_layout, fragpu_texel_index()); }
#endif
