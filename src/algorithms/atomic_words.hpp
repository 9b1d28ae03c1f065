// What atomic operations work on: an array of rgba8 in one layer, whose texels they take as words.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "algorithms/generate.hpp"

namespace fragpu::algorithms {

/// Whether an array can have a texel for each of so many elements, all in one layer.
inline bool fits_one_layer(Device& device, std::uint64_t texels) {
    constexpr std::uint64_t most = 1U << 26U;
    const std::uint64_t side = device.driver().capabilities.info.max_texture_size;
    return texels <= std::min(side * side, most);
}

/// ES 3.1 has atomic operations only on shared memory.
inline bool can_have_words(Device& device, std::uint64_t count) {
    return Step::has_atomics(device) && !device.driver().capabilities.es() && fits_one_layer(device, count);
}

inline ArrayData zero_words(Device& device, std::size_t count) {
    return filled(device, ElementType::rgba8, count, {});
}

/// The elements of 32 bits that the words are.
inline ArrayData elements_of_words(Device& device, const ArrayData& words, ElementType type,
                                   const Shape& shape) {
    Step step(device);
    step.input("words", words)
        .code("uvec4 element(int index) { return uvec4(word_of(words_texel(index))); }");
    return step.make_elements(type, shape);
}

/// So many that each member has a quad of the elements.
inline std::size_t groups_for_quads(const ArrayData& elements) {
    return divide_up(quads_in(elements.shape.size()), Step::group_size);
}

}  // namespace fragpu::algorithms
