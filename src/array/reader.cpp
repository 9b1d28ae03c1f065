#include "array/reader.hpp"

#include <span>
#include <utility>

#include "algorithms_shaders.hpp"
#include "steps/recipe.hpp"
#include "support/texel.hpp"
#include "support/text.hpp"

namespace fragpu::algorithms {
namespace {

using Kind = Reader::Argument::Kind;

/// Writes a function that computes a run of elements in a row. It first has each argument's elements as the
/// texels that they would fill, of which part p of argument k is `a<k>_<p>`.
class RunWriter {
public:
    /// `value` names the function that gives the formula's line `result`, unless that is an argument.
    RunWriter(const Reader& reader, int length, std::size_t result, std::string value)
        : reader_(reader), length_(length), result_(result), value_(std::move(value)) {}

    std::string function(std::string_view name) {
        append(text_, "uvec4 ", name, "(int at) {\n    int first = at * ", length_, ";\n");
        for_each_part(false, [&](std::size_t at, int part) {
            line("uvec4 ", texel(at, part), " = ", fetch(at, part), ';');
        });
        if (reader_.rank > 0) write_views();
        std::vector<std::string> elements;
        elements.reserve(4);
        for (int lane = 0; lane < length_; ++lane) elements.push_back(write_element(lane));
        return concat(text_, "    return texel_of(", join(elements), ");\n}\n");
    }

private:
    template <class... Parts>
    void line(const Parts&... parts) {
        append(text_, "    ", parts..., '\n');
    }

    static std::string texel(std::size_t at, int part) { return concat('a', at, '_', part); }

    template <class Visit>
    void for_each_part(bool with_places, const Visit& visit) const {
        for (std::size_t at = 0; at < reader_.arguments.size(); ++at) {
            const Reader::Argument& argument = reader_.arguments[at];
            if (argument.kind == Kind::gather || argument.has_places() != with_places) continue;
            for (int part = 0; part * lanes_of(argument.type) < length_; ++part) visit(at, part);
        }
    }

    /// A run that is in several rows is fetched as if each went on through all of it, and takes its share of
    /// each.
    void write_views() {
        const bool is_in_one_row = reader_.has_whole_rows || length_ == 1;
        for_each_part(true,
                      [&](std::size_t at, int part) { line("uvec4 ", texel(at, part), " = uvec4(0u);"); });
        line(is_in_one_row ? "{ const int lane = 0;" : concat("for (int lane = 0; lane < ", length_, ";) {"));
        line("ivec4 indices = x_indices(first + lane) - ivec4(0, 0, 0, lane);");
        for (std::size_t at = 0; at < reader_.arguments.size(); ++at) {
            if (reader_.arguments[at].has_places())
                line("int place", at, " = x_place(indices, offset", at, ", strides", at, ");");
        }
        for_each_part(true, [&](std::size_t at, int part) {
            const ElementType type = reader_.arguments[at].type;
            line(texel(at, part), " = ",
                 is_in_one_row ? fetch(at, part)
                               : concat("merged(", texel(at, part), ", ", fetch(at, part), ", lane - ",
                                        part * lanes_of(type), ", ", lane_bits(type), ')'),
                 ';');
        });
        line(is_in_one_row ? "}" : "lane = max(int(x_extent3.x) - indices.w, lane + 1); }");
    }

    std::string fetch(std::size_t at, int part) const {
        const Reader::Argument& argument = reader_.arguments[at];
        const std::string array = concat("array", argument.input);
        const int lanes = lanes_of(argument.type);
        const std::string place = concat("place", argument.leader);
        switch (argument.kind) {
            case Kind::number: return concat("number", at);
            case Kind::one_element: return array + "_bits(0)";
            case Kind::own_texels: return concat("bits_of(fragpu_fetch_own(", array, "_texture))");
            case Kind::array:
                if (length_ >= lanes) return concat(array, "_texel(at * ", length_ / lanes, " + ", part, ')');
                return concat("texel_of(", each_lane(argument, array + "_bits(first + ", ")", part), ')');
            case Kind::places:
                return concat("uvec4(", place, " + int(strides", at, ".w) * ivec4(0, 1, 2, 3))");
            case Kind::repeated_view: return concat(array, "_bits(", place, ')');
            case Kind::strided_view:
                return concat(
                    "texel_of(",
                    each_lane(argument, concat(array, "_bits(", place, " + int(strides", at, ".w) * "), ")",
                              part),
                    ')');
            default: break;
        }
        if (length_ == 1) return concat(array, "_bits(", place, " + ", argument.distance, ')');
        if (argument.distance == 0) return shifted(argument, part);
        return concat("texel_between(", shifted(argument, part), ", ", shifted(argument, part + 1), ", ",
                      argument.distance * 4 / lanes, ')');
    }

    /// The texel that starts so many texels after the leader's place. What is known of the shift is a
    /// constant, so that the driver drops the fetches and the choices that it rules out.
    std::string shifted(const Reader::Argument& argument, int texels) const {
        const int bits = lane_bits(argument.type);
        const auto stored = [&](int more) {
            return concat("array", argument.input, "_texel((place", argument.leader, " >> ", bits, ") + ",
                          texels + more, ')');
        };
        if (argument.period == lanes_of(argument.type) && argument.phase == 0) return stored(0);
        const int unknown_bits = lanes_of(argument.type) - argument.period;
        return concat("texel_between(", stored(0), ", ", stored(1), ", ((place", argument.leader, " & ",
                      unknown_bits, ") | ", argument.phase, ") << ", 2 - bits, ')');
    }

    /// The text for each of the run's elements in a part, with its number in the middle.
    std::string each_lane(const Reader::Argument& argument, const std::string& before, std::string_view after,
                          int part) const {
        const int lanes = lanes_of(argument.type);
        std::vector<std::string> texts;
        texts.reserve(4);
        for (int lane = 0; lane < lanes; ++lane)
            texts.push_back(concat(before, std::min(part * lanes + lane, length_ - 1), after));
        return join(texts);
    }

    /// Returns the text of its bits.
    std::string write_element(int lane) {
        std::vector<std::string> bits;
        for (const Reader::Argument& argument : reader_.arguments) {
            const int lanes = lanes_of(argument.type);
            const std::size_t at = bits.size();
            if (argument.kind == Kind::gather) {
                line("uvec4 g", at, '_', lane, " = array", argument.input, "_bits(int(x_index", at, '(',
                     join(bits), ").x));");
                bits.push_back(concat('g', at, '_', lane));
                continue;
            }
            const std::string swizzle = lanes == 4      ? std::string(4, "xyzw"[lane % 4])
                                        : lanes == 1    ? "xyzw"
                                        : lane % 2 == 0 ? "xyxy"
                                                        : "zwzw";
            bits.push_back(concat(texel(at, lane / lanes), '.', swizzle));
        }
        const std::span lines(reader_.formula.lines.data(), result_ + 1);
        std::size_t arguments = 0;
        for (const Formula::Line& each : lines) arguments += each.operand_count == 0 ? 1 : 0;
        bits.resize(arguments);
        return lines.back().operand_count == 0 ? bits.back() : concat(value_, '(', join(bits), ')');
    }

    const Reader& reader_;
    int length_;
    std::size_t result_;
    std::string value_;
    std::string text_;
};

}  // namespace

std::string Reader::key() const {
    std::string key = concat("x ", arguments.size(), ' ', rank, int{has_whole_rows}, int{gives_texels},
                             int{gives_elements});
    for (const Argument& argument : arguments) {
        for (const std::size_t part :
             {static_cast<std::size_t>(argument.kind), argument.input, argument.index, argument.leader,
              static_cast<std::size_t>(argument.distance), static_cast<std::size_t>(argument.period),
              static_cast<std::size_t>(argument.phase)})
            key += static_cast<char>(part);
    }
    return concat(key, join(results), ' ', formula.lines.size(), ' ', formula.key());
}

std::string Reader::text(FunctionWriter& writer) const {
    const std::size_t last = results.empty() ? formula.lines.size() - 1 : results.back();
    const Formula::Line& result = formula.lines[last];
    std::string text = concat("#define x_lane_bits ", lane_bits(result.type), '\n');
    if (rank > 0) append(text, "#define x_rank ", rank, '\n', shader_file("views.glsl"));
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        if (arguments[at].kind == Kind::gather)
            text += writer.write_on_bits(formula.function(concat("x_index", at), arguments[at].index));
    }
    for (std::size_t at = 0; at < results.size(); ++at) {
        const std::string value = concat("x_value", at);
        if (formula.lines[results[at]].operand_count > 0)
            text += writer.write_on_bits(formula.function(value, results[at]));
        text += RunWriter(*this, lanes_of(result.type), results[at], value).function(concat("x_texel", at));
    }
    if (!results.empty()) return text;
    if (result.operand_count > 0) text += writer.write_on_bits(formula.function("x_value", last));
    if (gives_texels) text += RunWriter(*this, lanes_of(result.type), last, "x_value").function("x_texel");
    if (gives_elements) text += RunWriter(*this, 1, last, "x_value").function("x_bits");
    return gives_texels && gives_elements ? text + number_readers("x", result.type) : text;
}

}  // namespace fragpu::algorithms
