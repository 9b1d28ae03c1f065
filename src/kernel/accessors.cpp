#include "kernel/accessors.hpp"

#include <bit>
#include <vector>

#include "kernel/literals.hpp"
#include "kernel/names.hpp"
#include "support/texel.hpp"

namespace fragpu::kernel {
namespace {

/// Writes the functions and macros of one array parameter. The functions handle an f64 as its words, since
/// WebGL has no ?: on structs.
class ArrayWriter {
public:
    ArrayWriter(Listing& listing, const Kernel& kernel, const Variant& variant, std::size_t index)
        : listing_(listing),
          kernel_(kernel),
          variant_(variant),
          index_(index),
          array_(kernel.parameters[index]),
          type_(array_.is_f64() ? "uvec2" : glsl_type(array_.element_type)) {}

    void write(Uniforms& uniforms) {
        listing_.line("uniform highp ", sampler_type(array_.element_type, variant_.arguments[index_].layered),
                      ' ', names::texture(index_), ';');
        uniforms.declare(listing_, "ivec4", names::layout(index_));
        uniforms.declare(listing_, "ivec4", names::extents(index_), array_.rank > 1);
        write_read();
        write_macro(names::accessor(index_), names::read(index_));
        for (std::size_t at = 0; at < kernel_.near_reads.size(); ++at) {
            if (kernel_.near_reads[at].parameter == index_) write_near_read(at);
        }
    }

private:
    static std::string index(std::size_t axis) { return concat('i', axis); }

    std::string extent(std::size_t axis) const {
        if (array_.rank == 1) return concat("fragpu_size(", names::layout(index_), ')');
        return concat(names::extents(index_), '.', axis_component(axis));
    }

    std::string inside(std::size_t axis) const {
        return concat("fragpu_inside(", index(axis), ", ", extent(axis), ')');
    }

    /// The indices as a list, each after `before`.
    std::string indices(std::string_view before = "") const {
        std::vector<std::string> list;
        for (std::size_t axis = 0; axis < array_.rank; ++axis) list.push_back(concat(before, index(axis)));
        return join(list);
    }

    void write_macro(std::string_view name, std::string_view function) {
        std::vector<std::string> as_ints;
        for (std::size_t axis = 0; axis < array_.rank; ++axis) {
            const std::string period = array_.edge == Edge::wrap ? concat(", ", extent(axis)) : "";
            as_ints.push_back(concat("fragpu_index(", index(axis), period, ')'));
        }
        const std::string call = concat(function, '(', join(as_ints), ')');
        listing_.line("#define ", name, '(', indices(), ") ", array_.is_f64() ? f64_of(call) : call);
    }

    void write_read() {
        std::string flat;
        std::vector<std::string> checks;
        for (std::size_t axis = 0; axis < array_.rank; ++axis) {
            const std::string_view move = array_.edge == Edge::wrap ? "fragpu_wrap(" : "fragpu_clamp(";
            const std::string moved =
                array_.edge == Edge::zero ? index(axis) : concat(move, index(axis), ", ", extent(axis), ')');
            flat = axis == 0 ? moved : concat('(', flat, ") * ", extent(axis), " + ", moved);
            checks.push_back(inside(axis));
        }
        const int lanes = lanes_of(array_.element_type);
        listing_.line(type_, ' ', names::read(index_), '(', indices("int "), ") {");
        listing_.line("    ivec2 place = fragpu_place(", flat, ", ", std::countr_zero(unsigned(lanes)), ");");
        const std::string texel =
            concat("fragpu_fetch(", names::texture(index_), ", ", names::layout(index_), ", place.x)");
        listing_.line("    ", type_, " value = ", unpack(array_, texel, "place.y"), ';');
        if (array_.edge == Edge::zero) {
            listing_.line("    return ", join(checks, " && "), " ? value : ", type_, "(0);\n}");
        } else {
            listing_.line("    return value;\n}");
        }
    }

    /// The test of the indices makes this right whatever the kernel did to them. Where it did nothing,
    /// most compilers drop the test. SwiftShader does not, and runs both sides, so a sure read has none.
    void write_near_read(std::size_t at) {
        const NearRead& read = kernel_.near_reads[at];
        if (!is_prefetched(kernel_, variant_, read))
            return write_macro(names::near_read(at), names::read(index_));

        std::vector<std::string> as_guessed;
        std::vector<std::string> checks;
        for (std::size_t axis = 0; axis < array_.rank; ++axis) {
            as_guessed.push_back(
                concat(index(axis), " == fragpu_at.", axis_component(axis), " + ", read.offsets[axis]));
            if (read.offsets[axis] != 0) checks.push_back(inside(axis));
        }
        const std::string function = concat(names::near_read(at), "_read");
        listing_.line(type_, ' ', names::near_value(at), ';');
        listing_.line(type_, ' ', function, '(', indices("int "), ") {");
        const std::string general = concat(names::read(index_), '(', indices(), ')');
        const std::string outside = array_.edge == Edge::zero ? concat(type_, "(0)") : general;
        std::string value = names::near_value(at);
        if (!read.is_sure && array_.edge != Edge::zero) {
            checks.insert(checks.end(), as_guessed.begin(), as_guessed.end());
        }
        if (!checks.empty()) value = concat(join(checks, " && "), " ? ", value, " : ", outside);
        if (!read.is_sure && array_.edge == Edge::zero) {
            value = concat(join(as_guessed, " && "), " ? (", value, ") : ", general);
        }
        listing_.line("    return ", value, ";\n}");
        write_macro(names::near_read(at), function);
    }

    Listing& listing_;
    const Kernel& kernel_;
    const Variant& variant_;
    std::size_t index_;
    const Parameter& array_;
    std::string_view type_;
};

}  // namespace

void declare_parameters(Listing& listing, Uniforms& uniforms, const Kernel& kernel, const Variant& variant) {
    // Scalars come last, where their names cannot hide anything that the accessors use.
    for (const bool arrays : {true, false}) {
        for (std::size_t at = 0; at < kernel.parameters.size(); ++at) {
            const Parameter& parameter = kernel.parameters[at];
            if (parameter.is_array() != arrays) continue;
            listing.attribute_to({Listing::Origin::Kind::parameter, at});
            if (parameter.is_array()) {
                listing.line("// ", to_string(parameter));
                ArrayWriter(listing, kernel, variant, at).write(uniforms);
                listing.line();
            } else if (parameter.kind == Parameter::Kind::uniform) {
                uniforms.declare(listing, parameter.type_name, names::of(parameter));
            } else {
                listing.line("const ", parameter.type_name, ' ', names::of(parameter), " = ",
                             variant.arguments[at].constant, ';');
            }
        }
    }
    listing.attribute_to({});
}

bool is_prefetched(const Kernel& kernel, const Variant& variant, const NearRead& read) {
    // With more elements a texel than the result, the lane to read would differ between fragments.
    const int lanes = lanes_of(kernel.parameters[read.parameter].element_type);
    return variant.arguments[read.parameter].matches && !variant.one_lane && lanes <= variant.lanes();
}

std::string_view texel_type(ElementType type) {
    switch (texel_format(type)) {
        case TexelFormat::rgba32f: return "vec4";
        case TexelFormat::rgba32i: return "ivec4";
        default: return "uvec4";
    }
}

std::string sampler_type(ElementType type, bool layered) {
    const std::string_view texel = texel_type(type);
    return concat(texel.substr(0, texel.size() - 4), "sampler2D", layered ? "Array" : "");
}

std::string_view format_name(ElementType type) {
    constexpr std::array<std::string_view, 4> formats = {"rgba32f", "rgba32i", "rgba32ui", "rgba8ui"};
    return formats[static_cast<std::size_t>(texel_format(type))];
}

std::string fragment_output(ElementType type, std::size_t target, std::string_view name) {
    return concat("layout(location = ", target, ") out ", texel_type(type), ' ', name, ';');
}

std::string image_output(ElementType type, std::size_t target, std::string_view name, bool layered) {
    const std::string_view texel = texel_type(type);
    return concat("layout(binding = ", target, ", ", format_name(type), ") writeonly uniform highp ",
                  texel.substr(0, texel.size() - 4), layered ? "image2DArray " : "image2D ", name, ';');
}

std::string unpack(const Parameter& array, std::string_view texel, std::string_view lane) {
    if (array.is_f64()) return concat("fragpu_half(", texel, ", ", lane, ')');
    switch (array.element_type) {
        case ElementType::vec4: return std::string(texel);
        case ElementType::rgba8: return concat("fragpu_from_rgba8(", texel, ')');
        case ElementType::vec2: return concat("fragpu_half(", texel, ", ", lane, ')');
        case ElementType::float64: return concat("fragpu_to_double(fragpu_half(", texel, ", ", lane, "))");
        default: return concat(texel, '[', lane, ']');
    }
}

}  // namespace fragpu::kernel
