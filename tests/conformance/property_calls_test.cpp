// After any sequence of calls, mistakes among them, arrays hold what a model on the host holds.
#include <map>

#include "compiler/kernel/types.hpp"
#include "conformance/property/arrays.hpp"
#include "conformance/suite.hpp"

namespace fragpu::property {
namespace {

/// Zeros where `index` is outside the array.
Numbers elements_at(const HostArray& array, std::size_t index, std::size_t count = 1) {
    const std::size_t width = components_of(array.type);
    Numbers numbers(count * width);
    if (index < array.shape.size())
        std::copy_n(&array.numbers[index * width], numbers.size(), numbers.begin());
    return numbers;
}

/// Reads across the whole of one array and near the index in the other, so that in place either would show.
constexpr std::string_view shuffle = " gpu(int i) { return i % 3 == 0 ? a(size_of(a) - 1 - i) : b(i - 1); }";

Numbers shuffled(const HostArray& a, const HostArray& b, std::size_t size) {
    Numbers numbers;
    for (std::size_t i = 0; i < size; ++i) {
        for (const double number :
             i % 3 == 0 ? elements_at(a, a.shape.size() - 1 - i) : elements_at(b, i - 1))
            numbers.push_back(number);
    }
    return numbers;
}

class Sequence {
public:
    explicit Sequence(Random& random)
        : random_(random), types_{random_type(random, doubles()), random_type(random, doubles())} {
        for (Slot& slot : slots_) allocate(slot);
    }

    const std::string& calls() const { return calls_; }

    void step() {
        Slot& slot = any_slot();
        switch (slot.host ? random_.below(12) : 0) {
            case 0: return allocate(slot);
            case 1:
            case 2: return write(slot);
            case 3: return read(slot);
            case 4:
            case 5:
            case 6: return run_into(slot);
            case 7: return clone(slot);
            case 8: return reshape(slot);
            case 9: return read_async(slot);
            case 10: return make_mistake(slot);
            default: return free(slot);
        }
    }

    void check_all() {
        note("read all");
        for (const Slot& slot : slots_) {
            EXPECT_EQ(slot.device.shape(), slot.host ? slot.host->shape : Shape()) << name(slot);
            if (slot.host) {
                EXPECT_TRUE(same_numbers(slot.device.read(), slot.host->numbers)) << name(slot);
            }
        }
        for (const auto& [get, expected] : pending_) EXPECT_TRUE(same_numbers(get(), expected));
        pending_.clear();
    }

private:
    struct Slot {
        DeviceArray device;
        std::optional<HostArray> host;  // None once freed.
    };

    static bool doubles() { return gpu().info().doubles; }

    Slot& any_slot() { return slots_[random_.below(slots_.size())]; }
    std::string name(const Slot& slot) const { return concat('x', &slot - slots_.data()); }

    template <class... Parts>
    void note(const Parts&... parts) {
        append(calls_, parts..., '\n');
    }

    /// A count and an offset that lie within the array.
    std::pair<std::size_t, std::size_t> any_range(const HostArray& array) {
        const std::size_t offset = random_.one_in(3) ? 0 : random_.below(array.shape.size() + 1);
        const std::size_t rest = array.shape.size() - offset;
        return {random_.one_in(3) ? rest : random_.below(rest + 1), offset};
    }

    /// Another array of the same type, or the same one.
    const Slot& peer_of(const Slot& slot) {
        const Slot& other = any_slot();
        return other.host && other.host->type == slot.host->type ? other : slot;
    }

    const GPUProgram& program_for(ElementType type) {
        GPUProgram& program = programs_[type];
        if (!program) {
            program = gpu().program(concat(to_string(type), " a[], ", to_string(type), " b[]"),
                                    concat(to_string(compiler::value_type_of(type)), shuffle));
        }
        return program;
    }

    static Args args_of(const DeviceArray& a, const DeviceArray& b) {
        Args args;
        a.pass_as("a", args);
        b.pass_as("b", args);
        return args;
    }

    void allocate(Slot& slot) {
        const ElementType type = random_.pick(types_);
        // Equal shapes make the pool hand textures on, and runs share fetches.
        const Slot& other = any_slot();
        const Shape shape =
            other.host && random_.one_in(2) ? other.host->shape : random_shape(random_, 1 + random_.below(4));
        const bool zeros = random_.one_in(4);
        note(name(slot), zeros ? " = zeros " : " = alloc ", to_string(type), to_string(shape));
        slot.host = {type, shape,
                     zeros ? Numbers(shape.size() * components_of(type))
                           : random_elements(random_, type, shape.size())};
        slot.device = zeros ? DeviceArray::zeros(gpu(), type, shape) : DeviceArray(gpu(), *slot.host);
    }

    void write(Slot& slot) {
        const auto [count, offset] = any_range(*slot.host);
        note(name(slot), ".write ", count, " at ", offset);
        const Numbers numbers = random_elements(random_, slot.host->type, count);
        slot.device.write(numbers, offset);
        std::ranges::copy(numbers, slot.host->numbers.data() + offset * components_of(slot.host->type));
    }

    void read(const Slot& slot) {
        const auto [count, offset] = any_range(*slot.host);
        note(name(slot), ".read ", count, " at ", offset);
        EXPECT_TRUE(same_numbers(slot.device.read(count, offset), elements_at(*slot.host, offset, count)));
    }

    void run_into(Slot& slot) {
        const Slot& a = peer_of(slot);
        const Slot& b = peer_of(slot);
        note(name(slot), " <- a = ", name(a), ", b = ", name(b));
        program_for(slot.host->type).exec_into(slot.device.output(), args_of(a.device, b.device));
        slot.host->numbers = shuffled(*a.host, *b.host, slot.host->shape.size());
    }

    void clone(const Slot& slot) {
        Slot& copy = any_slot();
        note(name(copy), " = ", name(slot), ".clone");
        copy = {slot.device.clone(), slot.host};
    }

    void reshape(Slot& slot) {
        const std::size_t size = slot.host->shape.size();
        const std::size_t rows = std::gcd(size, 1 + random_.below(12));
        slot.host->shape =
            random_.pick({Shape(size), Shape(rows, size / rows), Shape(size / rows, 1, rows, 1)});
        note(name(slot), ".reshape ", to_string(slot.host->shape));
        slot.device.reshape(slot.host->shape);
    }

    void read_async(const Slot& slot) {
        note(name(slot), ".read_async");
        pending_.emplace_back(slot.device.read_async(), slot.host->numbers);
    }

    void free(Slot& slot) {
        note(name(slot), ".free");
        slot.device.free();
        slot.host.reset();
        EXPECT_ERROR(empty_handle, "freed", slot.device.read());
    }

    void make_mistake(Slot& slot) {
        note("mistakes with ", name(slot));
        DeviceArray& array = slot.device;
        const ElementType type = slot.host->type;
        const std::size_t size = slot.host->shape.size();
        const std::size_t offset = random_.below(size + 1);
        EXPECT_ERROR(out_of_range, "cannot write",
                     array.write(random_elements(random_, type, size - offset + 1), offset));
        EXPECT_ERROR(out_of_range, "cannot read", array.read(1, SIZE_MAX - offset));
        EXPECT_ERROR(shape_mismatch, "cannot reshape", array.reshape(size + 1));

        const auto run = [&](const Args& args) { program_for(type).exec_into(array.output(), args); };
        const DeviceArray other_type = DeviceArray::zeros(
            gpu(), type == ElementType::int32 ? ElementType::uint32 : ElementType::int32, size);
        EXPECT_ERROR(type_mismatch, "'b'", run(args_of(array, other_type)));
        EXPECT_ERROR(empty_handle, "'b'", run(args_of(array, DeviceArray())));
        EXPECT_ERROR(bad_argument, "'c'", run(args_of(array, array).set("c", 1)));
    }

    Random& random_;
    std::array<ElementType, 2> types_;
    std::array<Slot, 4> slots_;
    std::map<ElementType, GPUProgram> programs_;
    std::vector<std::pair<std::function<Numbers()>, Numbers>> pending_;
    std::string calls_;
};

TEST(Property, CallSequencesAgreeWithTheHost) {
    for_each_seed(8, [](Random& random) {
        Sequence sequence(random);
        // Reading waits for the device, so it is rare enough to let work queue up.
        for (int step = 1; step <= 100 && !HasFailure(); ++step) {
            EXPECT_NO_THROW(step % 10 == 0 ? sequence.check_all() : sequence.step());
        }
        EXPECT_FALSE(HasFailure()) << "with the kernel" << shuffle << ", after:\n" << sequence.calls();
    });
}

}  // namespace
}  // namespace fragpu::property
