// The items of a work-group at work together. Between two barriers each array that they share is in one of
// two states: all may read all of it, or each has a part to itself.
#include <algorithm>
#include <bit>
#include <utility>

#include "clc/generated/sample.hpp"

namespace fragpu::clc::generated {
namespace {

class Team {
public:
    Team(Author& author, Sample& sample) : author_(author), size_(sample.grid.group_size()) {
        const bool first_is_parameter = author.random.one_in(2);
        add_local(sample, first_is_parameter);
        if (author.random.one_in(4)) add_local(sample, !first_is_parameter);
        locals_ = shared_.size();
        if (author.random.one_in(2)) add_slices(sample);
        if (author.scope.tallies) sample.locals.push_back({"votes", uint_type, tally_words});
    }

    std::string write() {
        std::string text =
            "const int me = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + "
            "get_local_id(0);\n"
            "const int group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + "
            "get_group_id(0);\n";
        author_.scope.counters.push_back({"me", size_});
        author_.scope.places.push_back({"me", {Kind::signed_integer}});
        for (std::size_t local = 0; local < locals_; ++local)
            text += stores_to(author_, part_of(shared_[local]), false);
        if (author_.scope.tallies) {
            append(text, "for (uint k = me; k < ", tally_words, "; k += ", size_, ") votes[k] = k * ",
                   tally_step, "u;\n");
        }
        text += barrier;
        for (std::size_t left = author_.random.pick({1U, 1U, 2U, 3U}); left > 0; --left) {
            if (author_.random.one_in(2)) text += random_declaration(author_);
            text += stage(1);
        }
        for (const Region& array : shared_) text += digest_of(author_, random_element(author_, array, 1));
        return text;
    }

private:
    static constexpr const char* barrier = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n";

    /// With a few elements for each item, which are seldom wide.
    Region some_array(const std::string& space, const std::string& name) {
        Type element = author_.some_element();
        if (element.size() > 8 && !author_.random.one_in(4)) element.lanes = 1;
        return {space, name, element, size_ * author_.random.pick({1U, 1U, 2U, 2U, 3U})};
    }

    void add_local(Sample& sample, bool is_parameter) {
        const Region& array = shared_.emplace_back(some_array("local", is_parameter ? "scratch" : "tile"));
        sample.locals.push_back({array.base, array.element, array.count, is_parameter});
    }

    void add_slices(Sample& sample) {
        Region& slice = shared_.emplace_back(some_array("global", "slices"));
        sample.add_buffer(concat("global ", slice.element.name(), '*'), slice.base, slice.element,
                          sample.grid.items() / size_ * slice.count);
        slice.base = concat("(slices + group * ", slice.count, ')');
    }

    Region part_of(Region array) {
        array.count /= size_;
        array.is_writable = true;
        array.first = author_.write(author_.random.pick({"me", "me", "(#0 - 1 - me)", "(me + #1) % #0"}),
                                    uint_type, 0, {concat(size_), round_});
        if (array.count > 1) append(array.first, " * ", array.count);
        return array;
    }

    /// A block that only some groups run. PoCL 3.1 miscompiles a barrier in a branch in a loop, so the oracle
    /// has it after the branch, which means the same.
    static std::string in_some_groups(const std::string& statements) {
        return concat("if (group % 2 == 0) {\n", statements, "#ifndef ORACLE\n", barrier,
                      "#endif\n}\n#ifdef ORACLE\n", barrier, "#endif\n");
    }

    /// From one barrier to the next.
    std::string phase(bool is_for_all) {
        const Nested nested(author_);
        std::vector<Region> own;
        std::string text;
        for (const Region& array : shared_) {
            const bool is_divided = author_.random.one_in(2);
            author_.scope.regions.push_back(is_divided ? own.emplace_back(part_of(array)) : array);
            if (!is_divided) text += digest_of(author_, random_element(author_, array, 0));
        }
        std::string count;
        if (author_.scope.tallies) {
            const Region votes{"local", "votes", uint_type, tally_words};
            if (author_.random.one_in(2)) {
                author_.scope.tallies = votes;
                text += author_.piece("", [&] { return random_atomic(author_).value_or(""); });
                count =
                    concat("for (int k = 0; k < ", tally_words, "; ++k) h = h * 31 + votes[k];\n", barrier);
            } else {
                author_.scope.regions.push_back(votes);
            }
        }
        text += random_statements(author_, author_.from_to(0, 2), 1);
        for (const Region& part : own)
            text += author_.piece("", [&] { return stores_to(author_, part, true); });
        return (is_for_all ? concat("{\n", text, "}\n", barrier) : in_some_groups(text)) + count;
    }

    /// All of a group take the same number of turns.
    std::string rounds(int depth) {
        const std::string outer = std::exchange(round_, author_.new_name("round"));
        const Nested nested(author_);
        author_.scope.counters.push_back({round_, 3});
        ++author_.scope.loops;
        std::string body = stage(depth - 1);
        if (author_.random.one_in(2)) body += stage(depth - 1);
        return author_.write("for (int #0 = 0; #0 < `2,3,n0 % 3 + 1,group % 3 + 1`; ++#0) {\n#1}\n",
                             uint_type, 0, {std::exchange(round_, outer), body});
    }

    std::string reduction() {
        const Region array = author_.random.pick(shared_);
        const char* pattern = array.element.is_floating()
                                  ? "#0[me] = floor(#0[me] + #0[me + step]) * (@E)0.5f;\n"
                                  : "#0[me] = `max,hadd,sub_sat,rotate`(#0[me], #0[me + step]);\n";
        return author_.write(
            "for (int step = #0; step > 0; step `>>= 1,/= 2`) {\n"
            "if (me < step && me + step < #1) #2#3}\n",
            uint_type, 0,
            {concat(std::bit_ceil(size_) / 2), concat(size_),
             author_.write(pattern, array.element, 0, {array.base}), barrier});
    }

    /// In a function of its own, with a value that lives across a barrier.
    std::string scan() {
        const Region array = author_.random.pick(shared_);
        const std::string name = author_.new_name(author_.prefix + "_scan");
        const std::string text = author_.write(
            "void #0(#1 @T* row, int me) {\nfor (int step = 1; step < #2; step *= 2) {\n"
            "@T before = me >= step ? row[me - step] : (@T)0;\n#3row[me] = #4;\n#3}\n}\n",
            array.element, 0,
            {name, array.space, concat(size_), barrier,
             array.element.is_floating() ? "trunc(row[me] + before) * 0.5f" : "rhadd(row[me], before)"});
        author_.preamble += author_.declare(name, text);
        return concat(name, '(', array.base, ", me);\n");
    }

    /// Two halves of an array take turns as source and target.
    std::string ping_pong() {
        const Region array = author_.random.pick(shared_);
        if (array.count < 2 * size_) return reduction();
        return author_.write(
            "{\n#0 @T *from = #1, *to = from + #2;\nfor (int turn = 0; turn < `2,3`; ++turn) {\n"
            "to[me] = $B ? from[(me + 1) % #2] : from[me / 2];\n#3"
            "#0 @T* done = to;\nto = from;\nfrom = done;\n}\n}\n",
            array.element, 0, {array.space, array.base, concat(size_), barrier});
    }

    /// Between local and global memory, in either direction.
    std::string copy() {
        if (shared_.size() == locals_) return ping_pong();
        Region from = shared_[author_.random.below(locals_)];
        Region to = shared_.back();
        if (author_.random.one_in(2)) std::swap(from, to);
        if (to.element.is_floating() && from.element != to.element) return scan();
        const Type unit = from.element == to.element ? to.element : uint_type.with_bytes(1);
        return author_.write(
            "{\nevent_t copied = async_work_group_copy((#0 @T*)#1, (#2 const @T*)#3, #4, 0);\n"
            "wait_group_events(1, &copied);\n}\n#5",
            unit, 0,
            {to.space, to.base, from.space, from.base,
             concat(std::min({from.bytes(), to.bytes(), 3 * size_ * unit.size()}) / unit.size()), barrier});
    }

    /// It ends with a barrier.
    std::string stage(int depth) {
        return author_.piece("", [&] {
            if (depth >= 0 && author_.random.one_in(depth > 0 ? 2 : 6)) return rounds(depth);
            if (author_.random.one_in(10)) return phase(false);
            if (!author_.random.one_in(3)) return phase(true);
            return (
                this->*author_.random.pick({&Team::reduction, &Team::scan, &Team::ping_pong, &Team::copy}))();
        });
    }

    Author& author_;
    std::size_t size_;
    std::vector<Region> shared_;  ///< Some in local memory, and perhaps the group's part of a global buffer.
    std::size_t locals_ = 0;
    std::string round_ = "1";  ///< A number that is the same for all of a group.
};

}  // namespace

std::string random_teamwork(Author& author, Sample& sample) { return Team(author, sample).write(); }

}  // namespace fragpu::clc::generated
