// From an array's texels to its elements.
#pragma once

#include <cstddef>
#include <cstdint>

#include "compiler/ir/builder.hpp"
#include "support/texel.hpp"

namespace fragpu::compiler {

/// The type of the channels in which such elements are stored.
constexpr ir::Type channel_type(ElementType type) {
    const TexelFormat format = texel_format(type);
    return format == TexelFormat::rgba32f   ? ir::Type::f32
           : format == TexelFormat::rgba32i ? ir::Type::i32
                                            : ir::Type::u32;
}

/// Channel `part` of the element in `lane` of a texel. With no `texel`, that is the one being computed.
inline ir::Value fetch_channel(ir::Builder& builder, ir::Value array, ElementType type, ir::Value texel,
                               std::int64_t lane, std::uint64_t part) {
    const ir::Type channel = channel_type(type);
    const ir::Type whole = channel == ir::Type::f32   ? ir::Type::texel_f32
                           : channel == ir::Type::i32 ? ir::Type::texel_i32
                                                      : ir::Type::texel_u32;
    const ir::Value fetched =
        builder.add({ir::Op::fetch, whole, texel != nullptr ? ir::Values{array, texel} : ir::Values{array}});
    return builder.add(
        {ir::Op::channel, channel, {fetched}, static_cast<std::uint64_t>(lane * 4 / lanes_of(type)) + part});
}

}  // namespace fragpu::compiler
