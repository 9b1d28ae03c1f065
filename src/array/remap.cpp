#include "array/remap.hpp"

#include <functional>
#include <unordered_map>
#include <vector>

#include "array/terms.hpp"

namespace fragpu::detail {
namespace {

/// Gives a tree another shape. `move` says what becomes of each function of the old indices.
class Remapper {
public:
    Remapper(const Shape& shape, std::function<Term(const Places&)> move)
        : shape_(shape), move_(std::move(move)) {}

    Term root(const Term& term) {
        const Node& old = term.node();
        if (old.shape.size() != 1) return subtree(term);
        if (old.is_array() && shape_.size() == 1) return read(old, Term());
        return Term(Node{Operation::cast, old.type, shape_, old.device, {term}});
    }

private:
    Term subtree(const Term& term) {
        const Node& old = term.node();
        if (old.shape.size() == 1) return term;
        if (const auto known = done_.find(&old); known != done_.end()) return known->second;
        return done_[&old] = rebuilt(old);
    }

    Term rebuilt(const Node& old) {
        if (old.operation == Operation::places) return move_(old.places);
        if (old.is_array()) return read(old, move_(Places::of(old.shape)));
        if (old.operation == Operation::gather) return read(old, subtree(old.operands[0]));
        Node node{old.operation, old.type, shape_, old.device};
        for (const Term& operand : old.operands) node.operands.push_back(subtree(operand));
        return Term(std::move(node));
    }

    /// A view of a whole array in its order is that array again.
    Term read(const Node& leaf, const Term& index) const {
        const bool is_whole = leaf.array->size() == shape_.size() &&
                              (shape_.size() == 1 || (index.node().operation == Operation::places &&
                                                      index.node().places == Places::of(shape_)));
        if (is_whole) return Term(Node{Operation::array, leaf.type, shape_, leaf.device, {}, leaf.array});
        return Term(Node{Operation::gather, leaf.type, shape_, leaf.device, {index}, leaf.array});
    }

    Shape shape_;
    std::function<Term(const Places&)> move_;
    std::unordered_map<const Node*, Term> done_;
};

/// The same places in other extents, unless an axis would span two stretches.
std::optional<Places> restrided(std::int64_t offset, std::vector<Stretch> stretches, const Shape& shape) {
    Places places{offset};
    auto stretch = stretches.begin();
    for (std::size_t axis = shape.rank(); axis-- > 0 && shape.size() > 0;) {
        if (shape[axis] == 1) continue;
        if (stretch->extent % shape[axis] != 0) return std::nullopt;
        places.strides[axis] = stretch->stride;
        *stretch = {stretch->extent / shape[axis], stretch->stride * static_cast<std::int64_t>(shape[axis])};
        if (stretch->extent == 1) ++stretch;
    }
    return places;
}

}  // namespace

std::vector<Stretch> stretches_of(const Places& places, const Shape& shape) {
    std::vector<Stretch> stretches;
    for (std::size_t axis = shape.rank(); axis-- > 0;) {
        if (shape[axis] == 1) continue;
        const bool goes_on = !stretches.empty() &&
                             places.strides[axis] ==
                                 stretches.back().stride * static_cast<std::int64_t>(stretches.back().extent);
        if (goes_on) stretches.back().extent *= shape[axis];
        if (!goes_on) stretches.push_back({shape[axis], places.strides[axis]});
    }
    return stretches;
}

Places Places::of(const Shape& shape) {
    Places places;
    std::int64_t stride = shape.size() > 0 ? 1 : 0;
    for (std::size_t axis = shape.rank(); axis-- > 0; stride *= static_cast<std::int64_t>(shape[axis]))
        places.strides[axis] = shape[axis] == 1 ? 0 : stride;
    return places;
}

Term places_in(const std::shared_ptr<Device>& device, const Shape& shape, Places places) {
    // The device's integers wrap, so these may too.
    const auto wrapped = [](std::int64_t value) { return std::int64_t{static_cast<std::int32_t>(value)}; };
    places.offset = wrapped(places.offset);
    for (std::size_t axis = 0; axis < Shape::max_rank; ++axis)
        places.strides[axis] = axis < shape.rank() && shape[axis] > 1 ? wrapped(places.strides[axis]) : 0;
    return Term(Node{.operation = Operation::places,
                     .type = ElementType::int32,
                     .shape = shape,
                     .device = device,
                     .places = places});
}

Places along(std::size_t axis, std::int64_t offset) {
    Places places{offset};
    places.strides[axis] = 1;
    return places;
}

Term indexed(const Term& source, const Shape& shape, std::span<const AxisIndex> indices) {
    const auto move = [&](const Places& old) {
        Places places{old.offset};
        for (std::size_t from = 0; from < indices.size(); ++from) {
            places.offset =
                static_cast<std::int32_t>(places.offset + old.strides[from] * indices[from].places.offset);
            for (std::size_t to = 0; to < shape.rank(); ++to)
                places.strides[to] += old.strides[from] * indices[from].places.strides[to];
        }
        Term index = places_in(source.device(), shape, places);
        for (std::size_t from = 0; from < indices.size(); ++from) {
            if (const std::optional<Term>& computed = indices[from].computed)
                index = index + *computed * integer(old.strides[from]);
        }
        return index;
    };
    return Remapper(shape, move).root(source);
}

Term indexed_along(const Term& source, const Shape& shape, std::size_t axis, AxisIndex index) {
    std::vector<AxisIndex> indices;
    for (std::size_t each = 0; each < shape.rank(); ++each) indices.push_back({along(each)});
    indices[axis] = std::move(index);
    return indexed(source, shape, indices);
}

Term stretched(const Term& source, const Shape& shape) {
    const std::size_t rank = source.shape().rank();
    if (source.shape() == shape) return source;
    std::vector<AxisIndex> indices;
    for (std::size_t axis = 0; axis < rank; ++axis) indices.push_back({along(shape.rank() - rank + axis)});
    return indexed(source, shape, indices);
}

Term refolded(const Term& source, const Shape& shape) {
    if (source.shape() == shape) return source;
    const auto move = [&](const Places& old) {
        const std::vector<Stretch> stretches = stretches_of(old, source.shape());
        if (const std::optional<Places> places = restrided(old.offset, stretches, shape))
            return places_in(source.device(), shape, *places);
        Term index = integer(old.offset);
        const Term flat = cast_to(ElementType::uint32, places_in(source.device(), shape, Places::of(shape)));
        std::size_t inner = 1;
        for (const auto& [extent, stride] : stretches) {
            Term digit = inner == 1 ? flat : flat / Term(inner, ElementType::uint32);
            inner *= extent;
            if (inner < shape.size()) digit = digit % Term(extent, ElementType::uint32);
            if (stride != 0) index = index + cast_to(ElementType::int32, digit) * integer(stride);
        }
        return index;
    };
    return Remapper(shape, move).root(source);
}

}  // namespace fragpu::detail
