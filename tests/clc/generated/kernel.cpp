// A whole kernel: its inputs, how work-items share out the work, and its outputs.
#include <cctype>
#include <cstring>
#include <numeric>

#include "clc/generated/outputs.hpp"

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
    KernelWriter(std::size_t seed, Style style, std::size_t draft, const Cuts& cuts)
        : author_{Random(draft), cuts, concat('k', seed)},
          sample_{seed},
          style_(style),
          points_{random_.pick({"int", "int", "int", "uint", "size_t", "size_t", "long", "ulong"})} {}

    Sample write() {
        choose_types();
        add_inputs();
        // Contended atomics take a pass for each work-item.
        if (style_ != Style::plain && sample_.grid.items() <= 400 && random_.one_in(2)) add_tallies();
        if (random_.one_in(3)) body_ += random_declaration(author_);
        if (style_ == Style::team) body_ += random_teamwork(author_, sample_);
        sample_.needs_groups = style_ == Style::team || random_.one_in(2);
        share_out();
        work();
        drop_unused();
        sample_.preamble = author_.preamble;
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
        // `x` is long enough for each point to read it at its own number.
        for (const bool is_x : {false, true}) {
            Region input{is_x ? "global" : "constant", is_x ? "x" : "c", author_.some_element(),
                         (is_x ? 3 * sample_.grid.items() : 0) + author_.from_to(1, 24)};
            input.alignment = 128;
            sample_.add_buffer(input.pointer_type(), input.base, input.element, input.count);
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
        sample_.add_buffer("global uint*", "tallies", uint_type, tally_words);
        sample_.buffers.back().bytes.resize(4 * tally_words);
        for (std::uint32_t word = 0; word < tally_words; ++word) {
            const std::uint32_t value = word * tally_step;
            std::memcpy(&sample_.buffers.back().bytes[4 * word], &value, 4);
        }
        author_.scope.tallies = Region{"global", "tallies", uint_type, tally_words};
    }

    /// The global id, counted from 0.
    std::string id_along(std::size_t axis) {
        const std::size_t offset = sample_.grid.offset[axis];
        const char* pattern = sample_.needs_groups && random_.one_in(3)
                                  ? "get_group_id(#0) * get_local_size(#0) + get_local_id(#0)"
                              : offset == 0       ? "get_global_id(#0)"
                              : random_.one_in(2) ? "(get_global_id(#0) - get_global_offset(#0))"
                                                  : "(get_global_id(#0) - #1)";
        return author_.write(pattern, uint_type, 0, {concat(axis), concat(offset)});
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
            const std::string id = id_along(axis);
            if (axis == striding_axis) {
                points_.stride = {concat("get_global_size(", axis, ')'), axis, items};
                loop = author_.write(
                    "for (#0 #1 = #2; #1 < #3; #1 += #4) {\n", uint_type, 0,
                    {points_.index_type, along.index, id, along.extent_text, points_.stride->text});
            } else {
                append(body_, "const ", points_.index_type, ' ', along.index, " = ", id, ";\n");
                if (extent < items || random_.one_in(2)) inside.push_back(concat(along.index, " < n", axis));
                if (extent > 2 && random_.one_in(6)) {
                    inside.push_back(along.index + " >= 2");
                    along = {concat('(', along.index, " - 2)"), concat("(n", axis, " - 2)"), extent - 2};
                }
            }
            points_.axes.push_back(along);
        }
        if (!inside.empty() && random_.one_in(2)) {
            for (const std::string& condition : inside) append(body_, "if (!(", condition, ")) return;\n");
        } else if (!inside.empty()) {
            append(body_, "if (", join(inside, " && "), ") {\n");
            is_in_guard_ = true;
        }
        if (points_.stride) append(body_, "const uint start = h;\n", loop);
        author_.scope.jumps = {points_.stride ? "continue;" : "return;"};
        if (points_.stride && style_ != Style::plain) author_.scope.jumps.emplace_back("break;");
        // A digest that is kept from turn to turn is a dependence between them.
        if (points_.stride && !random_.one_in(4)) body_ += "h = start;\n";
        name_the_point();
    }

    void name_the_point() {
        std::string flat;
        std::size_t& points = points_.count;
        for (std::size_t axis = points_.axes.size(); axis-- > 0;) {
            const auto& [index, extent_text, extent] = points_.axes[axis];
            flat = flat.empty() ? index : concat('(', flat, " * ", extent_text, " + ", index, ')');
            points *= extent;
            author_.scope.counters.push_back({index, extent});
        }
        append(body_, "const ", points_.index_type, " at = ", flat, ";\nh += (uint)at * 40503;\n");
        author_.scope.counters.push_back({"at", points});
        author_.scope.places.push_back({"((uint)at)", uint_type});
        if (points_.axes.size() == 1 && !points_.stride && random_.one_in(6)) {
            const std::size_t columns = std::gcd(points, std::size_t{12});
            sample_.n[1] = static_cast<std::int32_t>(columns);
            points_.axes = {{"(at % n1)", "n1", columns},
                            {"(at / n1)", concat(points / columns), points / columns}};
        }
    }

    void work() {
        Outputs outputs(author_, sample_, points_, style_ == Style::plain);
        const std::size_t count = style_ == Style::wild ? author_.from_to(1, 4) : author_.from_to(0, 2);
        body_ += random_statements(author_, count, 2);
        if (author_.scope.tallies)
            body_ += author_.piece("", [&] { return random_atomic(author_).value_or(""); });
        outputs.store();
        if (points_.stride) body_ += "}\n";
        if (points_.stride && random_.one_in(5)) store_after_the_loop();
        if (is_in_guard_) body_ += "}\n";
    }

    void store_after_the_loop() {
        sample_.add_buffer("global uint*", "last", uint_type, sample_.grid.items());
        body_ += author_.piece("", [this] {
            return author_.write("last[((#2) * get_global_size(1) + #1) * get_global_size(0) + #0] = h;\n",
                                 uint_type, 0, {id_along(0), id_along(1), id_along(2)});
        });
    }

    void drop_unused() {
        std::string signature;
        for (const Pointer& pointer : sample_.pointers) signature += pointer.type;
        // The last first, since it may be all that uses an earlier one.
        for (; !author_.declarations.empty(); author_.declarations.pop_back()) {
            const auto& [name, text] = author_.declarations.back();
            std::string& home = body_.find(text) != std::string::npos ? body_ : author_.preamble;
            const std::size_t at = home.find(text);
            if (at == std::string::npos) continue;
            home.erase(at, text.size());
            if (mentions(author_.preamble + signature + body_, name)) home.insert(at, text);
        }
    }

    Author author_;
    Random& random_ = author_.random;
    Sample sample_;
    Style style_;
    Points points_;
    std::string& body_ = sample_.body;
    bool is_in_guard_ = false;
};

}  // namespace

Sample random_sample(std::size_t seed, const Cuts& cuts) {
    Random random(seed);
    const Style style = random.pick({Style::plain, Style::plain, Style::plain, Style::plain, Style::wild,
                                     Style::wild, Style::team, Style::team});
    // A driver's time grows with the square of a kernel's length, so long ones are rare.
    std::size_t longest = style == Style::team ? 2400 : 2000;
    for (int step = 0; step < 3 && random.one_in(5); ++step) longest += longest / 2;
    for (;;) {
        const std::size_t draft = random.bits();
        Sample sample = KernelWriter(seed, style, draft, {}).write();
        const std::size_t length = sample.preamble.size() + sample.body.size();
        if (length > longest || length < longest / 5) continue;
        if (!cuts.empty()) sample = KernelWriter(seed, style, draft, cuts).write();
        sample.fill_buffers();
        return sample;
    }
}

}  // namespace fragpu::clc::generated
