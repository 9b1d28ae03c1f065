#include "clc/parameters.hpp"

#include <set>
#include <string>

#include "compiler/clc/limits.hpp"
#include "support/text.hpp"

namespace fragpu::clc {
namespace {

using compiler::clc::Type;

std::string lane_name(const Type& type, std::size_t lane) {
    if (!type.is_vector()) return "";
    return type.length <= 4 ? concat('.', "xyzw"[lane]) : concat(".s", "0123456789abcdef"[lane]);
}

void add_scalars(const Type& type, const std::string& path, std::size_t offset,
                 std::vector<Parameter::Scalar>& scalars) {
    if (size_of(type) == 0) return;
    if (type.is_record()) {
        for (const auto& member : type.record->members) {
            add_scalars(member.type, member.name.empty() ? path : concat(path, '.', member.name),
                        offset + member.offset, scalars);
            if (type.record->is_union) break;
        }
        return;
    }
    for (std::size_t at = 0; at < type.length; ++at) {
        if (type.is_array()) {
            add_scalars(*type.element, concat(path, '[', at, ']'), offset + at * size_of(*type.element),
                        scalars);
        } else {
            const ElementType component = component_of(type);
            scalars.push_back(
                {path + lane_name(type, at), offset + at * detail::size_in_bytes(component), component});
        }
    }
}

Parameter described_parameter(const compiler::clc::Variable& variable) {
    const Type& type = variable.type;
    Parameter parameter{.name = variable.name, .declaration = concat(to_string(type), ' ', variable.name)};
    Type held = type;
    if (type.is_pointer()) {
        const Type& element = *type.element;
        parameter.kind =
            element.space == compiler::clc::Space::local ? Parameter::Kind::local : Parameter::Kind::buffer;
        const bool has_size = element.kind != Type::Kind::nothing && size_of(element) > 0;
        held = has_size ? element : compiler::clc::numbers(compiler::ir::Type::u8);
    }
    parameter.bytes = size_of(held);
    parameter.scalars = scalars_in(held);
    return parameter;
}

}  // namespace

ElementType component_of(const Type& type) {
    if (type.kind == Type::Kind::half) return ElementType::float16;
    switch (type.scalar) {
        using enum compiler::ir::Type;
        case boolean:
        case u8: return ElementType::uint8;
        case i8: return ElementType::int8;
        case i16: return ElementType::int16;
        case u16: return ElementType::uint16;
        case i32: return ElementType::int32;
        case i64: return ElementType::int64;
        case u64: return ElementType::uint64;
        case f32: return ElementType::float32;
        case f64: return ElementType::float64;
        default: return ElementType::uint32;
    }
}

std::vector<Parameter::Scalar> scalars_in(const Type& type) {
    std::vector<Parameter::Scalar> scalars;
    if (size_of(type) <= compiler::clc::limits::parameter_bytes) add_scalars(type, "", 0, scalars);
    return scalars;
}

std::vector<Parameter> parameters_of(const Code& code) {
    namespace ir = compiler::ir;
    std::set<std::size_t> read, written;
    ir::walk(code.entry.code.body, [&](const ir::Instruction& each) {
        if (each.op == ir::Op::memory_load) read.insert(compiler::clc::Access::of(each).object);
        if (each.op == ir::Op::memory_store || each.op == ir::Op::atomic)
            written.insert(compiler::clc::Access::of(each).object);
    });
    std::vector<Parameter> parameters;
    std::size_t object = 0;  // The entry's first objects are those of the pointers.
    for (const auto& each : code.kernel.parameters) {
        Parameter& parameter = parameters.emplace_back(described_parameter(*each.variable));
        if (parameter.kind == Parameter::Kind::value) continue;
        parameter.is_read = read.contains(object);
        parameter.is_written = written.contains(object++);
    }
    return parameters;
}

}  // namespace fragpu::clc
