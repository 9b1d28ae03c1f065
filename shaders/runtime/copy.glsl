// Copies an array's texels, from first_texel on.

#if is_compute
void fragpu_main() {
    int texel = fragpu_texel_index();
    if (fragpu_in_texture() && uint(first_texel + texel) <= uint(source_layout.y))
        imageStore(result, fragpu_position(), fragpu_fetch(source, source_layout, first_texel + texel));
}
#else
void main() { result = fragpu_fetch(source, source_layout, first_texel + fragpu_texel_index()); }
#endif
