#include "algorithms/combiner.hpp"

#include <algorithm>

#include "core/program.hpp"
#include "kernel/kernel.hpp"
#include "kernel/words.hpp"
#include "support/fail.hpp"

namespace fragpu::algorithms {
namespace {

constexpr const char* operation_name = "reduce";

/// Without these characters it cannot be more than an expression, and so has no loop.
void require_expression(std::string_view operation) {
    const kernel::Source source(operation_name, operation, Errc::compile_failed, kernel::max_kernel_bytes);
    const std::size_t stray = source.text().find_first_of(";{}#");
    if (stray != std::string::npos || source.text().find_first_not_of(" \t\n") == std::string::npos) {
        source.fail_at(stray != std::string::npos ? stray : 0,
                       "the operation is one expression of a and b, such as 'max(a, b)'");
    }
}

/// Compiles the function in a kernel of its own first, so that its errors are a kernel's.
std::string checked_combiner(const std::shared_ptr<Device>& device, ElementType type,
                             std::string_view operation) {
    require_expression(operation);
    const std::string_view scalar = kernel::glsl_type(type);
    const std::string source = concat(
        scalar, " combine(", scalar, " a, ", scalar, " b) {\n#line 1\nreturn\n#line 1\n", operation,
        "\n#line 1\n;}\n", scalar, " gpu(int i) { return combine(", scalar, "(i), ", scalar, "(1)); }\n");
    const detail::Program program(device, "", source, {.name = operation_name});

    const kernel::Tokens& body = program.kernel().body;
    kernel::Listing listing;
    listing.add_tokens({body.begin(), std::find(body.begin(), body.end(), "}") + 1},
                       kernel::Listing::Style::readable);
    return listing.text();
}

}  // namespace

void provide_combiner(Step& step, std::shared_ptr<Device> device, ElementType type,
                      std::string_view operation) {
    step.code(concat("combine ", operation), [device = std::move(device), type, operation] {
        return checked_combiner(device, type, operation);
    });
}

}  // namespace fragpu::algorithms
