// The emitter's rules for variables and their initial values. Each is made when it is first mentioned, since
// a jump can pass its declaration.
#include <algorithm>

#include "compiler/clc/lowering/emitter.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

bool fits_cells(const Variable& variable) {
    return variable.type.space == Space::private_memory && !variable.is_addressed &&
           !is_aggregate(variable.type);
}

}  // namespace

Emitter::Place Emitter::variable(const Variable& variable, std::size_t offset) {
    Place place{.type = &variable.type, .offset = offset};
    if (fits_cells(variable)) {
        place.cells = &frame_->cells.try_emplace(&variable, variable.name, variable.type).first->second;
    } else {
        place.location = memory_.start_of(object_of(variable));
        place.location.is_volatile = variable.type.is_volatile;
    }
    return place;
}

std::size_t Emitter::object_of(const Variable& variable) {
    const Type& type = variable.type;
    auto& made = type.space == Space::private_memory ? frame_->objects : statics_;
    if (const auto found = made.find(&variable); found != made.end()) return found->second;
    if (type.space == Space::constant) return constant_object(variable);
    if (type.space == Space::private_memory)
        return made[&variable] = private_object(&variable, variable.name, type, variable.offset);
    const Type* element = &type;
    while (element->is_array()) element = element->element.get();
    return made[&variable] =
               objects_.add_shared({variable.name, type.space, size_of(*element), size_of(type)});
}

/// The calls of a function can share its objects, as none runs inside another. But one computed index keeps a
/// whole object in a row, so the first few calls each get their own of those that are small.
std::size_t Emitter::private_object(const void* origin, const std::string& name, const Type& type,
                                    std::size_t offset) {
    const std::size_t most_copies = Objects::is_small(size_of(type)) ? 8 : 1;
    std::vector<std::size_t>& copies = copies_[origin];
    if (copies.size() < most_copies)
        copies.push_back(objects_.add_own(name, type, Space::private_memory, offset));
    return copies.back();
}

std::size_t Emitter::constant_object(const Variable& variable) {
    const std::size_t object =
        objects_.add_own(variable.name, variable.type, Space::constant, variable.offset);
    statics_[&variable] = object;
    ir::Values words;
    builder_.capture([&] { words = initial_image(variable).words(); });
    if (!std::ranges::all_of(words, [](ir::Value each) { return each->is_constant(); }))
        source_.fail_at(Errc::compile_failed, variable.offset, "the initial value of ",
                        objects_[object].description, " is not a constant");
    ir::Variable& row = *objects_[object].row;
    for (const ir::Value each : words) row.table.push_back(each->number);
    row.table.resize(row.length);
    return object;
}

/// Cells with no initial value are cleared, so that nothing needs to keep what they held before.
void Emitter::initialise(const Variable& variable) {
    if (variable.type.space != Space::private_memory) return;
    const Place target = this->variable(variable, variable.offset);
    const std::optional<Expression>& initial = variable.initial;
    if (!initial && !variable.text) {
        if (target.cells != nullptr) target.cells->clear(builder_);
    } else if (!is_aggregate(variable.type)) {
        store(target, value(*initial));
    } else if (variable.type.is_array() || initial->kind == Expression::Kind::aggregate) {
        memory_.fill(object_of(variable), initial_image(variable));
    } else {
        evaluate_into(target.location, *initial);
    }
}

Image Emitter::initial_image(const Variable& variable) {
    Image image(builder_, size_of(variable.type));
    builder_.count_work(image.words().size());
    if (variable.initial) draw(image, 0, *variable.initial);
    for (std::size_t at = 0; variable.text && at < std::min(variable.text->size(), image.bytes()); ++at)
        image.put(at, 1, word(builder_, static_cast<unsigned char>((*variable.text)[at])));
    return image;
}

/// Puts an initial value in the image.
void Emitter::draw(Image& image, std::size_t position, const Expression& expression) {
    using Kind = Expression::Kind;
    const Level level = deeper(expression);
    if (expression.kind == Kind::aggregate) {
        image.clear(position, size_of(expression.type));
        for (std::size_t at = 0; at < expression.operands.size(); ++at)
            draw(image, position + expression.positions[at], expression.operands[at]);
    } else if (expression.kind == Kind::literal ||
               (expression.kind == Kind::variable && expression.variable->text)) {
        image.put(position, initial_image(*expression.variable));
    } else if (is_aggregate(expression.type)) {
        const Location given = aggregate(expression);
        builder_.locate(expression.offset);
        image.put(position, memory_.read(given, size_of(expression.type)));
    } else {
        image.put(position, memory_.pack(expression.type, value(expression)));
    }
}

}  // namespace fragpu::compiler::clc::lowering
