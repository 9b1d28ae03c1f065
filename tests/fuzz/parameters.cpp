// A list either gives an error that points into it, or parameters that print as a list of the same meaning.
#include "kernel/parameters.hpp"

#include <set>

#include "fuzz/target.hpp"

namespace fragpu::fuzz {
namespace {

using kernel::Parameter;

kernel::Source source_of(std::string_view list, std::size_t max_bytes) {
    return {"parameters", list, Errc::bad_parameters, max_bytes};
}

bool same(const Parameter& a, const Parameter& b) {
    return a.kind == b.kind && a.name == b.name && a.type_name == b.type_name && a.rank == b.rank &&
           a.edge == b.edge && a.element_type == b.element_type;
}

}  // namespace

void check(std::string_view input) {
    const auto parameters =
        attempt([&] { return parse_parameters(source_of(input, kernel::max_parameter_list_bytes)); },
                [](const Error& error) {
                    require_code(error, {Errc::bad_parameters, Errc::limit_exceeded});
                    require_place(error, "parameters");
                });
    if (!parameters) return;

    const kernel::Source source = source_of(input, input.size());
    std::set<std::string> names;
    std::string printed;
    for (const Parameter& parameter : *parameters) {
        require(names.insert(parameter.name).second, "names are unique", parameter.name);
        require(source.text().at(parameter.offset) == parameter.name.at(0), "the offset is the name's");
        require(parameter.is_array() == (parameter.rank > 0) && parameter.rank <= 4, "only arrays have axes");
        append(printed, to_string(parameter), "/**/,\r\n");
    }
    require(std::ranges::equal(parse_parameters(source_of(printed, printed.size())), *parameters, same),
            "a printed list reads back the same", printed);
}

}  // namespace fragpu::fuzz
