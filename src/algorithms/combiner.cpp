#include "algorithms/combiner.hpp"

#include <algorithm>

#include "core/program.hpp"
#include "kernel/kernel.hpp"
#include "kernel/listing.hpp"
#include "kernel/words.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

constexpr const char* operation_name = "reduce";

/// Without these characters it cannot be more than an expression, and so has no loop.
void require_expression(const kernel::Source& source) {
    const std::size_t stray = source.text().find_first_of(";{}#");
    if (stray != std::string::npos || source.text().find_first_not_of(" \t\n") == std::string::npos) {
        source.fail_at(stray != std::string::npos ? stray : 0,
                       "the operation is one expression of a and b, such as 'max(a, b)'");
    }
}

/// The body of a kernel that has been compiled, so that the expression's errors are a kernel's.
kernel::Tokens compiled_body(const std::shared_ptr<Device>& device, std::string_view scalar,
                             const kernel::Source& operation) {
    const std::string heading = concat(scalar, " combine(", scalar, " a, ", scalar, " b) { return");
    const bool has_comment = operation.text().find("//") != std::string::npos;
    const std::string source =
        concat(heading, "\n#line 1\n", operation.text(), has_comment ? "\n" : "", ";\n}\n", scalar,
               " gpu(int i) { return combine(", scalar, "(i), ", scalar, "(1)); }\n");
    try {
        detail::Program(device, "", source, {.name = operation_name});
        return analyse("", source, {}, kernel::dialect_of(device->driver().capabilities.info)).body;
    } catch (const Error& error) {
        if (std::string_view(error.what()).find(heading) == std::string_view::npos) throw;
        operation.fail_at(0, "the operation must give a value of type ", scalar, ", as a and b are");
    }
}

std::string checked_combiner(const std::shared_ptr<Device>& device, ElementType type,
                             std::string_view operation) {
    const kernel::Source source(operation_name, operation, Errc::compile_failed, kernel::max_kernel_bytes);
    require_expression(source);
    const kernel::Tokens body = compiled_body(device, kernel::glsl_type(type), source);
    kernel::Listing listing;
    const auto length = static_cast<std::size_t>(std::find(body.begin(), body.end(), "}") + 1 - body.begin());
    listing.add_tokens(kernel::TokenSpan(body).first(length), kernel::Listing::Style::readable);
    return listing.text();
}

}  // namespace

void provide_combiner(Step& step, const std::shared_ptr<Device>& device, ElementType type,
                      std::string_view operation) {
    // The device may keep the code for a second attempt, so the code must not keep the device.
    const auto code = [owner = std::weak_ptr(device), type, text = std::string(operation)] {
        return checked_combiner(owner.lock(), type, text);
    };
    step.code(concat("combine ", operation), code).loops();
}

}  // namespace fragpu::algorithms
