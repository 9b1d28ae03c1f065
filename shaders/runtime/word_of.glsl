// `words[index & 3]`, which NVIDIA (580) can get wrong.
uint fragpu_word_of(uvec4 words, int index) {
    uvec2 low = words.xy, high = words.zw;
    uvec2 pair = (index & 2) == 0 ? low : high;
    uint first = pair.x, second = pair.y;
    return (index & 1) == 0 ? first : second;
}
