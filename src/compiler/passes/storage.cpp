#include "compiler/passes/storage.hpp"

namespace fragpu::compiler {

ir::Value decoded(ir::Builder& builder, ir::Arithmetic& arithmetic, ElementType type, std::size_t component,
                  const std::function<ir::Value(std::size_t)>& channel) {
    switch (type) {
        case ElementType::float64:
        case ElementType::complex128:
            return builder.op(ir::Op::of_words, {channel(2 * component), channel(2 * component + 1)});
        case ElementType::rgba8: return arithmetic.call("from_byte", {channel(component)});
        case ElementType::float16: return arithmetic.call("from_float16", {channel(0)});
        case ElementType::int8:
        case ElementType::int16: {
            const ir::Value sign = builder.integer(type == ElementType::int8 ? 0x80 : 0x8000);
            const ir::Value bits = builder.convert(ir::Type::i32, channel(0));
            return builder.op(ir::Op::subtract, {builder.op(ir::Op::bit_xor, {bits, sign}), sign});
        }
        default: return channel(component);
    }
}

ir::Values encoded(ir::Builder& builder, ir::Arithmetic& arithmetic, ElementType type,
                   const ir::Values& scalars) {
    ir::Values channels;
    for (const ir::Value value : scalars) {
        if (value->type == ir::Type::f64) {
            channels.push_back(builder.op(ir::Op::low_word, {value}));
            channels.push_back(builder.op(ir::Op::high_word, {value}));
        } else if (type == ElementType::rgba8 || type == ElementType::float16) {
            channels.push_back(
                arithmetic.call(type == ElementType::rgba8 ? "to_byte" : "to_float16", {value}));
        } else if (detail::is_small(type)) {
            const ir::Value mask =
                builder.integer(ir::Type::u32, detail::size_in_bytes(type) == 1 ? 0xFF : 0xFFFF);
            channels.push_back(builder.op(ir::Op::bit_and, {arithmetic.convert(ir::Type::u32, value), mask}));
        } else {
            channels.push_back(value);
        }
    }
    return channels;
}

}  // namespace fragpu::compiler
