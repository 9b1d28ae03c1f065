#include "kernel/generate.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <utility>
#include <vector>

#include "kernel/accessors.hpp"
#include "kernel/names.hpp"
#include "runtime_shaders.hpp"
#include "support/texel.hpp"

namespace fragpu::kernel {
namespace {

std::string version_line(const Dialect& dialect) {
    return concat("#version ", dialect.version, dialect.es ? " es" : " core");
}

/// The macros through which the runtime's files follow the workarounds.
std::string switches(const Dialect& dialect) {
    return concat(dialect.sampled_fetches ? "#define fragpu_sampled_fetches\n" : "",
                  dialect.uniforms_as_inputs ? "#define fragpu_uniforms_as_inputs\n" : "");
}

std::string vertex_shader(const Dialect& dialect, const Uniforms& uniforms) {
    return concat(version_line(dialect), '\n', switches(dialect), shader_file("quad.glsl"),
                  uniforms.vertex_code());
}

void write_runtime(Listing& listing, const Dialect& dialect, Uniforms& uniforms) {
    listing.line(fragment_preamble(dialect), switches(dialect));
    uniforms.declare(listing, "ivec4", names::result_layout);
    uniforms.declare(listing, "ivec4", names::result_extents);
    uniforms.declare(listing, "ivec2", names::draw);
    for (const char* file : {"addressing.glsl", "fetch.glsl", "elements.glsl"})
        listing.line('\n', shader_file(file));
    if (dialect.doubles) listing.line(shader_file("doubles.glsl"));
}

/// An expression for the channels that hold `value`.
std::string pack(ElementType type, std::string_view value) {
    switch (type) {
        case ElementType::uint8: return concat("uint(", value, ") & 255u");
        case ElementType::rgba8: return concat("fragpu_to_rgba8(", value, ')');
        case ElementType::float64: return concat("fragpu_from_double(", value, ')');
        default: return std::string(value);
    }
}

/// Writes `main`, which calls the kernel for each element of its texel.
/// It follows the user's code, so it uses no name that the user could have hidden.
class MainWriter {
public:
    MainWriter(Listing& listing, const Kernel& kernel, const Variant& variant)
        : listing_(listing),
          kernel_(kernel),
          variant_(variant),
          rank_(kernel.signature.indices.size()),
          lanes_(lanes_of(variant.targets[0].type)) {}

    void write() {
        for (std::size_t at = 0; at < variant_.targets.size(); ++at) {
            listing_.line("layout(location = ", at, ") out ", texel_type(variant_.targets[at].type), ' ',
                          output(at), ';');
        }
        listing_.line("void main() {");
        listing_.line("    fragpu_begin(", std::countr_zero(unsigned(lanes_)), ");");
        for (std::size_t at = 0; at < variant_.targets.size(); ++at) {
            listing_.line("    ", output(at), " = ", texel_type(variant_.targets[at].type), "(0);");
        }
        for (std::size_t at = 0; at < kernel_.signature.results.size(); ++at) {
            listing_.line("    ", kernel_.signature.results[at].type_name, ' ', result(at), ';');
        }
        const int computed = variant_.one_lane ? 1 : lanes_;
        std::vector<std::string> elements;
        for (int lane = 0; lane < computed; ++lane) elements.push_back(element(lane));
        for (const auto& [fetch, name] : fetches_)
            listing_.line("    ", fetch.first, ' ', name, " = ", fetch.second, ';');
        for (const std::string& text : elements) listing_.line(text);
        if (kernel_.has_loops) listing_.line("    ", std::string(static_cast<std::size_t>(computed), '}'));
        listing_.line("}");
    }

private:
    static std::string output(std::size_t target) { return concat("fragpu_output", target); }
    static std::string result(std::size_t index) { return concat("fragpu_result", index); }

    std::string column() const { return concat("fragpu_at.", axis_component(rank_ - 1)); }

    std::string element(int lane) {
        const std::string index =
            variant_.one_lane ? "fragpu_first + fragpu_lane()" : concat("fragpu_first + ", lane);
        std::string text = "\n";
        // Padding is computed like the rest and never read, but a loop might not end on it.
        if (kernel_.has_loops)
            append(text, "    if (fragpu_inside(", index, ", fragpu_size(fragpu_layout))) {\n");
        if (rank_ == 1) {
            append(text, "    fragpu_at.x = ", index, ";\n");
        } else if (lane == 0) {
            append(text, "    fragpu_at = fragpu_unflatten(", index, ", ", rank_, ");\n");
            if (variant_.whole_rows) append(text, "    fragpu_origin = ", column(), ";\n");
        } else if (variant_.whole_rows) {
            append(text, "    ", column(), " = fragpu_origin + ", lane, ";\n");
        } else {
            append(text, "    fragpu_at = fragpu_next(fragpu_at, ", rank_, ");\n");
        }
        for (std::size_t at = 0; at < kernel_.near_reads.size(); ++at) {
            const NearRead& read = kernel_.near_reads[at];
            if (is_prefetched(kernel_, variant_, read)) {
                append(text, "    ", names::near_value(at), " = ", near_value(read, lane), ";\n");
            }
        }
        append(text, "    ", call(), ';');
        for (std::size_t at = 0; at < variant_.targets.size(); ++at)
            append(text, "\n    ", store(at, lane), ';');
        return text;
    }

    std::string call() const {
        std::vector<std::string> arguments;
        for (std::size_t axis = 0; axis < rank_; ++axis)
            arguments.push_back(concat("fragpu_at.", axis_component(axis)));
        if (kernel_.signature.returns_value()) return concat(result(0), " = gpu(", join(arguments), ')');
        for (std::size_t at = 0; at < kernel_.signature.results.size(); ++at) arguments.push_back(result(at));
        return concat("gpu(", join(arguments), ')');
    }

    std::string store(std::size_t at, int lane) const {
        const Variant::Target& target = variant_.targets[at];
        const std::string packed = pack(target.type, result(target.result));
        if (variant_.one_lane) {  // The colour mask keeps the right copy.
            const std::vector<std::string> copies(static_cast<std::size_t>(lanes_), packed);
            return concat(output(at), " = ", texel_type(target.type), '(', join(copies), ')');
        }
        const auto width = static_cast<std::size_t>(4 / lanes_);
        const std::string_view channels =
            std::string_view("xyzw").substr(static_cast<std::size_t>(lane) * width, width);
        return concat(output(at), '.', channels, " = ", packed);
    }

    /// A stride is 4q + r, with r known here. So the read's lane is known too, and its texel is the
    /// fragment's own, plus a multiple of each q, plus a constant.
    std::string near_value(const NearRead& read, int lane) {
        const ElementType type = kernel_.parameters[read.parameter].element_type;
        const int array_lanes = lanes_of(type);
        std::string texel =
            lanes_ == array_lanes ? "fragpu_texel" : concat("fragpu_texel * ", lanes_ / array_lanes);
        int distance = lane + read.offsets[rank_ - 1];
        for (std::size_t axis = 0; axis + 1 < rank_; ++axis) {
            if (read.offsets[axis] == 0) continue;
            distance += read.offsets[axis] * variant_.stride_residues[axis];
            append(texel, " + (fragpu_stride(", axis, ") >> 2) * ", read.offsets[axis] * (4 / array_lanes));
        }
        const int whole_texels = distance >> std::countr_zero(unsigned(array_lanes));
        if (whole_texels != 0) append(texel, " + ", whole_texels);

        const std::string texture = names::texture(read.parameter);
        const bool own = texel == "fragpu_texel" && !variant_.arguments[read.parameter].layered;
        const std::string fetch =
            own ? concat("fragpu_fetch_own(", texture, ')')
                : concat("fragpu_fetch(", texture, ", ", names::layout(read.parameter), ", ", texel, ')');
        const auto entry =
            fetches_.try_emplace({texel_type(type), fetch}, concat("fragpu_fetched", fetches_.size())).first;
        return unpack(type, entry->second, concat(distance & (array_lanes - 1)));
    }

    Listing& listing_;
    const Kernel& kernel_;
    const Variant& variant_;
    std::size_t rank_;
    int lanes_;
    /// The variable that holds each fetch, by its type and expression.
    std::map<std::pair<std::string_view, std::string>, std::string> fetches_;
};

}  // namespace

Shaders generate(const Kernel& kernel, const Variant& variant, Listing::Style style) {
    Listing listing;
    Uniforms uniforms(kernel.dialect);
    write_runtime(listing, kernel.dialect, uniforms);
    declare_parameters(listing, uniforms, kernel, variant);

    listing.line("\n// The kernel");
    if (kernel.options.precision == Precision::medium) listing.line("precision mediump float;");
    if (kernel.options.precision == Precision::low) listing.line("precision lowp float;");
    listing.add_tokens(kernel.body, style);
    listing.line("\nprecision highp float;\nprecision highp int;");

    MainWriter(listing, kernel, variant).write();
    return {vertex_shader(kernel.dialect, uniforms), std::move(listing)};
}

std::string fragment_preamble(const Dialect& dialect) {
    std::string text = version_line(dialect) + '\n';
    if (dialect.doubles && dialect.version < 400) text += "#extension GL_ARB_gpu_shader_fp64 : require\n";
    return text + "precision highp float;\nprecision highp int;\n";
}

std::string plain_vertex_shader(const Dialect& dialect) {
    const Dialect plain{dialect.es, dialect.version};
    return vertex_shader(plain, Uniforms(plain));
}

}  // namespace fragpu::kernel
