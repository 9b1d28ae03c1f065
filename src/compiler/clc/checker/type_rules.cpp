#include "compiler/clc/checker/type_rules.hpp"

#include <algorithm>
#include <memory>
#include <unordered_map>
#include <utility>

#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

using NamedTypes = std::unordered_map<std::string, Type>;

NamedTypes predefined_types() {
    NamedTypes types = {
        {"size_t", size_type()},
        {"uintptr_t", size_type()},
        {"ptrdiff_t", int_type()},
        {"intptr_t", int_type()},
        {"cl_mem_fence_flags", numbers(ir::Type::u32)},
        {"bool", bool_type()},
        {"_Bool", bool_type()},
        {"void", {}},
        {"half", {.kind = Type::Kind::half}},
        {"event_t", {.kind = Type::Kind::event}},
    };
    for (auto at = static_cast<int>(ir::Type::i8); at <= static_cast<int>(ir::Type::f64); ++at) {
        for (const std::size_t lanes : {1U, 2U, 3U, 4U, 8U, 16U}) {
            const Type type = numbers(static_cast<ir::Type>(at), lanes);
            types.emplace(to_string(type), type);
        }
    }
    return types;
}

}  // namespace

bool is_complete(const Type& type) {
    return type.is_record() ? type.record->is_complete : !is_void(type) && type.length != 0;
}

std::size_t depth_of(const Type& type) {
    std::size_t depth = 0;
    bool is_pointed_to = false;
    const Type* inner = &type;
    for (; inner->element; inner = inner->element.get(), ++depth)
        is_pointed_to = is_pointed_to || inner->is_pointer();
    return inner->is_record() && !is_pointed_to ? depth + 1 + inner->record->depth : depth;
}

bool is_device_only(Context& context, const Type& type) {
    if (type.is_array()) return is_device_only(context, *type.element);
    if (type.is_record()) return context.facts(*type.record).is_device_only;
    return type.is_pointer() || type.kind == Type::Kind::event || type.scalar == ir::Type::boolean;
}

Type unqualified(Type type) {
    type.space = Space::private_memory;
    type.is_const = type.is_volatile = type.is_restrict = false;
    type.stated_alignment = 0;
    return type;
}

Type qualified(Type type, const Type& extra) {
    if (extra.space != Space::private_memory) type.space = extra.space;
    type.is_const = type.is_const || extra.is_const;
    type.is_volatile = type.is_volatile || extra.is_volatile;
    type.is_restrict = type.is_restrict || extra.is_restrict;
    if (type.is_array()) type.element = std::make_shared<const Type>(qualified(*type.element, extra));
    return type;
}

Type aligned_at_most(Type type, std::size_t alignment) {
    if (alignment_of(type) <= alignment) return type;
    type.stated_alignment = alignment;
    if (type.is_array())
        type.element = std::make_shared<const Type>(aligned_at_most(*type.element, alignment));
    return type;
}

Type array_of(const Context& context, std::size_t offset, const Type& element, std::uint64_t length) {
    if (!is_complete(element))
        context.fail_at(offset, "an array cannot hold ", in_quotes(element), ", whose size is not known");
    std::size_t dimensions = 1;
    for (const Type* inner = &element; inner->is_array(); inner = inner->element.get()) ++dimensions;
    context.check_limit(offset, dimensions, limits::array_dimensions, "dimensions in an array");
    const std::uint64_t bytes = length > limits::buffer_bytes ? length : length * size_of(element);
    context.check_limit(offset, bytes, limits::buffer_bytes, "bytes in one type");
    return {.kind = Type::Kind::array,
            .length = static_cast<std::size_t>(length),
            .element = std::make_shared<const Type>(element),
            .space = element.space,
            .is_const = element.is_const,
            .is_volatile = element.is_volatile};
}

ir::Type promoted(ir::Type scalar) { return std::max(scalar, ir::Type::i32); }

// The IR lists its types by width, each signed one before its unsigned twin, and the reals last.
ir::Type higher_ranked(ir::Type a, ir::Type b) { return std::max(a, b); }

Type truth_of(const Type& type) {
    if (!type.is_vector()) return int_type();
    switch (size_of(type.scalar)) {
        case 1: return numbers(ir::Type::i8, type.length);
        case 2: return numbers(ir::Type::i16, type.length);
        case 4: return numbers(ir::Type::i32, type.length);
        default: return numbers(ir::Type::i64, type.length);
    }
}

std::optional<Type> predefined_type(Context& context, const std::string& name) {
    static const NamedTypes types = predefined_types();
    static const std::unordered_map<std::string_view, std::size_t> left_out_sizes = {
        {"half2", 4},
        {"half3", 8},
        {"half4", 8},
        {"half8", 16},
        {"half16", 32},
        {"sampler_t", 4},
        {"image1d_t", 4},
        {"image1d_array_t", 4},
        {"image1d_buffer_t", 4},
        {"image2d_t", 4},
        {"image2d_array_t", 4},
        {"image3d_t", 4},
        {"image2d_depth_t", 4},
        {"image2d_array_depth_t", 4}};
    if (const auto found = types.find(name); found != types.end()) return found->second;
    const auto left_out = left_out_sizes.find(name);
    if (left_out == left_out_sizes.end()) return std::nullopt;
    return context.stand_in(name, left_out->second);
}

bool is_address_sized(std::string_view name) {
    return name == "size_t" || name == "ptrdiff_t" || name == "intptr_t" || name == "uintptr_t";
}

std::string in_quotes(const Type& type) { return concat('\'', to_string(unqualified(type)), '\''); }

}  // namespace fragpu::compiler::clc::checker
