// A shader cannot jump, so a variable says which stretch of the code comes next. The stretches follow each
// other, each under a test of that variable, and only the loops stay as they were:
//
//     a; barrier(); for (;;) { b; }     if (next == 0) { a; next = stopped at 1; }
//                                       if (next == 1) { next = 2; }
//                                       while (next == 2) { b; if (fuel is spent) next = stopped at 2; }
//
// An item that has stopped passes no test, and one that resumes passes none until it comes to its place.
#include "compiler/clc/general/resumable.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <unordered_map>

#include "compiler/analysis/cost.hpp"
#include "compiler/clc/general/effects.hpp"
#include "compiler/clc/general/state.hpp"
#include "compiler/ir/rewriter.hpp"
#include "support/fail.hpp"
#include "support/rounding.hpp"

namespace fragpu::compiler::clc::general {
namespace {

using ir::Op;
using ir::Value;

/// What is settled before any code is made.
struct Outline {
    const Entry& entry;
    const Variant& variant;
    const Stops& stops;
    const Lifetimes& lifetimes;
    const Reachable& reach;
    const State& state;
    const Windows& windows;

    /// After a fault, the prints are fetched by jobs.
    bool has_jobs() const {
        return stops.has_places() || windows.most_entries > windows.page_entries || !entry.formats.empty();
    }
};

class PassWriter : public ir::Rewriter {
public:
    PassWriter(WordBuilder& builder, const Outline& outline)
        : Rewriter(builder),
          words_(builder),
          outline_(outline),
          stops_(outline.stops),
          reach_(outline.reach),
          item_(builder, outline.entry, outline.variant, outline.has_jobs()),
          log_(builder, item_, outline.windows),
          effects_(builder, item_, log_, outline.variant, outline.stops),
          next_(builder.cell("next", builder.select(item_.exists(), item_.place(), stopped(0, Stop::end)))),
          fuel_(builder.cell("fuel", builder.convert(ir::Type::i32, item_.setting(Setting::fuel)))) {}

    Sites write() {
        const ir::Block& body = outline_.entry.code.body;
        walk(body, [this](const ir::Instruction& each) {
            if (outline_.lifetimes.fixed.contains(&each)) replace(&each, copy(each));
        });
        outline_.state.restore(words_, item_);
        write_stretches(body, stops_.has_places() ? is_next(0) : words_.boolean(true),
                        [this] { words_.store(next_, stopped(0, Stop::end)); });
        write_window();
        return effects_.sites();
    }

private:
    using Code = std::span<const ir::Instruction* const>;
    using Ending = std::function<void()>;

    Value stopped(std::uint32_t place, Stop stop) { return words_.word(Status::of(place, stop).word); }
    Value is_next(std::uint32_t stretch) { return words_.equal(words_.load(next_), words_.word(stretch)); }

    /// The first stretch runs if `starts`, and the last ends with `ending`.
    void write_stretches(const ir::Block& block, Value starts, const Ending& ending) {
        Code code = block;
        bool is_reached = reach_.enters(block);
        const ir::Instruction* resumed = nullptr;
        for (;;) {
            const auto found =
                std::ranges::find_if(code, [this](Value each) { return stops_.spans.contains(each); });
            const Code plain = code.first(static_cast<std::size_t>(found - code.begin()));
            const auto write_stretch = [&](const Ending& last) {
                if (!is_reached) return;
                words_.branch(starts, words_.capture([&] {
                    if (resumed != nullptr) resume(*resumed);
                    rewrite_all(plain);
                    last();
                    effects_.settle();
                }));
            };
            if (found == code.end()) return write_stretch(ending);

            const ir::Instruction& cut = **found;
            const Stops::Span span = stops_.spans.at(&cut);
            const std::uint32_t after = cut.blocks.empty() ? span.first : ++last_stretch_;
            if (cut.op == Op::branch) {
                const std::uint32_t yes = cut.blocks[0].empty() ? after : ++last_stretch_;
                const std::uint32_t no = cut.blocks[1].empty() ? after : ++last_stretch_;
                write_stretch([&] {
                    words_.store(next_,
                                 words_.select(operands_of(cut)[0], words_.word(yes), words_.word(no)));
                });
                if (yes != after) write_stretches(cut.blocks[0], is_next(yes), going_to(after));
                if (no != after) write_stretches(cut.blocks[1], is_next(no), going_to(after));
            } else if (cut.op == Op::loop) {
                write_stretch([&] {
                    count_turn(cut, false);
                    words_.store(next_, words_.word(span.first));
                });
                if (reach_.enters(cut.blocks[0]) || reach_.starts_in(span)) write_loop(cut, span, after);
            } else {
                write_stretch([&] { words_.store(next_, suspend(cut, after)); });
            }
            resumed = cut.type != ir::Type::none ? &cut : nullptr;
            starts = is_next(after);
            is_reached = reach_.passes(cut);
            code = code.subspan(plain.size() + 1);
        }
    }

    Ending going_to(std::uint32_t stretch) {
        return [this, stretch] { words_.store(next_, words_.word(stretch)); };
    }

    void write_loop(const ir::Instruction& loop, Stops::Span span, std::uint32_t after) {
        past_loops_[loop.variable.get()] = after;
        const auto is_inside = [&] { return words_.is_within(words_.load(next_), span.first, span.last); };
        const auto write_turn = [&] {
            write_stretches(loop.blocks[0],
                            span.first == span.last ? words_.boolean(true) : is_next(span.first), [&] {
                                count_turn(loop, true);
                                end_turn(loop.blocks[0], span.first);
                            });
            words_.leave_if(words_.opposite(is_inside()), loop.variable);
        };
        // The test is last, as llvmpipe runs all of a turn even if it is left at the start.
        words_.branch(is_inside(),
                      words_.capture([&] { words_.loop(loop.variable, words_.capture(write_turn)); }));
        past_loops_.erase(loop.variable.get());
    }

    void count_turn(const ir::Instruction& loop, bool is_further) {
        const auto counted = outline_.lifetimes.turns.find(&loop);
        if (counted == outline_.lifetimes.turns.end()) return;
        const ir::VariableRef& turns = counted->second;
        words_.store(turns, is_further ? words_.plus(words_.load(turns), words_.word(1)) : words_.word(0));
    }

    /// Each loop inside takes a turn of the driver's budget even if it is not entered, and long code takes
    /// the time of several turns.
    void end_turn(const ir::Block& body, std::uint32_t place) {
        constexpr std::size_t cost_of_a_turn = 128;
        const auto price = static_cast<std::int64_t>(1 + loops_in(body) + cost_of(body) / cost_of_a_turn);
        const Value left = words_.minus(words_.load(fuel_), words_.integer(price));
        words_.store(fuel_, left);
        const std::size_t entries = outline_.windows.logs_in_loops ? entries_in(body) : 0;
        const Value pauses =
            words_.either(words_.less(left, words_.integer(0)), log_.lacks_room_for(entries));
        words_.store(next_, words_.select(pauses, stopped(place, Stop::pause), words_.word(place)));
    }

    /// Does what comes before an instruction's place, and returns what comes next.
    Value suspend(const ir::Instruction& old, std::uint32_t place) {
        if (old.op == Op::barrier) return stopped(place, Stop::barrier);
        if (old.op == Op::atomic) {
            effects_.make(old, operands_of(old));
            return stopped(place, Stop::atomic);
        }
        const Stop stop = stops_.readings.at(&old) == Reading::remote ? Stop::read : Stop::pause;
        return words_.select(effects_.must_wait(old, operands_of(old)), stopped(place, stop),
                             words_.word(place));
    }

    void resume(const ir::Instruction& old) {
        replace(&old,
                carry(old, old.op == Op::atomic ? item_.answer() : effects_.load(old, operands_of(old))));
    }

    void rewrite_all(Code code) override {
        Rewriter::rewrite_all(code);
        effects_.settle();
    }

    Value rewrite(const ir::Instruction& old) override {
        if (old.op == Op::leave || !old.blocks.empty()) log_.settle();
        if (old.op == Op::argument) return item_.argument(old);
        if (outline_.lifetimes.fixed.contains(&old)) return now(&old);
        const ir::Values operands = operands_of(old);
        switch (old.op) {
            case Op::turn: return nullptr;
            case Op::memory_load: return carry(old, effects_.load(old, operands));
            case Op::memory_store:
            case Op::atomic:
            case Op::print:
            case Op::check: effects_.make(old, operands); return nullptr;
            case Op::load: return carry(old, stops_.has_places() ? load_warily(old, operands) : copy(old));
            case Op::leave:
                if (const auto past = past_loops_.find(old.variable.get()); past != past_loops_.end())
                    words_.store(next_, words_.word(past->second));
                return copy(old);
            default: return carry(old, copy(old));
        }
    }

    /// A short stretch may become choices, and then runs out of its turn, on variables that hold anything. So
    /// no range is believed, and an index is kept inside its row.
    Value load_warily(const ir::Instruction& old, const ir::Values& operands) {
        if (operands.empty()) return load_cell(old.variable, old);
        const Value index = words_.op(
            Op::minimum, {words_.convert(ir::Type::u32, operands[0]), words_.word(old.variable->length - 1)});
        return words_.load(old.variable, words_.convert(ir::Type::i32, index));
    }

    Value load_cell(const ir::VariableRef& cell, const ir::Instruction& like) {
        return words_.add(
            {.op = Op::load, .type = cell->type, .variable = cell, .zero_bits = like.zero_bits});
    }

    Value carry(const ir::Instruction& old, Value value) {
        const auto carrier = outline_.lifetimes.carriers.find(&old);
        if (carrier != outline_.lifetimes.carriers.end()) words_.store(carrier->second, value);
        return value;
    }

    ir::Values operands_of(const ir::Instruction& old) {
        for (const Value operand : old.operands) {
            const auto carrier = outline_.lifetimes.carriers.find(operand);
            if (carrier != outline_.lifetimes.carriers.end())
                replace(operand, load_cell(carrier->second, *operand));
        }
        return now(old.operands);
    }

    void write_window() {
        const Value next = words_.load(next_);
        const Value has_failed =
            words_.both(effects_.has_failed(), words_.equal(item_.window(), words_.word(0)));
        ir::Values window = log_.words();
        window[0] = words_.select(has_failed, effects_.site(), window[0]);
        window[1] = words_.select(has_failed, effects_.offset_of_fault(), window[1]);
        window.insert(window.begin(),
                      words_.op(Op::bit_or, {words_.select(has_failed, stopped(0, Stop::fault), next),
                                             words_.shifted_up(log_.size(), Status::entries_shift)}));
        outline_.state.save(words_, item_, outline_.windows, words_.masked(next, Status::last_place), window);
        window.resize(4 * outline_.windows.targets, words_.word(0));
        for (std::size_t at = 0; at < window.size(); ++at)
            words_.add({.op = Op::output, .operands = {window[at]}, .number = at});
    }

    WordBuilder& words_;
    const Outline& outline_;
    const Stops& stops_;
    const Reachable& reach_;
    Item item_;
    Log log_;
    Effects effects_;
    ir::VariableRef next_, fuel_;
    std::uint32_t last_stretch_ = 1U << Status::entries_shift;  // Of those that do not start at a place.
    std::unordered_map<const ir::Variable*, std::uint32_t> past_loops_;
};

/// A page is made shorter if the state then fits in window 0, which saves running each pass again.
Windows windows_for(const Stops& stops, const Reachable& reach, const State& state,
                    std::size_t longest_page) {
    const std::size_t most_entries = reach.most_entries();
    Windows windows;
    windows.logs_in_loops = most_entries == Stops::unbounded;
    windows.most_entries = windows.logs_in_loops ? reach.entries() : most_entries;
    windows.page_entries = std::clamp<std::size_t>(most_entries, 1, longest_page);
    const std::size_t beside_state =
        longest_page - std::min(divide_up(state.changed_slots(), 2), longest_page);
    if (beside_state >= std::max(stops.least_entries, longest_page / 2))
        windows.page_entries = std::min(windows.page_entries, beside_state);
    state.describe(windows);
    std::size_t words = 2 * windows.page_entries + windows.words_in_first;
    for (const Windows::Part& part : windows.parts) words = std::max(words, part.count);
    windows.targets = divide_up(Windows::header + words, 4);
    return windows;
}

}  // namespace

Resumable make_resumable(const Entry& entry, const Variant& variant, std::optional<std::uint32_t> start) {
    const std::size_t longest_page = (variant.window_words - Windows::header) / 2;
    const Stops stops = find_stops(entry, variant, longest_page);
    const Lifetimes lifetimes = find_lifetimes(entry.code, stops);
    const Reachable reach(entry.code.body, stops, lifetimes, start);
    const State state(lifetimes.kept, reach, variant.window_words);
    Resumable made{.windows = windows_for(stops, reach, state, longest_page), .places = stops.places};
    if (stops.places.size() > Status::last_place ||
        made.windows.most_entries + most_log_room > Status::most_entries) {
        fail(Errc::limit_exceeded, "OpenCL kernel '", entry.code.name,
             "' is too large: with its calls inlined, it may have about 16,000 stores, and as many loops, "
             "barriers and atomics");
    }

    const Outline outline{entry, variant, stops, lifetimes, reach, state, made.windows};
    WordBuilder builder;
    made.code = builder.function(entry.code.name, {}, [&] {
        made.sites = PassWriter(builder, outline).write();
        return ir::Values();
    });
    return made;
}

}  // namespace fragpu::compiler::clc::general
