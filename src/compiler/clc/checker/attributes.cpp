// `__attribute__((...))`
#include <algorithm>
#include <bit>

#include "compiler/clc/checker/parser.hpp"
#include "compiler/clc/checker/type_rules.hpp"
#include "compiler/clc/limits.hpp"

namespace fragpu::compiler::clc::checker {
namespace {

/// What `aligned` asks for with no number, as in Clang.
constexpr std::size_t default_alignment = 16;

std::string_view without_underscores(std::string_view name) {
    const bool has_them = name.size() > 4 && name.starts_with("__") && name.ends_with("__");
    return has_them ? name.substr(2, name.size() - 4) : name;
}

}  // namespace

/// Reads any that come next.
void Parser::attributes(Attributes& result) {
    while (accept(Keyword::attribute)) {
        const Level level = deeper();
        cursor_.expect("(");
        cursor_.expect("(");
        do {
            if (cursor_.peek().is_name()) attribute(result);
        } while (cursor_.accept(","));
        cursor_.expect(")");
        cursor_.expect(")");
    }
}

void Parser::attribute(Attributes& result) {
    const std::size_t offset = here();
    const std::string_view name = without_underscores(cursor_.take().text);
    if (name == "packed") {
        result.is_packed = true;
    } else if (name == "overloadable") {
        result.is_overloadable = true;
    } else if (name == "aligned") {
        std::uint64_t bytes = default_alignment;
        if (cursor_.accept("(")) {
            bytes = count_constant("an alignment");
            cursor_.expect(")");
        }
        if (std::popcount(bytes) != 1) context_.fail_at(offset, "an alignment is a power of 2, not ", bytes);
        context_.check_limit(offset, bytes, limits::constant_bytes, "bytes in an alignment");
        result.alignment = std::max(result.alignment, static_cast<std::size_t>(bytes));
    } else if (name == "reqd_work_group_size" || name == "work_group_size_hint") {
        const std::array<std::size_t, 3> sizes = group_sizes();
        if (name == "reqd_work_group_size") result.required_group = sizes;
        result.of_kernel.push_back(concat(name, '(', join(sizes, ","), ')'));
    } else if (name == "vec_type_hint") {
        cursor_.expect("(");
        result.of_kernel.push_back(concat(name, '(', to_string(type_name()), ')'));
        cursor_.expect(")");
    } else if (name == "ext_vector_type") {
        cursor_.expect("(");
        const std::uint64_t lanes = count_constant("a vector's length");
        if (!is_vector_length(lanes))
            context_.fail_at(offset, "a vector has 2, 3, 4, 8 or 16 components, not ", lanes);
        result.lanes = static_cast<std::size_t>(lanes);
        cursor_.expect(")");
    } else if (name == "vector_size" || name == "mode" || name == "address_space" || name == "cleanup") {
        // To ignore these would change what the program means.
        context_.fail_at(offset, "OpenCL C has no attribute '", name, "'");
    } else if (cursor_.peek() == "(") {
        skip_brackets();
    }
}

std::array<std::size_t, 3> Parser::group_sizes() {
    std::array<std::size_t, 3> sizes{};
    std::string_view before = "(";
    for (std::size_t& size : sizes) {
        cursor_.expect(before);
        before = ",";
        const std::size_t offset = here();
        const std::uint64_t items = count_constant("a work-group's size");
        if (items == 0) context_.fail_at(offset, "a work-group's size cannot be 0");
        context_.check_limit(offset, items, limits::work_items, "work-items");
        size = static_cast<std::size_t>(items);
    }
    cursor_.expect(")");
    return sizes;
}

}  // namespace fragpu::compiler::clc::checker
