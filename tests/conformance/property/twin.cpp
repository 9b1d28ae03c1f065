#include "conformance/property/twin.hpp"

#include <utility>

#include "support/text.hpp"

namespace fragpu::property {
namespace {

using enum ElementType;

/// GLSL's spellings, and the kernel language. `facts` has a size and four extents for each array.
constexpr std::string_view prelude = R"(
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
typedef float2 vec2;
typedef float4 vec4;
typedef uchar4 rgba8;
#define int(x) ((int)(x))
#define uint(x) ((uint)(x))
#define float(x) ((float)(x))
#define double(x) ((double)(x))
#define vec2(x, y) ((float2)(x, y))
#define vec4(x, y, z, w) ((float4)(x, y, z, w))
#define size_of(a) facts[a##_facts]
#define extent_of(a, axis) facts[a##_facts + 1 + axis]
#define bump(v) (tally = tally * 3u + (v))
enum { gpu_facts = 0, a0_facts = 5, a1_facts = 10, a2_facts = 15 };

// Each takes the flat index so far, which is -1 outside the array, one axis further.
long along(long flat, long at, long extent) { return flat < 0 || at < 0 || at >= extent ? -1 : flat * extent + at; }
long alongwrap(long flat, long at, long extent) { return flat * extent + (at % extent + extent) % extent; }
long alongclamp(long flat, long at, long extent) { return flat * extent + clamp(at, 0L, extent - 1); }
)";

/// In OpenCL C, a uint8 is a vector.
std::string_view storage_of(ElementType type) { return type == uint8 ? "uchar" : to_string(type); }

std::string accessor(std::size_t array, const ArrayParameter& parameter) {
    const std::string_view type = storage_of(parameter.type);
    const std::string name = concat('a', array);
    std::vector<std::string> indices;
    std::string flat = "0";
    for (std::size_t axis = 0; axis < parameter.rank; ++axis) {
        const std::string extent =
            parameter.rank == 1 ? concat("size_of(", name, ')') : concat("extent_of(", name, ", ", axis, ')');
        flat = concat("along", parameter.edge, '(', flat, ", ", indices.emplace_back(concat('k', axis)), ", ",
                      extent, ')');
    }
    std::string element = concat("load", array, "(data", array, ", ", flat, ')');
    if (parameter.type == rgba8) element = concat("(convert_float4(", element, ") / 255.0f)");
    return concat(type, " load", array, "(global const uchar* data, long at) { return at < 0 ? (", type,
                  ")(0) : ((global const ", type, "*)data)[at]; }\n#define ", name, '(', join(indices), ") ",
                  element, '\n');
}

std::string source_of(const RandomKernel& kernel) {
    std::string text(prelude);
    for (std::size_t at = 0; at < array_count; ++at) text += accessor(at, kernel.arrays[at]);
    text += "kernel void twin(global const int* facts, uint salt, int shift, int taps, float scale";
    for (std::size_t at = 0; at < array_count; ++at) append(text, ", global const uchar* data", at);
    for (std::size_t at = 0; at < max_results; ++at) append(text, ", global uchar* out", at);
    text += ") {\n    uint tally = 7u;\n    int i0 = get_global_id(0);\n";
    for (std::size_t axis = kernel.rank - 1; axis > 0; --axis)
        append(text, "    int i", axis, " = i0 % facts[", axis + 1, "];\n    i0 /= facts[", axis + 1, "];\n");
    for (std::size_t at = 0; at < kernel.results.size(); ++at)
        append(text, "    ", kernel.results[at].glsl_type, " r", at, ";\n");
    text += kernel.body();
    for (std::size_t at = 0; at < kernel.results.size(); ++at) {
        const ElementType type = kernel.results[at].type;
        append(text, "    ((global ", storage_of(type), "*)out", at, ")[get_global_id(0)] = ",
               type == rgba8 ? concat("convert_uchar4_sat_rte(r", at, " * 255.0f)") : concat('r', at), ";\n");
    }
    return text + "}\n";
}

void add_facts(std::vector<std::int32_t>& facts, const Shape& shape) {
    facts.push_back(static_cast<std::int32_t>(shape.size()));
    for (std::size_t axis = 0; axis < Shape::max_rank; ++axis)
        facts.push_back(axis < shape.rank() ? static_cast<std::int32_t>(shape[axis]) : 1);
}

}  // namespace

Twin::Twin(opencl::Device device, const RandomKernel& kernel)
    : device_(std::move(device)),
      kernel_(kernel),
      compiled_(device_.kernel(source_of(kernel), "twin", "-w")) {}

std::vector<Numbers> Twin::run(const Inputs& inputs) const {
    std::vector<std::int32_t> facts;
    add_facts(facts, inputs.shape);
    std::vector<opencl::Buffer<std::uint8_t>> in;
    for (const HostArray& array : inputs.arrays) {
        add_facts(facts, array.shape);
        in.push_back(device_.alloc(to_bytes(array.type, array.numbers)));
    }
    std::array<opencl::Buffer<std::uint8_t>, max_results> out;
    for (std::size_t at = 0; at < max_results; ++at) {
        const std::size_t bytes =
            at < kernel_.results.size() ? fragpu::detail::size_in_bytes(kernel_.results[at].type) : 0;
        out[at] = device_.zeros<std::uint8_t>(inputs.shape.size() * bytes);
    }
    // PoCL compiles again for each size of work-group.
    compiled_.run(inputs.shape.size(), 1,
                  {device_.alloc(facts), inputs.salt, inputs.shift, inputs.taps, inputs.scale, in[0], in[1],
                   in[2], out[0], out[1], out[2], out[3], out[4]});
    std::vector<Numbers> results(kernel_.results.size());
    for (std::size_t at = 0; at < results.size(); ++at)
        results[at] = from_bytes(kernel_.results[at].type, out[at].read());
    return results;
}

}  // namespace fragpu::property
