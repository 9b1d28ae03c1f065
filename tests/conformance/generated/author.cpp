#include "conformance/generated/author.hpp"

#include "support/text.hpp"

namespace fragpu::generated {

Variable Author::new_variable(const Type& type, std::string_view stem, Access access) {
    return {type, concat(stem, names++), access};
}

Type Author::some_type() {
    Type type = random.pick(types);
    while (!type.parts.empty() && random.one_in(2)) type = random.pick(type.parts);
    return type;
}

Scalar Author::some_number() {
    const Value cells = zero_of(random.pick(types));
    const Scalar scalar = random.pick(cells).scalar;
    return scalar == Scalar::boolean ? Scalar::int32 : scalar;
}

}  // namespace fragpu::generated
