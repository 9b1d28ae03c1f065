// Copies an array's texels.

#if is_compute
void fragpu_main() {
    if (fragpu_in_texture())
        imageStore(result, fragpu_position(), fragpu_fetch(source, source_layout, fragpu_texel_index()));
}
#else
void main() { result = fragpu_fetch(source, source_layout, fragpu_texel_index()); }
#endif
