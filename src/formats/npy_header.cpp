#include "formats/npy_header.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <istream>
#include <set>

#include <fragpu/shape.hpp>

#include "formats/streams.hpp"
#include "support/fail.hpp"

namespace fragpu::formats {
namespace {

constexpr std::string_view magic = "\x93NUMPY";
constexpr char native_order = std::endian::native == std::endian::little ? '<' : '>';
// Only a structured type needs more than 128 bytes.
constexpr std::size_t max_header_size = 1 << 20;

[[noreturn]] void refuse_damaged(std::string_view problem) {
    fail(Errc::bad_argument, "the .npy header is damaged: ", problem);
}

[[noreturn]] void refuse_type(std::string_view what, std::string_view advice) {
    fail(Errc::unsupported, "it holds ", what, ", which fragpu cannot read; ", advice);
}

void parse_type(std::string_view descr, NpyHeader& header) {
    std::string_view code = descr;
    if (code.find_first_of("<>|=") == 0) {
        header.swapped = (code[0] == '<' || code[0] == '>') && code[0] != native_order;
        code.remove_prefix(1);
    }
    for (const std::string_view known :
         {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8"}) {
        if (code != known) continue;
        header.kind = code[0];
        header.item_size = static_cast<std::size_t>(code[1] - '0');
        return;
    }
    if (code == "c8" || code == "c16") {
        header.parts = 2;
        header.item_size = code == "c8" ? 4 : 8;
        return;
    }
    switch (code.empty() ? ' ' : code[0]) {
        case 'O': refuse_type("Python objects", "save an array of numbers");
        case 'S':
        case 'U': refuse_type("strings", "save an array of numbers");
        case 'M':
        case 'm': refuse_type("dates or durations", "save an array of numbers");
        default: refuse_type(concat("the type '", descr, "'"), "convert it with astype(), to float64 say");
    }
}

/// Reads the Python literal `{'descr': '<f4', 'fortran_order': False, 'shape': (3, 4), }`.
class DictionaryParser {
public:
    explicit DictionaryParser(std::string_view text) : rest_(text) {}

    NpyHeader parse() {
        NpyHeader header;
        std::set<std::string_view> keys;
        expect("{");
        list_until("}", [&] {
            const std::string_view key = quoted();
            if (!keys.insert(key).second) refuse_damaged("a key is repeated");
            expect(":");
            value(key, header);
        });
        if (keys.size() != 3) refuse_damaged("it needs 'descr', 'fortran_order' and 'shape'");
        skip_space();
        if (!rest_.empty()) refuse_damaged("text follows its closing brace");
        return header;
    }

private:
    void value(std::string_view key, NpyHeader& header) {
        if (key == "descr") {
            if (accept("[")) refuse_type("a structured type", "save each field as an array of its own");
            parse_type(quoted(), header);
        } else if (key == "fortran_order") {
            header.fortran_order = accept("True");
            if (!header.fortran_order) expect("False");
        } else if (key == "shape") {
            expect("(");
            list_until(")", [&] { header.extents.push_back(extent()); });
        } else {
            refuse_damaged(concat("it has the unknown key '", key, "'"));
        }
    }

    template <class Item>
    void list_until(std::string_view close, const Item& item) {
        while (!accept(close)) {
            item();
            if (!accept(",")) return expect(close);
        }
    }

    std::size_t extent() {
        skip_space();
        std::size_t number = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), number);
        if (error == std::errc::result_out_of_range) refuse_damaged("an extent is too large");
        if (error != std::errc()) refuse_damaged("an extent is not a count");
        rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
        accept("L");  // Python 2 wrote long integers so.
        return number;
    }

    std::string_view quoted() {
        skip_space();
        if (rest_.find_first_of("'\"") != 0) refuse_damaged("expected a string");
        const std::size_t end = rest_.find(rest_[0], 1);
        if (end == std::string_view::npos) refuse_damaged("a string does not end");
        const std::string_view text = rest_.substr(1, end - 1);
        if (std::ranges::any_of(text, [](char c) { return c < ' ' || c > '~'; })) {
            refuse_damaged("a string is not text");
        }
        rest_.remove_prefix(end + 1);
        return text;
    }

    bool accept(std::string_view text) {
        skip_space();
        if (!rest_.starts_with(text)) return false;
        rest_.remove_prefix(text.size());
        return true;
    }

    void expect(std::string_view text) {
        if (!accept(text)) refuse_damaged(concat("expected '", text, "'"));
    }

    void skip_space() { rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size())); }

    std::string_view rest_;
};

std::string read_exactly(std::istream& in, std::size_t count) {
    std::string bytes = read_at_most(in, count);
    if (bytes.size() < count) fail(Errc::bad_argument, "the file is truncated: it ends in its header");
    return bytes;
}

void check_magic(std::string_view start) {
    if (start.empty()) fail(Errc::bad_argument, "the file is empty");
    if (!magic.starts_with(start)) fail(Errc::bad_argument, "not a .npy file; save it with numpy.save()");
}

std::size_t read_header_size(std::istream& in) {
    const std::string version = read_exactly(in, 2);
    const int major = static_cast<unsigned char>(version[0]);
    const int minor = static_cast<unsigned char>(version[1]);
    if (major < 1 || major > 3 || minor != 0) {
        fail(Errc::unsupported, ".npy format version ", major, '.', minor, " is not 1.0, 2.0 or 3.0");
    }
    std::size_t size = 0;
    int shift = 0;
    for (const char byte : read_exactly(in, major == 1 ? 2 : 4)) {
        size |= std::size_t{static_cast<unsigned char>(byte)} << shift;
        shift += 8;
    }
    if (size > max_header_size) refuse_damaged(concat("it claims to be ", size, " bytes long"));
    return size;
}

void check_extents(const Extents& extents) {
    if (extents.size() > Shape::max_rank) {
        fail(Errc::limit_exceeded, "its shape ", as_tuple(extents), " has ", extents.size(),
             " axes; an array has at most ", Shape::max_rank);
    }
    double size = 1;
    for (const std::size_t extent : extents) size *= static_cast<double>(extent);
    if (size > Shape::max_size || std::ranges::any_of(extents, [](auto n) { return n > Shape::max_size; })) {
        fail(Errc::limit_exceeded, "its shape ", as_tuple(extents), " is too large; an array has at most ",
             Shape::max_size, " elements");
    }
}

}  // namespace

NpyHeader read_npy_header(std::istream& in) {
    check_magic(read_at_most(in, magic.size()));
    const std::string text = read_exactly(in, read_header_size(in));
    NpyHeader header = DictionaryParser(text).parse();
    check_extents(header.extents);
    return header;
}

std::string npy_header_for(const HostArray& array) {
    const std::string descr = std::visit(
        [&]<class T>(const std::vector<T>&) {
            if (array.is_complex) return concat(native_order, 'c', 2 * sizeof(T));
            const char integer_kind = std::is_signed_v<T> ? 'i' : 'u';
            return concat(sizeof(T) == 1 ? '|' : native_order, std::is_integral_v<T> ? integer_kind : 'f',
                          sizeof(T));
        },
        array.values);
    std::string text = concat(
        "{'descr': '", descr, "', 'fortran_order': False, 'shape': ",
        as_tuple(std::span(array.extents).first(array.extents.size() - (array.is_complex ? 1 : 0))), ", }");

    // The format pads the header with spaces, up to a newline, so that the values are aligned.
    constexpr std::size_t alignment = 64;
    constexpr std::size_t preamble = magic.size() + 4;
    text.append(alignment - 1 - (preamble + text.size()) % alignment, ' ');
    text += '\n';
    return concat(magic, '\1', '\0', static_cast<char>(text.size() & 0xff),
                  static_cast<char>(text.size() >> 8), text);
}

}  // namespace fragpu::formats
