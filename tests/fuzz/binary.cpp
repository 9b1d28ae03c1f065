// An OpenCL program's binary is read or refused, and any source survives being put in one.
#include "icd/binary.hpp"

#include <string>

#include "fuzz/target.hpp"

namespace fragpu::fuzz {

void check(std::string_view input) {
    if (const auto binary = icd::read_binary(input))
        require(icd::read_binary(icd::write_binary(*binary)) == binary, "a binary reads back the same");

    const std::string front(input.substr(0, input.size() / 2)), back(input.substr(front.size()));
    const icd::Binary made{icd::Binary::Kind::library, {{front, back, {{back, front}}}, {}}};
    const std::string bytes = icd::write_binary(made);
    require(icd::read_binary(bytes) == made, "any text survives");
    require(!icd::read_binary(bytes.substr(0, input.size())), "a truncated binary is refused");
}

}  // namespace fragpu::fuzz
