#include "conformance/schedules/loop_nest.hpp"

#include <deque>

#include "support/text.hpp"

namespace fragpu::schedules {
namespace {

/// A uint that depends on the whole of an element.
std::string word_of(ElementType type, const std::string& element) {
    switch (type) {
        case ElementType::float32: return concat("floatBitsToUint(", element, ')');
        case ElementType::vec2: return concat("uint(int(dot(", element, ", vec2(4, 400))))");
        case ElementType::vec4: return concat("uint(int(dot(", element, ", vec4(4, 40, 400, 4000))))");
        case ElementType::rgba8: return concat("packUnorm4x8(", element, ')');
        case ElementType::float64: return concat("bits_of(", element, ')');
        default: return concat("uint(", element, ')');
    }
}

/// The type in the kernel, and a value that is made from the hash.
std::pair<const char*, const char*> result_of(ElementType type) {
    switch (type) {
        case ElementType::float32: return {"float", "h % 1000003u"};
        case ElementType::vec2: return {"vec2", "vec2(h >> 16, h & 65535u)"};
        case ElementType::vec4: return {"vec4", "vec4(h >> 16, h & 65535u, h % 7u, 1)"};
        case ElementType::rgba8: return {"vec4", "unpackUnorm4x8(h)"};
        case ElementType::float64: return {"double", "h"};
        case ElementType::int32: return {"int", "int(h)"};
        default: return {"uint", "h"};
    }
}

}  // namespace

LoopNest::LoopNest(Random& random) : random_(random) {
    choose_shape();
    choose_arrays();
    for (int count = random.pick({1, 1, 1, 2}); count > 0; --count)
        results_.push_back(property::random_type(random, true));
    source_ = kernel();
}

void LoopNest::choose_shape() {
    const auto length = [this](int most) {
        const auto any = static_cast<std::size_t>(random_.between(1, most));
        return random_.one_in(3) ? (any + 3) / 4 * 4 : any;
    };
    const std::size_t columns = length(37);
    n_ = random_.one_in(8) ? random_.between(-2, 0) : static_cast<int>(columns);
    m_ = random_.between(-1, 5);
    switch (random_.below(5)) {
        case 0: shape_ = length(200), indices_ = {"x"}; break;
        case 1: shape_ = length(200), indices_ = {"y", "x"}, divides_index_ = true; break;
        case 2: shape_ = Shape{length(3), length(6), columns}, indices_ = {"z", "y", "x"}; break;
        default: shape_ = Shape{length(11), columns}, indices_ = {"y", "x"};
    }
}

void LoopNest::choose_arrays() {
    for (const char* name : {"a", "b", "c"}) {
        property::HostArray values{property::random_type(random_, true), shape_, {}};
        if (random_.one_in(2)) {
            const std::size_t last = random_.pick({1 + random_.below(30), 4 + 4 * random_.below(8)});
            values.shape =
                random_.one_in(2) ? Shape(8 * last + random_.below(2)) : Shape{1 + random_.below(12), last};
        }
        values.numbers = property::random_elements(random_, values.type, values.shape.size());
        arrays_.push_back({name, random_.pick({"", "", "clamp ", "clamp ", "wrap "}), std::move(values)});
    }
}

std::string LoopNest::parameters() const {
    std::string list = "int n, int m";
    for (const Array& array : arrays_) {
        append(list, ", ", array.edge, to_string(array.values.type), ' ', array.name);
        for (std::size_t axis = 0; axis < array.values.shape.rank(); ++axis) list += "[]";
    }
    return list;
}

std::string LoopNest::kernel() {
    std::string text = "uint bits_of(double d) { return unpackDouble2x32(d).x ^ unpackDouble2x32(d).y; }\n";
    append(text, "uint hash(int ", join(indices_, ", int "), ") {\nuint h = 1u;\nint t = ", index(), ";\n");
    const std::string first = loop(0);
    append(text, first, statements(0), "return h + uint(t);\n}\n");
    append(text, "void gpu(int ", divides_index_ ? "i" : join(indices_, ", int "));
    std::string stores;
    for (std::size_t at = 0; at < results_.size(); ++at) {
        const auto [type, value] = result_of(results_[at]);
        append(text, ", out ", type, " r", at);
        append(stores, "r", at, " = ", value, "; h = ~h;\n");
    }
    const std::string split =
        random_.pick({"i / n, i % n", "i / n, i - i / n * n", "i / 10, i % 10", "i >> 4, i & 15"});
    return concat(text, ") {\nuint h = hash(", divides_index_ ? split : join(indices_), ");\n", stores,
                  "}\n");
}

std::string LoopNest::own() { return random_.one_in(2) ? indices_.back() : random_.pick(indices_); }

std::string LoopNest::term() {
    std::string counter = counters_.empty()   ? "m"
                          : random_.one_in(2) ? counters_.back()
                                              : random_.pick(counters_);
    switch (random_.below(12)) {
        case 0: return concat(random_.between(0, 6));
        case 1: return random_.pick({"m", "n"});
        case 2: return concat(random_.pick({own(), counter}), " * n");
        case 3: return concat(random_.pick({own(), counter}), random_.pick({" * 2", " / 2", " * 4", " % 3"}));
        case 4:
        case 5:
        case 6: return own();
        default: return counter;
    }
}

std::string LoopNest::index() {
    std::string sum = term();
    for (int more = random_.between(0, 2); more > 0; --more) {
        sum += random_.pick({" + ", " + ", " + ", " - "});
        sum += term();
    }
    switch (random_.below(16)) {
        case 0: return concat("clamp(", sum, ", 0, n - 1)");
        case 1: return concat(own(), " * n + clamp(", sum, ", m, 9)");
        case 2: return concat("max(", sum, ", 1)");
        case 3: return concat("min(", sum, ", n) + 1");
        default: return sum;
    }
}

std::string LoopNest::read() {
    const Array& array = arrays_[random_.below(arrays_.size())];
    const std::size_t rank = array.values.shape.rank();
    std::vector<std::string> at;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        const bool is_own = rank == indices_.size() && random_.one_in(3);
        at.push_back(is_own               ? indices_[axis]
                     : random_.one_in(8)  ? "t"
                     : random_.one_in(20) ? "h % 23u"
                                          : index());
    }
    return word_of(array.values.type, concat(array.name, '(', join(at), ')'));
}

std::string LoopNest::condition() {
    if (random_.one_in(4)) return concat(random_.one_in(2) ? "h" : read(), " % 3u == 0u");
    const std::string left = index();
    const char* relation = random_.pick({" < ", " >= ", " == ", " != ", " > "});
    return concat(left, relation, term());
}

std::string LoopNest::loop(int depth) {
    const std::string k = concat('k', names_++);
    const std::string centre = own();
    const std::string start = random_.pick({"0", "0", "0", "-m", "1", "t % 3"});
    const std::string end =
        random_.pick<std::string>({"m", "n", "n", "9", "3", centre + " % 7", "int(h % 6u)"});
    const std::string header = random_.pick<std::string>(
        {concat(k, " = ", start, "; ", k, " < ", end, "; ++", k), concat(k, " = 0; ", k, " < n; ++", k),
         concat(k, " = ", start, "; ", k, " < m + 9; ", k, " += 2"),
         concat(k, " = m + 3; ", k, " >= 0; --", k),
         concat(k, " = ", centre, " - m; ", k, " <= ", centre, " + m; ++", k),
         concat(k, " = max(", centre, " - 2, 0); ", k, " < min(", centre, " + 3, n); ++", k),
         random_.one_in(3) ? concat(k, " = ", centre, "; ", k, " % 5 != 0; ++", k)
                           : concat(k, " = 0; ", k, " < 12; ++", k)});
    counters_.push_back(k);
    const std::string body = statements(depth + 1);
    const std::string last = read();
    counters_.pop_back();
    return concat("for (int ", header, ") {\n", body, "h = h * 31u + ", last, ";\n}\n");
}

std::string LoopNest::statement(int depth) {
    switch (random_.below(depth < 3 ? 14 : 9)) {
        case 0:
            return random_.one_in(2) ? concat("t += ", random_.pick({"1", "1", "n", "-1"}), ";\n")
                                     : concat("t = ", index(), ";\n");
        case 1:
        case 2: {
            const char* jump =
                counters_.empty() || random_.one_in(5) ? "return h;" : random_.pick({"break;", "continue;"});
            return concat("if (", condition(), ") { h ^= 5u; ", jump, " }\n");
        }
        case 3: {
            if (!random_.one_in(3)) return concat("h += uint(", index(), ");\n");
            const std::string place = index();
            return concat("{ uint row[3] = {h, 2u, 3u}; row[t & 3] = 7u; h += row[(", place, ") & 1]; }\n");
        }
        case 9:
        case 10: return counters_.size() < 2 ? loop(depth) : "";
        case 11:
        case 12:
        case 13: {
            const std::string test = condition();
            const std::string yes = statements(depth + 1);
            return concat("if (", test, ") {\n", yes,
                          random_.one_in(3) ? "} else {\n" + statements(depth + 1) : "", "}\n");
        }
        default: return concat("h = h * 31u + ", read(), ";\n");
    }
}

std::string LoopNest::statements(int depth) {
    std::string text;
    for (int count = random_.between(depth == 1 ? 0 : 1, 2); count > 0; --count) text += statement(depth);
    return text;
}

std::string LoopNest::description() const {
    std::string text = concat("// Parameters: ", parameters(), "\n// n = ", n_, ", m = ", m_, ", results ",
                              to_string(shape_));
    for (const Array& array : arrays_) append(text, ", ", array.name, ' ', to_string(array.values.shape));
    return concat(text, '\n', source_);
}

std::vector<property::Numbers> LoopNest::run(const GPU& gpu) const {
    Args args{{"n", n_}, {"m", m_}};
    std::deque<property::DeviceArray> inputs;
    for (const Array& array : arrays_) inputs.emplace_back(gpu, array.values).pass_as(array.name, args);
    std::deque<property::DeviceArray> results;
    std::vector<Output> outputs;
    for (const ElementType type : results_)
        outputs.push_back(results.emplace_back(property::DeviceArray::zeros(gpu, type, shape_)).output());
    gpu.program(parameters(), source_).exec_into(outputs, args);
    std::vector<property::Numbers> numbers;
    numbers.reserve(results.size());
    for (const property::DeviceArray& result : results) numbers.push_back(result.read());
    return numbers;
}

}  // namespace fragpu::schedules
