// A list either gives an error that points into it, or parameters that print as a list of the same meaning.
#include "compiler/kernel/parameters.hpp"

#include <set>

#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

using compiler::Parameter;

compiler::Source source_of(std::string_view list, std::size_t max_bytes) {
    return {"parameters", list, Errc::bad_parameters, max_bytes};
}

bool same(const Parameter& a, const Parameter& b) {
    return a.is_const == b.is_const && a.name == b.name && a.value_type == b.value_type &&
           a.extents == b.extents && a.edge == b.edge && a.element == b.element;
}

}  // namespace

void check(std::string_view input) {
    const auto parameters =
        attempt([&] { return parse_parameters(source_of(input, compiler::max_parameter_list_bytes)); },
                [](const Error& error) {
                    require_code(error, {Errc::bad_parameters, Errc::limit_exceeded});
                    require_place(error, "parameters");
                });
    if (!parameters) return;

    std::set<std::string> names;
    std::string printed;
    for (const Parameter& parameter : *parameters) {
        require(names.insert(parameter.name).second, "names are unique", parameter.name);
        require(parameter.is_array() == (parameter.rank() > 0) && parameter.rank() <= 4,
                "only arrays have axes");
        append(printed, to_string(parameter), "/**/,\r\n");
    }
    require(std::ranges::equal(parse_parameters(source_of(printed, printed.size())), *parameters, same),
            "a printed list reads back the same", printed);
}

}  // namespace fragpu::fuzz
