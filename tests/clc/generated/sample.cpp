#include "clc/generated/sample.hpp"

#include <bit>

namespace fragpu::clc::generated {
namespace {

std::string indented(std::string_view text) {
    std::string result;
    std::size_t depth = 0;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find('\n'));
        text.remove_prefix(line.size() + 1);
        if (line.starts_with('}')) --depth;
        append(result, std::string(4 * depth, ' '), line, '\n');
        if (line.ends_with('{')) ++depth;
    }
    return result;
}

std::string function_text(const Sample& sample, bool is_kernel) {
    std::string parameters;
    std::string variables;
    for (const Pointer& pointer : sample.pointers) append(parameters, pointer.type, ' ', pointer.name, ", ");
    for (const auto& [name, element, count, is_parameter] : sample.locals) {
        if (is_kernel && !is_parameter) {
            append(variables, "local ", element.name(), ' ', name, '[', count, "];\n");
        } else {
            append(parameters, "local ", element.name(), "* ", name, ", ");
        }
    }
    return indented(concat(sample.preamble, is_kernel ? "kernel void " : "void ", sample.name(), '(',
                           parameters, Sample::value_parameters, is_kernel ? "" : ", const Item* item",
                           ") {\n", variables, sample.body, "}\n"));
}

std::uint64_t random_bits(Random& random, const Type& number) {
    if (number.is_floating()) {
        const double value = random.between(-1024, 1024) / 4.0;
        return number.bytes == 8 ? std::bit_cast<std::uint64_t>(value)
                                 : std::bit_cast<std::uint32_t>(static_cast<float>(value));
    }
    const std::uint64_t top = std::uint64_t{1} << (8 * number.bytes - 1);
    if (random.one_in(4)) return random.pick<std::uint64_t>({0, 1, 2, top - 1, top, ~std::uint64_t{0}});
    const std::uint64_t high = random.bits();
    return high << 32U | random.bits();
}

}  // namespace

Grid::Grid(std::size_t seed) {
    Random random(~seed);
    dimensions = random.pick({1U, 1U, 1U, 2U, 2U, 3U});
    const bool has_offset = random.one_in(4);
    for (std::size_t axis = 0; axis < dimensions; ++axis) {
        local[axis] = dimensions == 1   ? random.pick({1U, 3U, 4U, 7U, 8U, 16U, 20U, 32U, 64U})
                      : dimensions == 2 ? random.pick({1U, 2U, 3U, 4U, 4U, 8U})
                                        : random.pick({1U, 2U, 2U, 3U, 4U});
        global[axis] = local[axis] * (1 + random.below(dimensions == 1 ? 5 : 5 - dimensions));
        if (has_offset) offset[axis] = random.pick({0U, 1U, 3U, 64U, 1'000'003U});
    }
    std::size_t& longest = global[random.below(dimensions)];
    if (random.one_in(6)) longest *= 10 + random.below(10);
    if (random.one_in(100)) longest *= most_in_a_batch / items() + 2;
}

std::string Sample::source() const { return function_text(*this, true); }

std::string Sample::source_as_function() const { return function_text(*this, false); }

std::string Sample::description() const {
    std::string text = concat("// ", count_of(grid.dimensions, "dimension", "dimensions"), ", global size ",
                              join(grid.global), ", offset ", join(grid.offset), ", local size ",
                              needs_groups ? join(grid.local) : "left open", "\n// n = ", join(n),
                              "; u = ", u, "; w = ", w, "; f = ", f, '\n');
    for (const Pointer& pointer : pointers) {
        append(text, "// ", pointer.name, " is array ", pointer.buffer, ", of ",
               buffers[pointer.buffer].bytes.size(), " bytes\n");
    }
    return text + source();
}

void Sample::add_buffer(const std::string& pointer_type, const std::string& parameter, const Type& element,
                        std::size_t count) {
    pointers.push_back({pointer_type, parameter, buffers.size()});
    buffers.push_back({element.with_lanes(1), count * element.lanes});
}

void Sample::fill_buffers() {
    Random random(seed);
    for (auto& [number, count, bytes] : buffers) {
        while (bytes.size() < count * number.bytes) {
            const std::uint64_t bits = random_bits(random, number);
            for (std::size_t byte = 0; byte < number.bytes; ++byte)
                bytes.push_back(static_cast<std::uint8_t>(bits >> (8 * byte)));
        }
    }
}

}  // namespace fragpu::clc::generated
