#include "compiler/clc/direct/invocation.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "compiler/clc/general/item.hpp"
#include "compiler/clc/limits.hpp"
#include "compiler/clc/lowering/words.hpp"
#include "compiler/ir/identities.hpp"
#include "compiler/ir/rewriter.hpp"

namespace fragpu::compiler::clc::direct {
namespace {

using general::WordBuilder;
using ir::Op;
using ir::Value;

/// An item that has failed runs on, so that it reaches its group's barriers, and reports at the end.
class InvocationWriter : public ir::Rewriter {
public:
    InvocationWriter(WordBuilder& builder, const Entry& entry, const Outline& outline, const Variant& variant)
        : Rewriter(builder),
          words_(builder),
          entry_(entry),
          outline_(outline),
          variant_(variant),
          memories_(variant.placement.memories(outline)),
          has_aliases_(variant.placement.has_aliases(outline)) {
        has_messages_ = std::ranges::any_of(memories_, [](const Memory& each) {
            return !each.is_shared() && each.usage.stores && (each.usage.loads > 0 || each.usage.has_atomics);
        });
        walk(entry.code.body, [this](const ir::Instruction& each) {
            for (const Value operand : each.operands) has_answers_ |= operand->op == Op::atomic;
        });
    }

private:
    void begin() override {
        constexpr std::array<std::string_view, 9> ids = {
            "fragpu_item().x",        "fragpu_item().y",        "fragpu_item().z",
            "gl_LocalInvocationID.x", "gl_LocalInvocationID.y", "gl_LocalInvocationID.z",
            "fragpu_group().x",       "fragpu_group().y",       "fragpu_group().z"};
        for (std::size_t number = 0; number < ids.size(); ++number) {
            const bool is_local = number / 3 == static_cast<std::size_t>(Query::local_id);
            const auto count =
                static_cast<std::int64_t>(is_local ? variant_.group[number % 3] : limits::work_items);
            ids_[number] = words_.add(
                {.op = Op::native, .type = ir::Type::u32, .name = ids[number], .range = {0, count - 1}});
        }
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Value first = uniform(Entry::argument_of(Query::global_offset, axis));
            ids_[axis] = words_.masked(words_.plus(ids_[axis], first), INT32_MAX);
        }
        site_ = words_.cell("site", words_.word(0));
        offset_ = words_.cell("offset", words_.word(0));
        own_turns_ = words_.cell("own_turns", words_.word(0));
        shared_turns_ = words_.cell("shared_turns", words_.word(0));
    }

    void end(ir::Values& /*results*/) override {
        if (variant_.has_record()) report();
    }

    Value rewrite(const ir::Instruction& old) override {
        if (old.op == Op::argument) return argument(old);
        if (is_access(old)) return access(old);
        if (old.op == Op::check) {
            if (is_guarded(old)) fail_unless(now(old.operands[0]), old, words_.word(0));
        } else if (old.op == Op::barrier) {
            fence_writes();
            call("barrier");
        } else if (old.op == Op::loop || old.op == Op::branch) {
            construct(old);
        } else if (old.op != Op::turn) {
            return copy(old);
        }
        return nullptr;
    }

    /// A barrier orders only shared memory. One fence after a write to a buffer serves all that follow.
    void fence_writes() {
        if (std::exchange(owes_fence_, false)) call("groupMemoryBarrier");
    }

    bool writes_buffer(const ir::Instruction& each) const {
        return is_write(each) && entry_.objects[Access::of(each).object].space != Space::local;
    }

    void construct(const ir::Instruction& old) {
        bool writes = false;
        ir::walk({&old}, [&](const ir::Instruction& each) { writes |= writes_buffer(each); });
        if (!writes && ir::contains({&old}, Op::barrier)) fence_writes();
        const bool may_owe = owes_fence_ || writes;
        const auto inside = [&](const ir::Block& block) {
            owes_fence_ = may_owe;
            rewrite_all(block);
        };
        if (old.op == Op::loop) {
            words_.loop(old.variable, words_.capture([&] {
                if (is_guarded(old)) burn_fuel(old);
                inside(old.blocks[0]);
            }));
        } else {
            if (is_guarded(old)) guard_branch(old);
            ir::Block yes = words_.capture([&] { inside(old.blocks[0]); });
            words_.branch(now(old.operands[0]), std::move(yes),
                          words_.capture([&] { inside(old.blocks[1]); }));
        }
        owes_fence_ = may_owe;
    }

    Value argument(const ir::Instruction& old) {
        const auto number = static_cast<std::size_t>(old.number);
        if (number < ids_.size()) return ids_[number];
        if (outline_.needs_groups && number / 3 == static_cast<std::size_t>(Query::local_size))
            return words_.word(variant_.group[number % 3]);
        return uniform(number, old.range);
    }

    Value uniform(std::size_t word, ir::Range range = {}) {
        return words_.add({.op = Op::uniform, .type = ir::Type::u32, .number = word, .range = range});
    }

    Value setting(Setting which, std::size_t index = 0) {
        return uniform(entry_.code.parameters.size() + static_cast<std::size_t>(which) + index);
    }

    void call(std::string_view name) { words_.add({.op = Op::barrier, .name = name}); }

    const Site& site_of(const ir::Instruction& old) const {
        return outline_.sites[outline_.site_numbers.at(&old)];
    }

    bool is_guarded(const ir::Instruction& old) const {
        const auto number = outline_.site_numbers.find(&old);
        return number != outline_.site_numbers.end() && variant_.guards[number->second];
    }

    /// It has no branch, which would keep a driver from starting several loads at once.
    void fail_unless(Value holds, const ir::Instruction& old, Value offset) {
        const Value is_first =
            words_.both(words_.opposite(holds), words_.equal(words_.load(site_), words_.word(0)));
        words_.store_if(is_first, offset_, offset);
        words_.store_if(is_first, site_, words_.word(outline_.site_numbers.at(&old) + 1));
    }

    void report() {
        const Value site = words_.load(site_);
        const ir::Values operands{site, words_.less(words_.word(0), site), words_.load(offset_)};
        words_.add({.op = Op::memory_store, .operands = operands, .name = "fragpu_report"});
    }

    /// 1 if all the items of the group say no, 2 if all say yes, and else 3.
    Value vote(Value says_yes) {
        const ir::Values operands{words_.word(0), says_yes, words_.word(0)};
        return words_.add(
            {.op = Op::atomic, .type = ir::Type::u32, .operands = operands, .name = "fragpu_vote"});
    }

    void guard_branch(const ir::Instruction& branch) {
        const Value condition = now(branch.operands[0]);
        const Value is_split = words_.equal(vote(condition), words_.word(3));
        words_.branch(is_split, words_.capture([&] {
            fail_unless(site_of(branch).waits_if ? words_.opposite(condition) : condition, branch,
                        words_.word(0));
            report();
            call("fragpu_stop");
        }));
    }

    /// The loops that a group takes together have their own fuel, so that its items run out together too.
    void burn_fuel(const ir::Instruction& loop) {
        const Site& site = site_of(loop);
        const bool is_shared =
            site.varies == Varies::never || (site.varies == Varies::by_group && !has_aliases_);
        const ir::VariableRef& turns = is_shared ? shared_turns_ : own_turns_;
        const Value taken = words_.plus(words_.load(turns), words_.word(site.polls ? fuel_for_polling : 1));
        words_.store(turns, taken);
        words_.branch(words_.less(setting(Setting::fuel), taken), words_.capture([&] {
            fail_unless(words_.boolean(false), loop, words_.word(0));
            words_.leave(loop.variable);
        }));
    }

    Value size_of(std::size_t object) {
        const Placement::Place& place = variant_.placement.places[object];
        return !place.memory || place.shared_bytes > 0 ? words_.word(place.shared_bytes)
                                                       : uniform(Entry::size_argument(object));
    }

    /// Whether the access is no fault.
    Value check(const ir::Instruction& old) {
        if (!is_guarded(old)) return words_.boolean(true);
        const Access how = Access::of(old);
        const auto odd = static_cast<std::uint32_t>(how.bytes - 1);
        const Value offset = now(old.operands[0]), is_sound = now(old.operands[1]);
        const Value is_aligned = words_.equal(words_.masked(offset, odd), words_.word(0));
        const Value is_inside = words_.less(offset, words_.masked(size_of(how.object), ~odd));
        const Value holds = words_.both(words_.both(is_sound, is_aligned), is_inside);
        fail_unless(holds, old, words_.select(is_sound, offset, words_.word(general::far_outside)));
        return holds;
    }

    Value access(const ir::Instruction& old) {
        const Value holds = check(old);
        const Access how = Access::of(old);
        const Placement::Place& place = variant_.placement.places[how.object];
        if (!place.memory) return words_.word(0);
        const Memory& memory = memories_[*place.memory];
        owes_fence_ |= writes_buffer(old);

        const std::size_t shift = memory.is_wide() ? 4 : 2;
        const auto in_quad =
            static_cast<std::size_t>(memory.is_wide() ? ir::displacement_of(old.operands[0]).offset & 15 : 0);
        const Value offset = words_.minus(now(old.operands[0]), words_.word(in_quad));
        Value index = words_.shifted_down(offset, shift);
        if (is_guarded(old) && old.op == Op::memory_load) {
            const Value last = words_.shifted_down(words_.minus(size_of(how.object), words_.word(1)), shift);
            index = words_.op(Op::minimum, {index, last});
        }
        if (place.is_shifted)
            index = words_.plus(index, words_.shifted_down(setting(Setting::first_byte, how.object), shift));

        // A kernel may have fences here, which its entry does not show.
        const std::string_view fence =
            memory.is_shared()
                ? ((old.op == Op::atomic ? has_answers_ : how.is_volatile) ? "memoryBarrierShared" : "")
            : has_messages_ && (how.is_volatile || old.op == Op::atomic) ? "memoryBarrierBuffer"
                                                                         : "";
        if (!fence.empty()) call(fence);
        const Value value = access_word(old, 4 * *place.memory + in_quad / 4, {index, holds});
        if (!fence.empty()) call(fence);
        return value;
    }

    /// Another item may be storing the other bytes of the word, so a narrow store takes two atomics.
    Value access_word(const ir::Instruction& old, std::size_t lane, const ir::Values& where) {
        const Access how = Access::of(old);
        const auto make = [&](Op op, Atomic operation, const ir::Values& data) {
            ir::Values operands = where;
            operands.insert(operands.end(), data.begin(), data.end());
            return words_.add({.op = op,
                               .type = op == Op::memory_store ? ir::Type::none : ir::Type::u32,
                               .operands = std::move(operands),
                               .number = Access{lane, 4, operation, how.is_volatile}.number()});
        };
        const ir::Values data = now(ir::Values(old.operands.begin() + 2, old.operands.end()));
        if (how.bytes == 4) return make(old.op, how.operation, data);
        const Value first = words_.masked(now(old.operands[0]), 3);
        if (old.op == Op::memory_load)
            return lowering::extract_bytes(words_, make(old.op, {}, {}), first, how.bytes);
        make(Op::atomic, Atomic::bit_and,
             {lowering::insert_bytes(words_, words_.word(UINT32_MAX), first, how.bytes, data[0])});
        make(Op::atomic, Atomic::bit_or,
             {lowering::insert_bytes(words_, words_.word(0), first, how.bytes, data[0])});
        return nullptr;
    }

    WordBuilder& words_;
    const Entry& entry_;
    const Outline& outline_;
    const Variant& variant_;
    std::vector<Memory> memories_;
    bool has_aliases_;
    bool has_messages_ = false;  // An item could read what another has stored, once an atomic says so.
    bool has_answers_ = false;   // The result of some atomic is used.
    bool owes_fence_ = false;    // A buffer may have been written since the last.
    std::array<Value, Entry::argument_of(Query::global_size)> ids_{};
    ir::VariableRef site_, offset_, own_turns_, shared_turns_;
};

}  // namespace

ir::Function invocation_of(const Entry& entry, const Outline& outline, const Variant& variant) {
    WordBuilder builder;
    ir::Function code = InvocationWriter(builder, entry, outline, variant).run(entry.code);
    code.parameters.clear();
    return code;
}

}  // namespace fragpu::compiler::clc::direct
