// What the compiler's tests share: targets, and a kernel taken through the compiler's doors.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "compiler/compiler.hpp"

namespace fragpu::compiler {

inline constexpr Target gl33{};
inline constexpr Target gl33_with_doubles{.doubles = true};
inline constexpr Target gl43{.version = 430, .doubles = true, .fuses = true};
inline constexpr Target es30{.es = true, .version = 300};

/// Tests share these, as a device's programs do, so that each built-in is compiled once for a target.
inline Libraries& libraries_for(const Target& target) {
    static std::deque<Libraries> all;
    for (Libraries& each : all) {
        if (each.target() == target) return each;
    }
    return all.emplace_back(target);
}

struct Setting {
    Target target = gl43;
    ProgramOptions options{};
    Constants constants{};
};

/// What GPU::program() makes of a kernel.
struct Parsed {
    Parsed(std::string_view parameters, std::string_view source, const Setting& setting = {})
        : target(setting.target),
          kernel(std::make_unique<Kernel>(read_kernel(parameters, source, setting.options, target))),
          module(parse(*kernel, libraries_for(target), setting.constants)) {}

    Target target;
    std::unique_ptr<Kernel> kernel;
    std::unique_ptr<Module> module;
};

/// What a first run with small arguments makes of it.
struct Compiled : Parsed {
    using Parsed::Parsed;

    Variant variant(const Method& method = {}) const { return likely_variant(plan, method, 3); }
    ShaderText shader(const Variant& wanted) const { return lower(plan, wanted, target); }
    std::string glsl() const { return shader(variant()).main; }

    /// The function that computes a texel.
    std::string body() const {
        const std::string text = glsl();
        const std::size_t start = text.find("void fragpu_compute()");
        return text.substr(start, text.find("\n}\n", start) + 3 - start);
    }

    Plan plan = prepare(*module, target, std::vector<bool>(kernel->parameters.size() + 1));
};

/// A kernel whose second line is `statements`. They have the index `i` and the result `x`.
inline std::string kernel_with(std::string_view statements, std::string_view globals = "") {
    return concat(globals, " float gpu(int i) { float x;\n", statements, "\nreturn x; }");
}

inline std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

}  // namespace fragpu::compiler
