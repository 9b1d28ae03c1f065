#include "conformance/generated/inputs.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <deque>
#include <optional>

#include "conformance/generated/arithmetic.hpp"
#include "support/text.hpp"

namespace fragpu::generated {
namespace {

double edge_of_reals(Random& random) {
    const double size =
        random.pick<double>({NAN, NAN, INFINITY, INFINITY, FLT_MAX, 3e20, 0x1p32, 0x1p31, 0x1p31 - 128,
                             0x1p24, 0x1p23 + 1, 0.5 - 0x1p-25, 2.5, 0.1, 1 + 0x1p-40, 1e-8});
    return random.one_in(3) ? -size : size;
}

std::int64_t edge_of_integers(Random& random) {
    if (random.one_in(3)) return random.bits();
    return random.pick<std::int64_t>({INT32_MIN, INT32_MIN, INT32_MAX, -1, 31, 32, 33, 255, 65536, 16777217});
}

/// The index that an edge mode gives, or none.
std::optional<std::int64_t> index_inside(std::int64_t index, std::int64_t extent, const std::string& edge) {
    if (edge == "wrap") return (index % extent + extent) % extent;
    if (edge == "clamp") return std::clamp<std::int64_t>(index, 0, extent - 1);
    return index >= 0 && index < extent ? std::optional(index) : std::nullopt;
}

property::Numbers numbers_of(const Value& value) {
    property::Numbers numbers;
    for (const Cell& cell : value) numbers.push_back(cell.number);
    return numbers;
}

InputArray random_array(Random& random, const Type& element, ElementType stored, const Shape& like) {
    property::HostArray host{stored, like, {}};
    if (random.one_in(4)) {
        const std::size_t last = 1 + random.below(9);
        host.shape = like.rank() == 1 ? Shape(like[0] / 2 + last) : Shape{like[0] + 1, last};
    }
    host.numbers = numbers_of(random_value(random, array_of(element, host.shape.size())));
    return {element, element.name + 's', random.pick({"", "wrap", "clamp"}),
            std::make_shared<property::HostArray>(host)};
}

}  // namespace

Cell random_cell(Random& random, Scalar scalar) {
    if (scalar == Scalar::boolean) return truth(random.one_in(2));
    const bool is_edge = random.one_in(is_real(scalar) ? 8 : 5);
    if (is_real(scalar))
        return rounded(scalar, is_edge ? edge_of_reals(random) : random.between(-24, 24) / 4.0);
    return wrapped(scalar,
                   is_edge ? edge_of_integers(random) : random.between(scalar == Scalar::int32 ? -5 : 0, 8));
}

Value random_value(Random& random, const Type& type) {
    Value value = zero_of(type);
    for (Cell& cell : value) cell = random_cell(random, cell.scalar);
    return value;
}

Term InputArray::read_at(const Terms& indices) const {
    return function_of(element, name, indices, [*this](const Values& at) {
        Value value = zero_of(element);
        std::size_t flat = 0;
        for (std::size_t axis = 0; axis < at.size(); ++axis) {
            const std::size_t extent = host->shape[axis];
            const auto index = index_inside(whole_of(at[axis][0]), static_cast<std::int64_t>(extent), edge);
            if (!index) return value;
            flat = flat * extent + static_cast<std::size_t>(*index);
        }
        for (std::size_t k = 0; k < value.size(); ++k)
            value[k].number = host->numbers[flat * value.size() + k];
        return value;
    });
}

Inputs::Inputs(Random& random, std::size_t kernels) : values{count, taps} {
    using enum Scalar;
    const bool is_flat = random.one_in(2);
    share = is_flat ? 17 + random.below(4) : 3;
    shape = is_flat ? Shape(kernels * share) : Shape{kernels * share, 5 + random.below(4)};

    *count.value = {wrapped(int32, random.between(0, 4))};
    *taps.value = {wrapped(int32, random.between(0, 3))};
    for (const Type& type : {type_of(boolean), type_of(int32), type_of(uint32), type_of(float32),
                             type_of(float64), type_of(int32, 3), matrix_of(2, 2)})
        values.push_back({type, "some_" + type.name, Access::read_only});
    values.push_back({type_of(float32), "gain", Access::constant});
    for (const Variable& variable : values) {
        if (variable.value->empty()) *variable.value = random_value(random, variable.type);
    }

    arrays = {random_array(random, type_of(int32), ElementType::int32, shape),
              random_array(random, type_of(uint32), ElementType::uint32, shape),
              random_array(random, type_of(float32), ElementType::float32, shape),
              random_array(random, type_of(float32, 2), ElementType::vec2, shape),
              random_array(random, type_of(float64), ElementType::float64, shape)};
}

std::string Inputs::parameter_list() const {
    std::vector<std::string> list;
    for (const Variable& variable : values) {
        list.push_back(concat(variable.access == Access::constant ? "const " : "",
                              declarator(variable.type, variable.name)));
    }
    for (const InputArray& array : arrays) {
        list.push_back(concat(array.edge, array.edge.empty() ? "" : " ",
                              declarator(array.element, array.name), shape.rank() == 1 ? "[]" : "[][]"));
    }
    return join(list);
}

property::Numbers Inputs::run(const GPU& gpu, const GPUProgram& program, ElementType result) const {
    Args args;
    for (const Variable& variable : values) {
        if (variable.type.kind == Kind::scalar) {
            args.set(variable.name, variable.value->front().number);
        } else {
            args.set(variable.name, numbers_of(*variable.value));
        }
    }
    std::deque<property::DeviceArray> uploaded;
    for (const InputArray& array : arrays) uploaded.emplace_back(gpu, *array.host).pass_as(array.name, args);
    property::DeviceArray out = property::DeviceArray::zeros(gpu, result, shape);
    program.exec_into(out.output(), args);
    return out.read();
}

}  // namespace fragpu::generated
