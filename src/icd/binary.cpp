#include "icd/binary.hpp"

#include <charconv>
#include <cstddef>
#include <utility>

#include "support/text.hpp"

namespace fragpu::icd {
namespace {

constexpr std::string_view binary_mark = "fragpu program\n";
constexpr std::uint64_t binary_version = 1;

std::uint64_t hash_of(std::string_view bytes) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return hash;
}

/// After a bad field it is not sound, and gives zeros and empty texts.
class FieldReader {
public:
    explicit FieldReader(std::string_view bytes) : rest_(bytes) {}

    bool is_sound() const { return is_sound_; }
    std::size_t bytes_left() const { return rest_.size(); }

    void skip(std::string_view expected) {
        is_sound_ = is_sound_ && rest_.starts_with(expected);
        if (is_sound_) rest_.remove_prefix(expected.size());
    }

    std::uint64_t number() {
        std::uint64_t value = 0;
        std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        skip(concat(value, '\n'));
        return is_sound_ ? value : 0;
    }

    std::string text() {
        const std::uint64_t size = number();
        is_sound_ = is_sound_ && size <= rest_.size();
        std::string value(rest_.substr(0, is_sound_ ? static_cast<std::size_t>(size) : 0));
        skip(value);
        skip("\n");
        return value;
    }

private:
    std::string_view rest_;
    bool is_sound_ = true;
};

Module read_module(FieldReader& reader) {
    Module module{.text = reader.text(), .options = reader.text()};
    for (std::uint64_t left = reader.number(); left > 0 && reader.is_sound(); --left) {
        std::string name = reader.text();
        module.included[std::move(name)] = reader.text();
    }
    return module;
}

}  // namespace

std::string write_binary(const Binary& binary) {
    std::string bytes = concat(binary_mark, binary_version, '\n', static_cast<int>(binary.kind), '\n',
                               binary.modules.size(), '\n');
    const auto add_text = [&](const std::string& text) { append(bytes, text.size(), '\n', text, '\n'); };
    for (const Module& module : binary.modules) {
        add_text(module.text);
        add_text(module.options);
        append(bytes, module.included.size(), '\n');
        for (const auto& [name, file] : module.included) {
            add_text(name);
            add_text(file);
        }
    }
    append(bytes, hash_of(bytes), '\n');
    return bytes;
}

std::optional<Binary> read_binary(std::string_view bytes) {
    FieldReader reader(bytes);
    reader.skip(binary_mark);
    if (reader.number() != binary_version) return std::nullopt;
    const std::uint64_t kind = reader.number();
    if (kind != 1 && kind != 2 && kind != 4) return std::nullopt;

    Binary binary{static_cast<Binary::Kind>(kind)};
    for (std::uint64_t left = reader.number(); left > 0 && reader.is_sound(); --left)
        binary.modules.push_back(read_module(reader));
    reader.skip(concat(hash_of(bytes.substr(0, bytes.size() - reader.bytes_left())), '\n'));
    if (!reader.is_sound() || reader.bytes_left() > 0 || binary.modules.empty()) return std::nullopt;
    return binary;
}

}  // namespace fragpu::icd
