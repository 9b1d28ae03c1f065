// Values as they are in memory: little-endian u32.
#pragma once

#include <cstddef>
#include <cstdint>

#include "compiler/ir/builder.hpp"

namespace fragpu::compiler::clc::lowering {

inline ir::Value word(ir::Builder& builder, std::uint64_t bits) {
    return builder.constant(ir::Type::u32, bits & UINT32_MAX);
}

/// The `bytes` bytes of a word that start at its byte `first`, a u32, with zeros above them.
ir::Value extract_bytes(ir::Builder& builder, ir::Value whole, ir::Value first, std::size_t bytes);

/// The word with those bytes replaced by the low ones of `piece`.
ir::Value insert_bytes(ir::Builder& builder, ir::Value whole, ir::Value first, std::size_t bytes,
                       ir::Value piece);

/// A stretch of bytes whose places are known as the kernel is compiled. They are zero until they are put.
class Image {
public:
    Image(ir::Builder& builder, std::size_t bytes)
        : builder_(builder), bytes_(bytes), words_((bytes + 3) / 4, word(builder, 0)) {}

    /// Up to four bytes, at any position.
    void put(std::size_t position, std::size_t bytes, ir::Value piece);
    void put(std::size_t position, const Image& part);
    void clear(std::size_t position, std::size_t bytes);

    /// Bytes that are in one word.
    ir::Value get(std::size_t position, std::size_t bytes) const;

    std::size_t bytes() const { return bytes_; }
    const ir::Values& words() const { return words_; }

private:
    ir::Builder& builder_;
    std::size_t bytes_;
    ir::Values words_;
};

}  // namespace fragpu::compiler::clc::lowering
