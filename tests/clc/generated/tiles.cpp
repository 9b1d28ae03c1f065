// Kernels that cache tiles of a matrix in local memory, as stencils and products do. Each item has a block of
// results. One in three has a twist, which the staged plan must see through or decline.
#include <cstdint>
#include <utility>

#include "clc/generated/sample.hpp"
#include "support/rounding.hpp"

namespace fragpu::clc::generated {
namespace {

// clang-format off
enum class Twist : std::uint8_t {
    none,
    tile_is_updated, tile_is_indexed_by_data, tile_is_kept,
    result_differs, result_reads_another, results_overlap,
};
// clang-format on

constexpr std::string_view wait_for_group = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);\n";

/// How the group's block of the matrix is shared out along one axis.
struct Side {
    std::size_t items = 1;
    std::size_t results = 1;  ///< Of each item.
    bool is_interleaved = false;

    std::size_t length() const { return items * results; }

    /// In the group's block.
    std::string place(std::string_view item, std::string_view result) const {
        return is_interleaved ? concat('(', item, " + ", items, " * ", result, ')')
                              : concat('(', item, " * ", results, " + ", result, ')');
    }
};

/// A local array that holds some rows and columns of a matrix, which is in `x`.
struct Tile {
    std::string name;
    std::size_t rows, columns;
    std::string top, left;      ///< Where it starts in the matrix,
    std::string height, width;  ///< which has this size.
    std::size_t padding = 0;
    bool is_transposed = false;
    Type element{};

    std::size_t count() const { return (rows + padding) * (columns + padding); }

    std::string cell(std::string_view row, std::string_view column) const {
        return is_transposed ? concat(name, "[(", column, ") * ", rows + padding, " + ", row, ']')
                             : concat(name, "[(", row, ") * ", columns + padding, " + ", column, ']');
    }

    std::string value(std::string_view row, std::string_view column) const {
        return concat("(uint)", cell(row, column), element.lanes > 1 ? ".y" : "");
    }
};

class TileWriter {
public:
    explicit TileWriter(std::size_t seed) : random_(seed), sample_{seed} {}

    Sample write() {
        if (random_.one_in(3)) twist_ = static_cast<Twist>(random_.between(1, 6));
        choose_range();
        append(body_, "uint sums[", down_.results, "][", across_.results, "];\n",
               for_results("sums[m][n] = u;\n"));
        random_.one_in(2) ? product() : stencil();
        store();
        sample_.needs_groups = true;
        sample_.fill_buffers();
        return sample_;
    }

private:
    /// `n0` and `n1` are the width and the height of the result.
    void choose_range() {
        Grid& grid = sample_.grid;
        grid.dimensions = 2;
        grid.global = grid.local = {1, 1, 1};
        grid.offset = {random_.pick({0U, 0U, 0U, 5U}), 0, 0};
        is_ragged_ = random_.one_in(2);
        for (const std::size_t axis : {0U, 1U}) {
            Side& side = axis == 0 ? across_ : down_;
            side = {random_.pick({1U, 2U, 3U, 4U, 4U, 5U}), random_.pick({1U, 1U, 2U, 2U, 3U}),
                    random_.one_in(2)};
            grid.local[axis] = side.items;
            grid.global[axis] = 1 + random_.below(3);
            const std::size_t missing = is_ragged_ ? random_.below(side.length()) : 0;
            sample_.n[axis] = static_cast<std::int32_t>(grid.global[axis] * side.length() - missing);
        }
        if (random_.one_in(3)) {
            grid.local = {group_size(), 1, 1};
            append(body_, "const int i = get_local_id(0) % ", across_.items, ", j = get_local_id(0) / ",
                   across_.items, ";\n");
        } else {
            body_ += "const int i = get_local_id(0), j = get_local_id(1);\n";
        }
        for (const std::size_t axis : {0U, 1U}) grid.global[axis] *= grid.local[axis];
        append(body_, "const int me = j * ", across_.items, " + i, left = get_group_id(0) * ",
               across_.length(), ", top = get_group_id(1) * ", down_.length(), ";\n");
        sample_.u = random_.bits();
        sample_.add_buffer("global const uint*", "x", uint_type, largest_side * largest_side);
        sample_.add_buffer("constant uint*", "weights", uint_type, 16);
    }

    void stencil() {
        const std::size_t wide = random_.below(3), tall = random_.below(2);
        const Tile tile = declared({"tile", down_.length() + 2 * tall, across_.length() + 2 * wide,
                                    concat("top - ", tall), concat("left - ", wide), "n1", "n0"});
        append(body_, filling(tile, !is_ragged_ && wide + tall == 0), wait_for_group, update_of(tile));
        std::string down = row() + " + a", across = column() + " + b";
        if (random_.one_in(3)) across = concat(tile.columns - 1, " - (", across, ')');
        if (tile.rows == tile.columns && random_.one_in(2)) std::swap(down, across);
        if (twist_ == Twist::tile_is_indexed_by_data) across = concat("x[me] % ", tile.columns);
        body_ += for_results(loop("a", 2 * tall + 1,
                                  loop("b", 2 * wide + 1,
                                       concat("sums[m][n] = 3 * sums[m][n] + weights[5 * a + b] * ",
                                              tile.value(down, across), ";\n"))));
    }

    /// `n2` is the length of the sums.
    void product() {
        const std::size_t depth = random_.pick({1U, 2U, 3U, 4U});
        const std::size_t turns = 1 + random_.below(3);
        sample_.n[2] = static_cast<std::int32_t>(turns * depth - (is_ragged_ ? random_.below(depth) : 0));
        const Tile first = declared({"first", down_.length(), depth, "top", "t", "n1", "n2"});
        const Tile second = declared({"second", depth, across_.length(), "t", "left", "n2", "n0"});
        append(body_, "for (int t = 0; t < n2; t += ", depth, ") {\n");
        body_ += filling(first, !is_ragged_);
        body_ += twist_ == Twist::tile_is_kept ? "if (t == 0) {\n" : "{\n";
        append(body_, filling(second, !is_ragged_), "}\n", wait_for_group, update_of(first));
        const std::string k = twist_ == Twist::tile_is_indexed_by_data ? concat("x[k] % ", depth) : "k";
        const std::string step =
            concat("sums[m][n] += ", first.value(row(), k), " * ", second.value("k", column()), ";\n");
        body_ +=
            random_.one_in(2) ? loop("k", depth, for_results(step)) : for_results(loop("k", depth, step));
        append(body_, wait_for_group, "}\n");
    }

    Tile declared(Tile tile) {
        tile.padding = random_.below(2);
        tile.is_transposed = random_.one_in(3);
        tile.element =
            random_.pick({uint_type, uint_type, uint_type, uint_type.with_bytes(1), uint_type.with_bytes(8),
                          uint_type.with_lanes(2), uint_type.with_kind(Kind::floating)});
        sample_.locals.push_back({tile.name, tile.element, tile.count(), random_.one_in(3)});
        return tile;
    }

    /// Stores the cell in row `r` and column `c`.
    std::string copying(const Tile& tile, bool is_inside) {
        const auto store = [&](std::string_view value) {
            return concat(tile.cell("r", "c"), " = (", tile.element.name(), ")((", value, ") & 4095);\n");
        };
        const std::string start = concat("const int v = ", tile.top, " + r, h = ", tile.left, " + c;\n");
        const std::string own = concat("x[v * ", tile.width, " + h]");
        const std::string test = concat("v >= 0 && v < ", tile.height, " && h >= 0 && h < ", tile.width);
        if (is_inside && !random_.one_in(4)) return start + store(own);
        switch (random_.below(4)) {
            case 0: return start + store(concat(test, " ? ", own, " : 7"));
            case 1: return concat(start, "if (", test, ") ", store(own), "else ", store("0"));
            case 2: return concat(start, store("u"), "if (", test, ") ", store(own));
            default:
                return start + store(concat("x[clamp(v, 0, ", tile.height, " - 1) * ", tile.width,
                                            " + clamp(h, 0, ", tile.width, " - 1)]"));
        }
    }

    std::string filling(const Tile& tile, bool is_inside) {
        const std::string copy = copying(tile, is_inside);
        const std::size_t cells = tile.rows * tile.columns;
        const std::string flat =
            concat("const int r = at / ", tile.columns, ", c = at % ", tile.columns, ";\n", copy);
        switch (random_.below(5)) {
            case 0:
                return concat("for (int at = me; at < ", cells, "; at += ", group_size(), ") {\n", flat,
                              "}\n");
            case 1:
                return concat("for (int at = ", cells - 1, " - me; at >= 0; at -= ", group_size(), ") {\n",
                              flat, "}\n");
            case 2:
                return loop("turn", divide_up(cells, group_size()),
                            concat("const int at = turn * ", group_size(), " + me;\nif (at < ", cells,
                                   ") {\n", flat, "}\n"));
            case 3: return with_halo(tile, copy);
            default:
                return concat("for (int r = j; r < ", tile.rows, "; r += ", down_.items,
                              ") {\nfor (int c = i; c < ", tile.columns, "; c += ", across_.items, ") {\n",
                              copy, "}\n}\n");
        }
    }

    /// Each item stores its own cell, and the last of each row also stores the rest of that.
    std::string with_halo(const Tile& tile, const std::string& copy) const {
        return concat("for (int r = j; r < ", tile.rows, "; r += ", down_.items, ") {\nif (i < ",
                      tile.columns, ") {\nconst int c = i;\n", copy, "}\nif (i == ", across_.items - 1,
                      ") {\nfor (int c = i + 1; c < ", tile.columns, "; ++c) {\n", copy, "}\n}\n}\n");
    }

    /// With that twist, the first row takes in its own mirror image.
    std::string update_of(const Tile& tile) const {
        if (twist_ != Twist::tile_is_updated) return "";
        const std::string guard = concat("if (me < ", tile.columns, ") ");
        return concat(tile.element.name(), " other = 0;\n", guard,
                      "other = ", tile.cell("0", concat(tile.columns - 1, " - me")), ";\n", wait_for_group,
                      guard, tile.cell("0", "me"), " += other;\n", wait_for_group);
    }

    void store() {
        const Type element = random_.pick({uint_type, uint_type, uint_type, uint_type.with_bytes(1),
                                           uint_type.with_bytes(8), uint_type.with_lanes(2)});
        sample_.add_buffer("global " + element.name() + '*', "out", element, largest_side * largest_side);
        const char* index = random_.pick(
            {"v * n0 + h", "v * (n0 + 3) + h + 1", "h * n1 + v", "u & 1 ? v * n0 + h : h * n1 + v"});
        const std::string value = concat('(', element.name(), ")(sums[m][n] * 0x100000003L",
                                         twist_ == Twist::result_differs ? " + m * n * x[n]" : "", ')');
        std::string code = concat("out[", index, ']', random_.pick({" = ", " = ", " += "}), value, ";\n");
        if (random_.one_in(4)) code = concat("if (u & 2) ", code, "else out[", index, "] ^= ", value, ";\n");
        const std::size_t step = across_.is_interleaved ? across_.items : 1;
        if (twist_ == Twist::result_reads_another)
            append(code, "if (n > 0) {\nglobal ", element.name(), "* own = out + (", index, ");\nh -= ", step,
                   ";\n*own += out[", index, "];\n}\n");
        // `w` is 0, but only a launch shows that.
        const std::string own =
            twist_ == Twist::results_overlap ? across_.place("i", "(int)w * n") : column();
        body_ += for_results(concat("int v = top + ", row(), ", h = left + ", own, ";\n",
                                    is_ragged_ ? "if (v < n1 && h < n0) {\n" : "{\n", code, "}\n"));
    }

    static std::string loop(std::string_view name, std::size_t turns, std::string_view code) {
        return concat("for (int ", name, " = 0; ", name, " < ", turns, "; ++", name, ") {\n", code, "}\n");
    }

    std::string for_results(std::string_view code) const {
        return loop("m", down_.results, loop("n", across_.results, code));
    }

    std::string row() const { return down_.place("j", "m"); }
    std::string column() const { return across_.place("i", "n"); }
    std::size_t group_size() const { return across_.items * down_.items; }

    static constexpr std::size_t largest_side = 49;  // With its padding.

    Random random_;
    Sample sample_;
    std::string& body_ = sample_.body;
    Twist twist_ = Twist::none;
    Side across_, down_;
    bool is_ragged_ = false;  // The last groups reach past the matrices.
};

}  // namespace

Sample random_tiled_sample(std::size_t seed) { return TileWriter(seed).write(); }

}  // namespace fragpu::clc::generated
