// Builds the trees of expressions, and checks them.
#include <algorithm>

#include "array/fusion.hpp"
#include "array/job.hpp"
#include "array/node.hpp"
#include "support/fail.hpp"

namespace fragpu::detail {
namespace {

// A larger tree has some of its operands run first. That leaves texture units for an algorithm's own arrays,
// and bounds the time to compile and the depth of all recursion.
constexpr std::size_t max_term_textures = 12;
constexpr std::size_t max_term_weight = 64;

/// Sets the weight and the bulk of the node's own operation.
void weigh_alone(Node& node) {
    const bool is_maths = node.operation >= Operation::exp;
    const bool has_doubles =
        node.type == ElementType::float64 || node.operands[0].node().type == ElementType::float64;
    const bool is_emulated = has_doubles && algorithms::is_emulated(*node.device, ElementType::float64);
    node.weight = is_maths ? 8 : 1;
    if (is_emulated) node.weight *= 4;
    node.is_bulky = is_emulated || (has_doubles && is_maths);
}

template <class Number>
algorithms::Bits bits_as(double number) {
    const auto converted = static_cast<Number>(number);
    return algorithms::bits_of({element_traits<Number>::type, &converted, 1});
}

algorithms::Bits number_bits(double number, ElementType type) {
    const Scalar scalar = algorithms::scalar_of(type);
    if (!can_hold(scalar, number) || (type == ElementType::uint8 && number > UINT8_MAX)) {
        fail(Errc::type_mismatch, "the number ", number, " does not fit an array of ", to_string(type),
             "; convert the array with cast<T>() to a type that holds it");
    }
    switch (scalar) {
        case Scalar::float32: return bits_as<float>(number);
        case Scalar::float64: return bits_as<double>(number);
        case Scalar::int32: return bits_as<std::int32_t>(number);
        default: return bits_as<std::uint32_t>(number);
    }
}

Shape broadcast(const Shape& a, const Shape& b) {
    if (a == b) return a;
    if (a.size() == 1 && b.size() == 1) return a.rank() > b.rank() ? a : b;
    if (a.size() == 1 || b.size() == 1) return a.size() == 1 ? b : a;
    fail(Errc::shape_mismatch, "an expression cannot combine arrays of shapes ", to_string(a), " and ",
         to_string(b), "; they must be equal, or one array must have one element");
}

/// Adds up the operands' needs, and returns whether one shader can meet them.
bool fits_one_shader(Node& node) {
    weigh_alone(node);
    node.textures.clear();
    for (const Term& operand : node.operands) {
        node.weight += operand.node().weight;
        node.is_bulky = node.is_bulky || operand.node().is_bulky;
        for (const gl::Texture* texture : operand.node().textures) {
            if (std::ranges::find(node.textures, texture) == node.textures.end())
                node.textures.push_back(texture);
        }
    }
    return node.weight <= max_term_weight && node.textures.size() <= max_term_textures;
}

}  // namespace

Term::Term(const Array& array) try {
    if (array.state() == nullptr)
        fail(Errc::empty_handle, "an operand is an array that is freed, moved from or not yet made");
    const auto& [device, data] = *array.state();
    auto node = std::make_shared<Node>();
    node->operation = Operation::array;
    node->type = data.type;
    node->shape = data.shape;
    node->device = device;
    node->array = make_array(device, data);
    node->textures = {data.texture.get()};
    node_ = std::move(node);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term::Term(double number, ElementType type) try {
    auto node = std::make_shared<Node>();
    node->type = type;
    node->number = number_bits(number, type);
    node_ = std::move(node);
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
}

Term::Term(Operation operation, ElementType result, std::initializer_list<Term> operands) try {
    auto node = std::make_shared<Node>();
    node->operation = operation;
    node->type = result;
    node->operands = operands;
    node->device = algorithms::common_device("an expression", operands);
    for (const Term& operand : operands) node->shape = broadcast(node->shape, operand.shape());
    while (!fits_one_shader(*node)) {
        Term& heaviest = *std::ranges::max_element(node->operands, {},
                                                   [](const Term& each) { return each.node().weight; });
        heaviest = Term(heaviest.evaluate());
    }
    node_ = std::move(node);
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
    const algorithms::Job job("an expression", {*this});
    return job.result(algorithms::values_of(*this));
} catch (const std::bad_alloc&) {
    refuse_host_allocation();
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
