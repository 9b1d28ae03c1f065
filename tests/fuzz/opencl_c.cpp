// A source of OpenCL C either gives an error that points into it, or kernels. Each of those is refused at a
// line, or becomes valid IR. A first line `//OPTIONS` has the build options.
#include <optional>
#include <string>

#include "compiler/clc/front_end.hpp"
#include "compiler/ir/validate.hpp"
#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

using namespace compiler;

Library& library_for(bool es) {
    static Library desktop({.version = 450, .doubles = true, .fuses = true}, false);
    static Library browser({.es = true, .version = 300, .flat_choices = true, .float_fences = true}, true);
    return es ? browser : desktop;
}

/// `#line` can give the file any name.
void require_line(std::string_view report) {
    require(report.find(": error: ") != std::string_view::npos && report.ends_with('^'),
            "the error points at a place", report);
}

void require_users_mistake(const Error& error) {
    require_code(error, {Errc::compile_failed, Errc::limit_exceeded});
    const std::string_view report = error.what();
    const bool is_about_all = error.code() == Errc::limit_exceeded ||
                              report.starts_with("kernel is saved as") ||
                              report.starts_with("kernel: error: -cl-");
    if (!is_about_all) require_line(report);
}

}  // namespace

void check(std::string_view input) {
    const auto include = [input](std::string_view name) -> std::optional<std::string> {
        if (name == "itself.h") return std::string(input);
        if (name == "lib/pair.h") return "#pragma once\ntypedef struct { char tag; float2 at; } Pair;";
        return std::nullopt;
    };
    const std::string_view options =
        input.starts_with("//") ? input.substr(0, input.find('\n')).substr(2) : "";
    const auto check_options = [&] { return clc::check_options(options), true; };
    if (!attempt(check_options, [](const Error& error) { require_code(error, {Errc::bad_argument}); }))
        return;

    const clc::SourceFile file{"kernel", std::string(input), std::string(options), include};
    const auto unit = attempt([&] { return clc::build({&file, 1}); }, require_users_mistake);
    if (!unit) return;
    Library& library = library_for(input.size() % 2 == 1);
    for (const clc::Function* kernel : (*unit)->kernels) {
        if (const std::optional<std::string>& refusal = kernel->refusal) {
            require_line(*refusal);
            continue;
        }
        const auto entry =
            attempt([&] { return clc::lower(**unit, *kernel, library); }, require_users_mistake);
        if (entry) ir::validate(entry->code);
    }
}

}  // namespace fragpu::fuzz
