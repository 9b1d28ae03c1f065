// A whole kernel: its inputs, how work-items share out the work, and its outputs.
#include <cctype>
#include <cstring>
#include <numeric>

#include "clc/generated/layout.hpp"
#include "clc/generated/sample.hpp"

namespace fragpu::clc::generated {
namespace {

/// A plain kernel stores only at its end, at affine indices. A wild one stores anywhere in what it owns.
enum class Style { plain, wild, team };

bool mentions(std::string_view text, std::string_view name) {
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        if (std::isdigit(static_cast<unsigned char>(text[at + name.size()])) == 0) return true;
    }
    return false;
}

class KernelWriter {
public:
    KernelWriter(std::size_t seed, const Cuts& cuts)
        : author_{Random(seed), cuts, concat('k', seed)},
          sample_{seed},
          style_(random_.pick({Style::plain, Style::plain, Style::plain, Style::plain, Style::wild,
                               Style::wild, Style::team, Style::team})),
          id_type_(random_.pick({"int", "int", "int", "uint", "size_t", "size_t", "long", "ulong"})) {}

    Sample write() {
        choose_types();
        add_inputs();
        if (style_ != Style::plain && random_.one_in(2)) add_tallies();
        if (random_.one_in(3)) body_ += random_declaration(author_);
        if (style_ == Style::team) body_ += random_teamwork(author_, sample_);
        sample_.needs_groups = style_ == Style::team || random_.one_in(2);
        share_out();
        add_outputs();
        work();
        drop_unused();
        sample_.preamble = author_.preamble;
        sample_.body = body_;
        sample_.pieces = author_.pieces;
        return sample_;
    }

private:
    void choose_types() {
        author_.has_doubles = random_.one_in(12);
        author_.functions_left = random_.between(0, 2);
        author_.types = {uint_type, author_.some_integer(), author_.some_integer()};
        if (random_.one_in(2)) author_.types.push_back({Kind::floating, author_.has_doubles ? 8U : 4U});
        if (random_.one_in(3)) {
            const Type type = author_.some_type();
            author_.types.push_back(type.with_lanes(
                random_.pick({2U, 3U, 3U, 4U, 4U, type.bytes < 8 ? 8U : 2U, type.bytes < 4 ? 16U : 4U})));
        }
        for (std::size_t left = random_.below(3); left > 0; --left)
            author_.records.push_back(random_record(author_));
    }

    void add_inputs() {
        sample_.u = random_.bits();
        sample_.w = std::int64_t{random_.between(-1000, 1000)} * 0x1234567891LL;
        sample_.f = static_cast<float>(random_.between(-1024, 1024)) / 4;
        body_ = "uint h = u;\n";
        author_.scope.places = {{"w", {Kind::signed_integer, 8}}, {"f", {Kind::floating}}, {"h", uint_type}};
        // As a rule `x` is long enough for a kernel to read it at its own flat index.
        for (const bool is_x : {false, true}) {
            Region input{is_x ? "global" : "constant", is_x ? "x" : "c", author_.some_element(),
                         (is_x ? 3 * sample_.grid.items() : 0) + author_.from_to(1, 24)};
            input.alignment = 128;
            sample_.add_buffer(author_, input.pointer_type(), input.base, input.element, input.count);
            author_.scope.regions.insert(author_.scope.regions.end(), is_x ? 2 : 1, input);
        }
        if (random_.one_in(4)) {
            const Region table{"constant", author_.new_name(author_.prefix + "_table"),
                               author_.some_element(), 5};
            std::vector<std::string> values(table.count);
            for (std::string& value : values) value = random_literal(author_, table.element);
            author_.preamble += author_.declare(
                table.base,
                concat("constant ", table.element.name(), ' ', table.base, "[] = {", join(values), "};\n"));
            author_.scope.regions.push_back(table);
        }
    }

    void add_tallies() {
        sample_.add_buffer(author_, "global uint*", "tallies", uint_type, tally_words);
        for (std::uint32_t word = 0; word < tally_words; ++word) {
            const std::uint32_t value = word * tally_step;
            std::memcpy(&sample_.buffers.back().bytes[4 * word], &value, 4);
        }
        author_.scope.tallies = Region{"global", "tallies", uint_type, tally_words};
    }

    /// Gives each work-item a point of the axes, or none, or several in a grid-stride loop.
    void share_out() {
        const Grid& grid = sample_.grid;
        const std::size_t striding_axis =
            random_.one_in(4) ? random_.below(grid.dimensions) : grid.dimensions;
        std::vector<std::string> inside;
        std::string loop;
        for (std::size_t axis = 0; axis < grid.dimensions; ++axis) {
            const std::size_t items = grid.global[axis];
            const std::size_t extent = axis == striding_axis ? author_.from_to(1, 3 * items)
                                       : random_.one_in(3)   ? items
                                                             : author_.from_to(items / 2 + 1, items);
            sample_.n[axis] = static_cast<std::int32_t>(extent);
            Axis along{concat('i', axis), concat('n', axis), extent};
            const std::string id =
                author_.write(sample_.needs_groups && random_.one_in(3)
                                  ? "get_group_id(#0) * get_local_size(#0) + get_local_id(#0)"
                                  : "get_global_id(#0)",
                              uint_type, 0, {concat(axis)});
            if (axis == striding_axis) {
                step_ = {concat("get_global_size(", axis, ')'), axis, items};
                loop = author_.write("for (#0 #1 = #2; #1 < #3; #1 += #4) {\n", uint_type, 0,
                                     {id_type_, along.index, id, along.extent_text, step_->text});
            } else {
                append(body_, "const ", id_type_, ' ', along.index, " = ", id, ";\n");
                if (extent < items || random_.one_in(2)) inside.push_back(concat(along.index, " < n", axis));
                if (extent > 2 && random_.one_in(6)) {
                    inside.push_back(along.index + " >= 2");
                    along = {concat('(', along.index, " - 2)"), concat("(n", axis, " - 2)"), extent - 2};
                }
            }
            axes_.push_back(along);
        }
        if (!inside.empty() && random_.one_in(2)) {
            for (const std::string& condition : inside) append(body_, "if (!(", condition, ")) return;\n");
        } else if (!inside.empty()) {
            open(concat("if (", join(inside, " && "), ") {\n"));
        }
        if (step_) open("const uint start = h;\n" + loop);
        author_.scope.jumps = {step_ ? "continue;" : "return;"};
        if (step_ && style_ != Style::plain) author_.scope.jumps.emplace_back("break;");
        // A digest that is kept from turn to turn is a dependence between them.
        if (step_ && !random_.one_in(4)) body_ += "h = start;\n";
        name_the_point();
    }

    void open(const std::string& head) {
        body_ += head;
        closing_ += "}\n";
    }

    void name_the_point() {
        std::string flat;
        std::size_t points = 1;
        for (std::size_t axis = axes_.size(); axis-- > 0;) {
            const auto& [index, extent_text, extent] = axes_[axis];
            flat = flat.empty() ? index : concat('(', flat, " * ", extent_text, " + ", index, ')');
            points *= extent;
            author_.scope.counters.push_back({index, extent});
        }
        append(body_, "const ", id_type_, " at = ", flat, ";\nh += (uint)at * 40503;\n");
        author_.scope.counters.push_back({"at", points});
        author_.scope.places.push_back({"((uint)at)", uint_type});
        if (axes_.size() == 1 && !step_ && random_.one_in(6)) {
            const std::size_t columns = std::gcd(points, std::size_t{12});
            sample_.n[1] = static_cast<std::int32_t>(columns);
            axes_ = {{"(at % n1)", "n1", columns}, {"(at / n1)", concat(points / columns), points / columns}};
        }
    }

    /// Declares the index of a point's first element in an output.
    Region own_part(const std::string& name, const Type& element, const Layout& layout) {
        Region part{"global", name, element, layout.width, true, "at_" + name};
        part.alignment = element.size() * std::gcd(std::gcd(layout.base, layout.stride), std::size_t{8});
        append(body_, "const ", id_type_, ' ', part.first, " = ", layout.index(author_, axes_), ";\n");
        return part;
    }

    void add_output(const std::string& name) {
        const Layout layout(author_, axes_, style_ == Style::plain);
        const Region part = own_part(name, author_.some_element(), layout);
        const bool has_alias = name == "a" && random_.one_in(5);
        const char* qualifier = !has_alias && random_.one_in(4) ? " restrict" : "";
        const std::size_t spare = random_.pick({0U, 0U, 1U, 5U, 300U});
        const std::size_t count = layout.elements() + spare;
        const bool has_halves = has_alias && random_.one_in(3);
        sample_.add_buffer(author_, part.pointer_type() + qualifier, name, part.element,
                           has_halves ? 2 * count : count);
        outputs_.push_back(part);
        // No work-item writes before the base, or in the gaps.
        if (layout.base > 0) author_.scope.regions.push_back({"global", name, part.element, layout.base});
        if (layout.stride > layout.width && spare > 0)
            author_.scope.places.push_back(
                {concat(name, '[', part.first, " + ", layout.width, ']'), part.element});
        if (has_alias) add_alias(part, has_halves ? count : 0);
        if (step_ && random_.one_in(4)) reach_into_another_turn(part, layout);
    }

    /// A second name for an output, to read or write the same elements or those `shift` further on.
    void add_alias(Region part, std::size_t shift) {
        part.base = "alias";
        part.is_writable = random_.one_in(2);
        if (shift > 0) append(part.first, " + ", shift);
        part.alignment = 0;
        sample_.pointers.push_back({part.pointer_type(), part.base, sample_.buffers.size() - 1});
        (part.is_writable ? outputs_ : author_.scope.regions).push_back(part);
        body_ += digest_of(author_, random_element(author_, part, -1));
    }

    /// The turn before this one, or the next, is the same work-item's. So there is no race, but an order.
    void reach_into_another_turn(Region part, const Layout& layout) {
        Axes other = axes_;
        Axis& along = other[step_->axis];
        const bool is_earlier = random_.one_in(2);
        const std::string exists = is_earlier
                                       ? concat(along.index, " >= ", step_->items)
                                       : concat(along.index, " + ", step_->items, " < ", along.extent_text);
        along.index = concat('(', along.index, is_earlier ? " - " : " + ", step_->text, ')');
        part.first = layout.index(author_, other);
        body_ += author_.piece("", [&] {
            const Place element = random_element(author_, part, -1);
            return concat("if (", exists, ") {\n",
                          random_.one_in(2) ? digest_of(author_, element) : store_to(author_, element, true),
                          "}\n");
        });
    }

    /// An output of structs. Their padding is never stored.
    void add_records() {
        const Record& record = *author_.records.back();
        const Type word{Kind::unsigned_integer, 1};
        sample_.add_buffer(author_, concat("global ", record.name, '*'), "records", word,
                           author_.scope.counters.back().bound * record.size());
        const Nested nested(author_);
        author_.scope = {};
        add_members(author_, record, "records[at].", "global", true);
        outputs_.insert(outputs_.end(), author_.scope.regions.begin(), author_.scope.regions.end());
        members_ = author_.scope.places;
    }

    void add_outputs() {
        add_output("a");
        if (style_ != Style::team && random_.one_in(2)) add_output("b");
        if (!author_.records.empty() && random_.one_in(4)) add_records();
    }

    void work() {
        const bool is_plain = style_ == Style::plain;
        for (Region part : outputs_) {
            part.is_writable = !is_plain;
            if (!is_plain || random_.one_in(2))
                author_.scope.regions.insert(author_.scope.regions.end(), 2, part);
        }
        if (!is_plain)
            author_.scope.places.insert(author_.scope.places.end(), members_.begin(), members_.end());
        body_ += random_statements(
            author_, author_.from_to(style_ == Style::wild ? 2 : 0, style_ == Style::team ? 2 : 4), 2);
        if (author_.scope.tallies)
            body_ += author_.piece("", [&] { return random_atomic(author_).value_or(""); });
        for (const Region& part : outputs_) {
            body_ += author_.piece("", [&] {
                const std::string stores = stores_to(author_, part, !is_plain || random_.one_in(3));
                return random_.one_in(5) ? author_.write("if ($B) {\n#0}\n", uint_type, 0, {stores}) : stores;
            });
        }
        for (const Place& member : members_)
            body_ += author_.piece("", [&] { return store_to(author_, member, !is_plain); });
        body_ += closing_;
    }

    void drop_unused() {
        std::string signature;
        for (const Pointer& pointer : sample_.pointers) signature += pointer.type;
        for (auto each = author_.declarations.rbegin(); each != author_.declarations.rend(); ++each) {
            const auto& [name, text] = *each;
            std::string& home = body_.find(text) != std::string::npos ? body_ : author_.preamble;
            const std::size_t at = home.find(text);
            if (at == std::string::npos) continue;
            home.erase(at, text.size());
            if (mentions(author_.preamble + signature + body_, name)) home.insert(at, text);
        }
    }

    struct GridStride {
        std::string text;
        std::size_t axis;
        std::size_t items;
    };

    Author author_;
    Random& random_ = author_.random;
    Sample sample_;
    Style style_;
    std::string id_type_;
    std::string body_;
    std::string closing_;  ///< The ends of the blocks that are open.
    Axes axes_;
    std::optional<GridStride> step_;
    std::vector<Region> outputs_;  ///< What a point owns of each.
    std::vector<Place> members_;   ///< And of the structs.
};

}  // namespace

Sample random_sample(std::size_t seed, const Cuts& cuts) { return KernelWriter(seed, cuts).write(); }

}  // namespace fragpu::clc::generated
