// Builds the trees of expressions, and checks them.
#include <algorithm>

#include "array/axes.hpp"
#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/remap.hpp"
#include "array/terms.hpp"
#include "compiler/kernel/types.hpp"
#include "support/fail.hpp"
#include "support/long_bits.hpp"

namespace fragpu::detail {
namespace {

/// Sets the weight and the bulk of the node's own operation.
void weigh_alone(Node& node) {
    const ElementType taken = node.operands.empty() ? node.type : node.operands[0].node().type;
    const bool divides = node.operation == Operation::divide || node.operation == Operation::remainder;
    const bool is_maths =
        node.operation >= Operation::exp || (divides && is_long(taken)) ||
        (is_complex(taken) && (node.operation == Operation::abs || node.operation == Operation::sqrt));
    const bool has_doubles = node.operation >= Operation::cast &&
                             (algorithms::has_doubles(node.type) || algorithms::has_doubles(taken));
    const bool is_emulated = has_doubles && node.operation != Operation::where &&
                             algorithms::is_emulated(*node.device, ElementType::float64);
    node.weight = node.operation <= Operation::number ? 0 : is_maths ? 8 : 1;
    if (is_emulated) node.weight *= 4;
    if (is_complex(taken) && node.operation >= Operation::multiply) node.weight *= 2;
    node.is_bulky = is_emulated || (is_maths && (has_doubles || is_long(taken) || is_complex(taken)));
}

/// Adds up the operands' needs, and returns whether one shader can meet them.
bool fits_one_shader(Node& node) {
    weigh_alone(node);
    node.arrays.assign(node.array ? 1 : 0, node.array.get());
    for (const Term& operand : node.operands) {
        node.weight += operand.node().weight;
        node.is_bulky = node.is_bulky || operand.node().is_bulky;
        for (const Snapshot* array : operand.node().arrays) {
            if (std::ranges::find(node.arrays, array) == node.arrays.end()) node.arrays.push_back(array);
        }
    }
    return node.weight <= max_term_weight && node.arrays.size() <= max_term_arrays;
}

template <class Element>
algorithms::Bits bits_as(const Element& element) {
    return algorithms::bits_of({element_traits<Element>::type, &element, 1});
}

/// Nothing if the type cannot hold the number. A vector has it in every component.
std::optional<algorithms::Bits> number_bits(const Number& number, ElementType type) {
    const double value = number.value;
    if (is_long(type)) {
        const std::optional<std::uint64_t> bits = long_bits(type, number);
        return bits ? std::optional(bits_as(*bits)) : std::nullopt;
    }
    const Scalar scalar = compiler::value_type_of(type).scalar;
    if (!can_hold(scalar, value)) return std::nullopt;
    switch (type) {
        using enum ElementType;
        case float16:
            return std::isfinite(value) && std::isinf(static_cast<float>(Half(value)))
                       ? std::nullopt
                       : std::optional(bits_as(Half(value)));
        case float64: return bits_as(value);
        case complex64: return bits_as(std::complex(static_cast<float>(value)));
        case complex128: return bits_as(std::complex(value));
        case float32:
        case vec2:
        case vec4: return bits_as(static_cast<float>(value));
        default: break;
    }
    const auto [least, most] = algorithms::range_of_integers(type);
    if (value < least || value > most || std::trunc(value) != value) return std::nullopt;
    const auto word = static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
    return bits_as(word & static_cast<std::uint32_t>(most - least));
}

}  // namespace

Term::Term(Node node) try {
    while (!fits_one_shader(node)) {
        Term& heaviest =
            *std::ranges::max_element(node.operands, {}, [](const Term& each) { return each.node().weight; });
        heaviest = Term(heaviest.evaluate());
    }
    node_ = std::make_shared<const Node>(std::move(node));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term::Term(const Array& array) try {
    const ArrayState* const state = array.state();
    if (state == nullptr)
        fail(Errc::empty_handle, "an operand is an array that is freed, moved from or not yet made");
    *this = Term(
        Node{Operation::array, state->data.type, state->data.shape, state->device, {}, Snapshot::of(*state)});
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term::Term(Number number, ElementType type) try {
    const std::optional<algorithms::Bits> bits = number_bits(number, type);
    if (!bits) {
        fail(Errc::type_mismatch, "the number ", number.value, " does not fit an array of ", to_string(type),
             "; convert the array with cast<T>() to a type that holds it");
    }
    *this = Term(Node{.type = type, .number = *bits});
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term::Term(HostView element) : Term(Node{.type = element.type, .number = algorithms::bits_of(element)}) {}

Term::Term(Operation operation, ElementType result, std::initializer_list<Term> operands) try {
    Node node{.operation = operation,
              .type = result,
              .device = algorithms::common_device("an expression", operands)};
    for (const Term& operand : operands)
        node.shape = broadcast_shape("an expression", node.shape, operand.shape());
    for (const Term& operand : operands)
        node.operands.push_back(operand.shape().size() == 1 ? operand : stretched(operand, node.shape));
    *this = Term(std::move(node));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

const Node& Term::node() const try {
    if (!node_) fail(Errc::empty_handle, "an operand is an Expression that is moved from or not yet made");
    return *node_;
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Shape Term::shape() const noexcept { return node_ ? node_->shape : Shape(); }

std::shared_ptr<Device> Term::device() const { return node().device; }

Array Term::evaluate() const try {
    const algorithms::Job job("an expression", {*this}, Device::Call::keep_deferred);
    if (std::unique_ptr<Deferred>& deferred = job.device().deferred()) {
        if (std::optional<ArrayData> values = deferred->launch_with(*this)) {
            deferred.reset();
            return job.result(std::move(*values));
        }
        job.device().launch_deferred();
    }
    return job.result(algorithms::values_of(*this));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term narrowed_indices(const Term& integers) {
    const ElementType type = type_of(integers);
    if (!is_long(type)) return is_small(type) ? cast_to(ElementType::int32, integers) : integers;
    const Term least(type == ElementType::int64 ? INT32_MIN : 0, type);
    return cast_to(
        ElementType::int32,
        {Operation::max, type, {{Operation::min, type, {integers, Term(INT32_MAX, type)}}, least}});
}

void update(Array& array, const Term& values) try {
    ArrayData& data = require(array, "an assignment").data;
    if (values.shape().size() != data.shape.size()) {
        fail(Errc::shape_mismatch, "an assignment such as += cannot give an array of shape ",
             to_string(data.shape), " values of shape ", to_string(values.shape()));
    }
    const Array result = values.evaluate();
    data.texture = result.state()->data.texture;
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

}  // namespace fragpu::detail
