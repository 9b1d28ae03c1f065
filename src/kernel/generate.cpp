#include "kernel/generate.hpp"

#include <utility>

#include "kernel/accessors.hpp"
#include "kernel/main_function.hpp"

namespace fragpu::kernel {

Shaders generate(const Kernel& kernel, const Variant& variant, Listing::Style style) {
    Listing listing;
    Uniforms uniforms(kernel.dialect, variant.compute);
    write_runtime(listing, kernel.dialect, variant, uniforms);
    if (!kernel.helper_code.empty()) listing.line(kernel.helper_code, '\n');
    declare_parameters(listing, uniforms, kernel, variant);

    listing.line("\n// The kernel");
    if (kernel.options.precision == Precision::medium) listing.line("precision mediump float;");
    if (kernel.options.precision == Precision::low) listing.line("precision lowp float;");
    listing.add_tokens(kernel.body, style);
    listing.line("\nprecision highp float;\nprecision highp int;");

    write_main(listing, kernel, variant);
    if (variant.compute) uniforms.write_compute_main(listing);
    return {variant.compute ? "" : vertex_shader(kernel.dialect, uniforms), std::move(listing)};
}

}  // namespace fragpu::kernel
