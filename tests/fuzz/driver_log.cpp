// Whatever a driver logs, the user gets an error that points into their own text. Warnings before an error,
// and anything after it, change nothing.
#include "fuzz/target.hpp"
#include "kernel/diagnostics.hpp"
#include "kernel/generate.hpp"

namespace fragpu::fuzz {
namespace {

using kernel::first_error;
using kernel::LogEntry;

void check_explanation(const LogEntry& error) {
    static const kernel::Kernel analysed =
        kernel::analyse("float step, const int k, wrap int cells[][]",
                        "int gpu(int r, int c) {\n\treturn cells(r, c) + k * int(step) + other;\n}", {}, {});
    static const kernel::Listing listing =
        generate(analysed, likely_variant(analysed, {}, 4), kernel::Listing::Style::token_a_line).main;
    const std::string report = explain(analysed, listing, error);
    const bool in_list = listing.origin(error.line).kind == kernel::Listing::Origin::Kind::parameter;
    require_caret(report, in_list ? "parameters" : "kernel");
}

}  // namespace

void check(std::string_view input) {
    const LogEntry error = first_error(input);
    require(!error.message.empty(), "the error has a message");
    check_explanation(error);
    if (error.line != 0) {
        const LogEntry again =
            first_error(concat("0:3(1): warning: an error?\n", input, "\n0:9(1): error: x"));
        require(again.line == error.line && again.message == error.message, "only the first error counts");
    }

    const std::string_view message = input.substr(0, input.find('\n'));
    const std::size_t line = input.size() + 1;
    for (const std::string& log :
         {concat("0:", line, "(7): error: ", message), concat("0(", line, ") : error C1008: ", message),
          concat("ERROR: 0:", line, ": ", message)}) {
        require(first_error(log).line == line, "the line is found whatever the message says", log);
    }
}

}  // namespace fragpu::fuzz
