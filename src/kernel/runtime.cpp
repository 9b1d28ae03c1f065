#include "kernel/runtime.hpp"

#include "kernel/names.hpp"
#include "runtime_shaders.hpp"
#include "support/work_group.hpp"

namespace fragpu::kernel {
namespace {

/// The macros through which the runtime's files follow the workarounds.
std::string switches(const Dialect& dialect) {
    return concat(dialect.sampled_fetches ? "#define fragpu_sampled_fetches\n" : "",
                  dialect.uniforms_as_inputs ? "#define fragpu_uniforms_as_inputs\n" : "");
}

}  // namespace

std::string preamble(const Dialect& dialect, bool compute) {
    std::string text =
        concat("#version ", dialect.es && compute ? 310 : dialect.version, dialect.es ? " es\n" : " core\n");
    if (dialect.doubles && dialect.version < 400) text += "#extension GL_ARB_gpu_shader_fp64 : require\n";
    return text + "precision highp float;\nprecision highp int;\n";
}

void write_runtime(Listing& listing, const Dialect& dialect, const Variant& variant, Uniforms& uniforms) {
    listing.line(preamble(dialect, variant.compute), switches(dialect));
    if (dialect.flat_choices) {
        listing.line(runtime::shader_file("choose.glsl"));
        listing.flatten_choices();
    }
    uniforms.declare(listing, "ivec4", names::result_layout);
    uniforms.declare(listing, "ivec4", names::result_extents);
    uniforms.declare(listing, "ivec3", names::draw);
    if (variant.compute) {
        const WorkGroup group(variant.sharers());
        listing.line("layout(local_size_x = ", group.width, ", local_size_y = ", group.height, ") in;");
        listing.line("const int fragpu_sharers = ", variant.sharers(), ';');
    }
    listing.line('\n', runtime::shader_file(variant.compute ? "compute.glsl" : "fragment.glsl"));
    for (const char* file : {"addressing.glsl", "fetch.glsl", "fetch_own.glsl", "elements.glsl"})
        listing.line(runtime::shader_file(file));
    if (dialect.doubles) listing.line(runtime::shader_file("doubles.glsl"));
    if (variant.canary) listing.line(runtime::shader_file("canary.glsl"));
}

std::string fetching_code(const Dialect& dialect) {
    return concat(switches(dialect), runtime::shader_file("fetch.glsl"));
}

std::string vertex_shader(const Dialect& dialect, const Uniforms& uniforms) {
    return concat(preamble(dialect), switches(dialect), runtime::shader_file("quad.glsl"),
                  uniforms.vertex_code());
}

std::string plain_vertex_shader(const Dialect& dialect) {
    return vertex_shader({dialect.es, dialect.version}, Uniforms());
}

}  // namespace fragpu::kernel
