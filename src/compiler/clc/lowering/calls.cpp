// The emitter's rules for the kernel itself, and for calls.
#include <utility>

#include "compiler/clc/limits.hpp"
#include "compiler/clc/lowering/emitter.hpp"

namespace fragpu::compiler::clc::lowering {

/// Serves one call of a built-in function. The Parts of a pointer end with the number of its Space.
class Emitter::Caller final : public WorkItem {
public:
    Caller(Emitter& emitter, const Expression& call) : emitter_(emitter), call_(call) {}

    Parts run() {
        for (const Expression& operand : call_.operands)
            arguments_.push_back(operand.type.is_pointer() ? parts_of(emitter_.pointer(operand))
                                                           : emitter_.value(operand));
        emitter_.builder_.locate(call_.offset);
        return call_builtin(emitter_.numbers_, *this, *call_.builtin, arguments_);
    }

    ir::Value query(Query what, std::size_t axis) override {
        return argument(emitter_.builder_, Entry::argument_of(what, axis), range_of(what, axis));
    }

    Parts advance(const Parts& pointer, const Number& count, std::size_t bytes) override {
        return parts_of(emitter_.pointers_.stepped(pointer_of(pointer), ir::Op::add, count, bytes));
    }

    ir::Value address(const Parts& pointer) override {
        return emitter_.pointers_.address_of(pointer_of(pointer));
    }

    Number load(const Parts& pointer, ir::Type scalar) override {
        return emitter_.memory_.load({pointer_of(pointer), size_of(scalar)}, numbers(scalar))[0];
    }

    void store(const Parts& pointer, const Number& value) override {
        emitter_.memory_.store({pointer_of(pointer), size_of(value.type)}, numbers(value.type), {value});
    }

    ir::Value atomic(Atomic operation, const Parts& pointer, const ir::Values& operands) override {
        return emitter_.memory_.atomic(operation, pointer_of(pointer), operands);
    }

    void barrier() override { emitter_.builder_.add({.op = ir::Op::barrier}); }

    void print(PrintFormat format, const ir::Values& words) override {
        std::vector<PrintFormat>& formats = emitter_.entry_.formats;
        emitter_.builder_.add({.op = ir::Op::print, .operands = words, .number = formats.size()});
        formats.push_back(std::move(format));
    }

    /// Any string in a constant will do, if the pointer to it is known.
    std::string literal(std::size_t at) override {
        std::string text;
        for (Pointer next = pointer_of(arguments_.at(at));;) {
            const ir::Value letter = emitter_.memory_.read({next}, 1).get(0, 1);
            if (!letter->is_constant())
                refuse(
                    concat("argument ", at + 1, " of '", call_.builtin->name, "' must be a string literal"));
            if (letter->is(0)) return text;
            text += static_cast<char>(letter->number);
            next = emitter_.pointers_.moved(next, word(emitter_.builder_, 1));
        }
    }

    [[noreturn]] void refuse(const std::string& message) override {
        emitter_.source_.fail_at(Errc::compile_failed, call_.offset, message);
    }

private:
    Parts parts_of(const Pointer& pointer) const {
        Parts parts = pointer.parts();
        parts.push_back(emitter_.numbers_.constant(ir::Type::u32, static_cast<std::uint64_t>(pointer.space)));
        return parts;
    }

    static Pointer pointer_of(const Parts& parts) {
        return Pointer::of(parts, static_cast<Space>(parts.back().low->number));
    }

    ir::Range range_of(Query what, std::size_t axis) const {
        const auto& required = emitter_.kernel_.required_group;
        const auto group = static_cast<std::int64_t>(required ? (*required)[axis] : limits::group_size);
        constexpr auto items = static_cast<std::int64_t>(limits::work_items);
        switch (what) {
            case Query::local_id: return {0, group - 1};
            case Query::local_size: return {required ? group : 1, group};
            case Query::global_size:
            case Query::groups: return {1, items};
            case Query::dimensions: return {1, 3};
            default: return {0, items - 1};
        }
    }

    Emitter& emitter_;
    const Expression& call_;
    std::vector<Parts> arguments_;
};

Level Emitter::deeper(Nest& nest, std::size_t offset) {
    builder_.count_work(1);
    check_size(source_, builder_, offset);
    return {nest, source_, offset};
}

Emitter::Emitter(const Unit& unit, const Function& kernel, Library& library, Objects& objects, Entry& entry)
    : source_(unit.source),
      kernel_(kernel),
      objects_(objects),
      entry_(entry),
      numbers_(builder_, library, unit.has_fast_math ? Math::fast : Math::accurate) {}

/// The arguments that are values follow those of the objects, so the body is made first, to find all of
/// those.
ir::Function Emitter::run() {
    std::size_t arguments = 0;
    Frame frame = frame_for(kernel_);
    frame_ = &frame;
    ir::Function code = builder_.function(kernel_.name, {}, [&] {
        builder_.locate(kernel_.offset);
        for (const Function::Parameter& parameter : kernel_.parameters) {
            const Variable& given = *parameter.variable;
            if (!given.type.is_pointer()) continue;
            const Type& element = *given.type.element;
            const std::size_t object = objects_.add_shared({given.name, element.space, size_of(element)});
            store(variable(given, given.offset), pointers_.start_of(object).parts());
        }
        const ir::Block body = builder_.capture([&] { run_body(kernel_); });
        arguments = take_arguments();
        builder_.splice(body);
        return ir::Values();
    });
    frame_ = nullptr;
    code.parameters.assign(arguments, ir::Type::u32);
    return code;
}

/// Sets the kernel's parameters that are not pointers, and returns how many arguments the entry has.
std::size_t Emitter::take_arguments() {
    std::size_t next = entry_.first_value_argument();
    for (const Function::Parameter& parameter : kernel_.parameters) {
        const Variable& given = *parameter.variable;
        if (given.type.is_pointer()) continue;
        const Place target = variable(given, given.offset);
        Image image(builder_, size_of(given.type));
        for (std::size_t at = 0; at < image.bytes(); at += 4) image.put(at, 4, argument(builder_, next++));
        target.cells != nullptr ? store(target, memory_.unpack(given.type, image))
                                : memory_.fill(object_of(given), image);
    }
    return next;
}

Emitter::Frame Emitter::frame_for(const Function& function) {
    return {.jumps = jumps_.try_emplace(&function, *function.body).first->second,
            .result = is_aggregate(function.result) ? Cells() : Cells(function.name, function.result)};
}

void Emitter::run_body(const Function& function) {
    frame_->result.clear(builder_);
    builder_.store(frame_->sought, builder_.integer(0));
    builder_.region(frame_->returned, builder_.capture([&] { statement(*function.body); }));
}

/// No parameter is set before all the operands are worked out, since those may call the same function.
Parts Emitter::call(const Expression& call, const Location& destination) {
    const Function& function = *call.function;
    if (!function.body)
        source_.fail_at(Errc::compile_failed, call.offset, "'", function.name,
                        "' is declared, but never defined");
    std::vector<Parts> values;
    std::vector<Location> records;
    for (const Expression& operand : call.operands) {
        const bool is_record = is_aggregate(operand.type);
        values.push_back(is_record ? Parts() : value(operand));
        records.push_back(is_record ? aggregate(operand) : Location());
    }

    Frame frame = frame_for(function);
    frame.destination = destination;
    Frame* const caller = std::exchange(frame_, &frame);
    for (std::size_t at = 0; at < values.size(); ++at) {
        const Variable& parameter = *function.parameters[at].variable;
        const Place target = variable(parameter, call.operands[at].offset);
        builder_.locate(target.offset);
        is_aggregate(parameter.type) ? memory_.copy(target.location, records[at], size_of(parameter.type))
                                     : store(target, values[at]);
    }
    run_body(function);
    frame_ = caller;
    return frame.result.load(builder_);
}

Parts Emitter::builtin(const Expression& call) { return Caller(*this, call).run(); }

}  // namespace fragpu::compiler::clc::lowering
