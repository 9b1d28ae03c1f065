#include "compiler/clc/lowering/resolve.hpp"

#include <string>
#include <unordered_map>
#include <utility>

#include "compiler/clc/lowering/addresses.hpp"
#include "compiler/clc/lowering/budget.hpp"
#include "compiler/clc/lowering/flows.hpp"
#include "compiler/clc/lowering/pointers.hpp"
#include "compiler/clc/lowering/words.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::lowering {
namespace {

class PointerResolver : public ir::Rewriter {
public:
    PointerResolver(ir::Builder& builder, const ir::Function& function, Spaces spaces, const Source& source,
                    const Objects& objects, Entry& entry)
        : Rewriter(builder),
          spaces_(spaces),
          source_(source),
          objects_(objects),
          faults_(entry.faults),
          flows_(function, objects),
          addresses_(builder, objects, flows_) {}

private:
    using Op = ir::Op;
    using Value = ir::Value;

    Value rewrite(const ir::Instruction& old) override {
        if (old.op == Op::turn && old.variable.get() != loop_) return nullptr;
        if (old.op == Op::loop) {
            const ir::Variable* const outer = std::exchange(loop_, old.variable.get());
            copy(old);
            loop_ = outer;
            return nullptr;
        }
        const std::optional<Space> space = open_space_of(old);
        if (!space || (*space == Space::private_memory) != (spaces_ == Spaces::private_memory))
            return copy(old);
        check_size(source_, builder(), old.offset);
        if (old.op != Op::native) return access(old, *space);
        if (old.name == open::base)
            return addresses_.base_of(now(old.operands[0]), flows_.of_object(old.operands[0], *space),
                                      *space);
        if (old.name == open::address) return address_of(old, *space);
        const Pointer pointer = pointer_at(old.operands[0], *space);
        if (old.name == open::offset_at) return pointer.offset;
        return old.name == open::is_sound_at ? pointer.is_sound : pointer.object;
    }

    /// Of an open address or access.
    Pointer pointer_of(const ir::Instruction& old, Space space) {
        return {now(old.operands[0]), now(old.operands[1]), now(old.operands.back()), space};
    }

    /// The address that the pointer was made of, if it has not moved since.
    Value address_of(const ir::Instruction& old, Space space) {
        if (is_open(old.operands[0], open::offset_at) && is_open(old.operands[1], open::is_sound_at))
            return now(old.operands[0]->operands[0]);
        return addresses_.address_of(pointer_of(old, space), flows_.of_object(old.operands.back(), space));
    }

    /// The pointer that the address was made of, if that is known.
    Pointer pointer_at(Value old_address, Space space) {
        if (is_open(old_address, open::address)) return pointer_of(*old_address, space);
        return addresses_.pointer_at(now(old_address), flows_.of_address(old_address, space), space);
    }

    Value access(const ir::Instruction& old, Space space) {
        Flows::Set candidates = flows_.of_object(old.operands.back(), space);
        const Pointer pointer = addresses_.settled(pointer_of(old, space), Access::of(old).bytes, candidates);
        if (candidates.erase(Objects::null) != 0) {
            Value is_any = builder().boolean(false);
            for (const std::size_t each : candidates)
                is_any = builder().either(is_any, is(pointer.object, each));
            require(is_any, old, "through a null pointer, or one that points to no object");
        } else if (candidates.size() == 1) {
            return access_to(old, *candidates.begin(), pointer.offset);
        }
        const ir::VariableRef result =
            old.op == Op::memory_store ? nullptr : ir::new_variable("read", old.type);
        if (result) builder().store(result, number(0));
        for (const std::size_t each : candidates) {
            const Value is_meant = is(pointer.object, each);
            builder().branch(is_meant, builder().capture([&] {
                const Value found = access_to(old, each, pointer.offset);
                if (result) builder().store(result, found);
            }));
        }
        return result ? builder().load(result) : nullptr;
    }

    Value access_to(const ir::Instruction& old, std::size_t object, Value offset) {
        if (objects_[object].row) return access_to_row(old, objects_[object], offset);
        Access how = Access::of(old);
        how.object = objects_[object].shared;
        ir::Values operands = now(old.operands);
        operands.front() = offset;
        operands.pop_back();
        return builder().add({.op = old.op,
                              .type = old.type,
                              .operands = std::move(operands),
                              .number = how.number(),
                              .range = old.range});
    }

    /// No atomic takes a pointer to one of these, and no store a pointer to a table.
    Value access_to_row(const ir::Instruction& old, const Storage& storage, Value offset) {
        const std::size_t bytes = Access::of(old).bytes;
        const Value index =
            builder().convert(ir::Type::i32, builder().op(Op::shift_right, {offset, number(2)}));
        if (bytes == initial_word) {
            builder().store(storage.row, now(old.operands[2]), index);
            return nullptr;
        }
        const Value fits = bytes > storage.bytes
                               ? builder().boolean(false)
                               : builder().op(Op::less_equal, {offset, number(storage.bytes - bytes)});
        const Value is_inside = builder().both(now(old.operands[1]), fits);
        require(is_inside, old, "outside " + storage.description);
        require(is(builder().op(Op::bit_and, {offset, number(bytes - 1)}), 0), old,
                concat(storage.description, " at an address that is not a multiple of ", bytes));

        const Value first = builder().op(Op::bit_and, {offset, number(3)});
        const auto load = [&] {
            return builder().load(storage.row, builder().select(fits, index, builder().integer(0)));
        };
        if (old.op == Op::memory_load) return extract_bytes(builder(), load(), first, bytes);
        const Value piece = now(old.operands[2]);
        builder().store_if(is_inside, storage.row,
                           bytes == 4 ? piece : insert_bytes(builder(), load(), first, bytes, piece), index);
        return nullptr;
    }

    void require(Value holds, const ir::Instruction& access, const std::string& problem) {
        if (holds->is(1)) return;
        const std::string words = concat(access.op == Op::memory_load ? "reads " : "writes ", problem);
        const auto [fault, is_new] = numbered_.try_emplace(words, faults_.size());
        if (is_new) faults_.push_back(words);
        add_check(builder(), holds, {Fault::Kind::bounds, fault->second});
    }

    Value number(std::uint64_t bits) { return word(builder(), bits); }
    Value is(Value value, std::size_t wanted) { return builder().op(Op::equal, {value, number(wanted)}); }

    Spaces spaces_;
    const Source& source_;
    const Objects& objects_;
    std::vector<std::string>& faults_;
    std::unordered_map<std::string, std::size_t> numbered_;
    Flows flows_;
    Addresses addresses_;
    const ir::Variable* loop_ = nullptr;  // The label of the innermost.
};

}  // namespace

ir::Function resolve_pointers(const ir::Function& function, Spaces spaces, const Source& source,
                              const Objects& objects, Entry& entry) {
    return ir::run_pass<PointerResolver>(function, function, spaces, source, objects, entry);
}

}  // namespace fragpu::compiler::clc::lowering
