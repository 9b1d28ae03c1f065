// What is known while one random kernel is written, and the grammar that writes it.
//
// A kernel has no race because it can name only the memory in its Scope, where whatever a work-item may write
// is its own until the next barrier. It has no undefined behaviour because each rule of the grammar is safe
// for any operands. Floats are multiples of 1/4 from -256 to 256, so that all their arithmetic is exact.
//
// No call has two arguments that draw random numbers, outside braces: compilers evaluate arguments in
// different orders, and a seed must give one kernel.
#pragma once

#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "clc/generated/types.hpp"
#include "conformance/sampling.hpp"
#include "support/text.hpp"

namespace fragpu::clc::generated {

/// The pieces of a kernel to leave out, numbered as they are written. The rest does not change.
using Cuts = std::set<std::size_t>;

/// A variable, a member or an element.
struct Place {
    std::string text;
    Type type;
    bool is_writable = false;
};

/// Consecutive elements in memory, all of which have values.
struct Region {
    std::string space;
    std::string base;  ///< A pointer.
    Type element;
    std::size_t count = 1;
    bool is_writable = false;
    std::string first{};        ///< An index to add to `base`, if any.
    std::size_t alignment = 0;  ///< In bytes, where more is known than the element's own.

    std::size_t bytes() const { return count * element.size(); }
    std::string pointer() const { return first.empty() ? base : concat('(', base, " + ", first, ')'); }
    std::string pointer_type() const {
        return concat(space, is_writable ? " " : " const ", element.name(), '*');
    }
};

/// An integer from 0 up to, but not including, its bound.
struct Counter {
    std::string text;
    std::size_t bound;
};

/// What a statement can use. It always has `h` too, a uint that is a digest of all that was computed.
struct Scope {
    std::vector<Place> places{};
    std::vector<Region> regions{};
    std::vector<Counter> counters{};
    std::vector<std::string> jumps{};  ///< Statements that leave it, as "break;".
    std::optional<Region> tallies{};   ///< Memory that work-items share through atomics.
    int loops = 0;
};

struct Author {
    Random random;
    const Cuts& cuts;
    std::string prefix;  ///< Keeps its global names apart from those of other kernels.

    std::vector<Type> types{};  ///< Few, so that variables often suit the expressions that want them.
    std::vector<std::shared_ptr<const Record>> records{};
    std::string preamble{};  ///< What comes before the kernel function.
    Scope scope{};
    bool has_doubles = false;
    int functions_left = 0;
    std::size_t pieces = 0;
    std::size_t names = 0;
    std::vector<std::pair<std::string, std::string>> declarations{};  ///< Names, with the text of each.

    std::string new_name(std::string_view stem) { return concat(stem, names++); }
    std::size_t from_to(std::size_t least, std::size_t most) {
        return least + random.below(most - least + 1);
    }

    /// One of `types`.
    Type some_type() { return random.pick(types); }
    /// Of any size, with no padding.
    Type some_integer();
    /// One of `types`, or a common one, with no padding.
    Type some_element();

    /// Numbers a piece and makes it. If it is among the cuts, `otherwise` stands in.
    template <class Make>
    std::string piece(const std::string& otherwise, const Make& make) {
        const bool is_cut = cuts.count(pieces++) > 0;
        const std::string text = make();
        return is_cut ? otherwise : text;
    }

    /// Notes text that can go if nothing uses `name`, and returns it.
    std::string declare(const std::string& name, const std::string& text);

    /// Fills the holes of a pattern, from left to right:
    ///
    ///     #0       the first of `parts`
    ///     `a,b,`   one of these, at random
    ///     $B       a condition
    ///     $T  @T   a term of `type`, and that type's name
    ///
    /// Other letters stand for types as T does. With T's size and lanes: S is signed, U unsigned and R
    /// floating. With its lanes: O is some integer, F some floating type and C char. E is one lane, H half of
    /// the lanes, N has half of the size, M is N unsigned, and I is uint.
    std::string write(std::string_view pattern, const Type& type = uint_type, int depth = 1,
                      std::initializer_list<std::string> parts = {});
};

/// Puts the scope back as it was, when it ends.
class Nested {
public:
    explicit Nested(Author& author) : author_(author), outer_(author.scope) {}
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;
    ~Nested() { author_.scope = std::move(outer_); }

private:
    Author& author_;
    Scope outer_;
};

// `depth` is how many operators or statements may still nest.

// places.cpp
/// An integer below `count`.
std::string random_index(Author& author, std::size_t count, int depth);
Place random_element(Author& author, const Region& region, int depth);
/// One of the scope's, perhaps cast, narrowed, or chosen from two as the kernel runs.
std::optional<Region> random_region(Author& author, bool must_be_writable, int depth);
std::optional<Place> random_place(Author& author, bool must_be_writable, int depth);
/// As ".s31".
std::string random_swizzle(Author& author, std::size_t lanes, std::size_t wanted, bool can_repeat);
/// Adds the members of `whole`, which ends in "." or "->", to the scope.
void add_members(Author& author, const Record& record, const std::string& whole, const std::string& space,
                 bool is_writable);

// terms.cpp
/// It has exactly that type, and no side effect.
std::string random_term(Author& author, const Type& type, int depth);
std::string random_literal(Author& author, const Type& type);
std::string random_condition(Author& author, int depth);
std::string converted(Author& author, const Place& place, const Type& type);

// declarations.cpp
std::shared_ptr<const Record> random_record(Author& author);
/// It adds what it declares to the scope.
std::string random_declaration(Author& author);
/// Writes a new function into the preamble, and returns a call of it.
std::string random_call(Author& author, const Type& type, bool can_write);

// statements.cpp
/// Mixes a place into `h`.
std::string digest_of(Author& author, const Place& place);
/// So many, with declarations among them, and then a digest of what those declared.
std::string random_statements(Author& author, std::size_t count, int depth);
/// The statements that mix into `h` what the scope has gained since it was `before`.
std::string digests_since(Author& author, const Scope& before);
/// Stores something made from `h` in each element. An update keeps a trace of the old value too.
std::string stores_to(Author& author, const Region& region, bool is_update);
std::string store_to(Author& author, const Place& place, bool is_update);

// atomics.cpp
/// Tallies have so many words, and word k starts as k times the step.
inline constexpr std::size_t tally_words = 40;
inline constexpr std::uint32_t tally_step = 2654435761U;
/// One whose outcome does not depend on the order of the work-items.
std::optional<std::string> random_atomic(Author& author);

}  // namespace fragpu::clc::generated
