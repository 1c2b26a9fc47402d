// Runs a generator on every back end, with and without the optimiser.
#pragma once

#include <gtest/gtest.h>

#include <bit>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include "ir/builder.h"
#include "ir/ir.h"
#include "jit/back_end.h"

namespace rastrum::test {

struct BackEnd {
    Isa isa;
    bool optimise;
    jit::Cuts cuts = jit::Cuts::where_faster;

    std::string name() const {
        return std::string(isa_name(isa)) + (optimise ? "" : "_unoptimised") +
               (cuts == jit::Cuts::everywhere ? "_cut" : "");
    }

    std::unique_ptr<jit::Routine> compile(FunctionRef<void()> generate) const {
        return jit::make_routine("test", ir::prepare(ir::record(generate), {.optimise = optimise, .verify = true}), isa,
                                 cuts);
    }

    friend void PrintTo(const BackEnd& back_end, std::ostream* out) { *out << back_end.name(); }
};

// The first is the plainest.
inline const std::vector<BackEnd> kBackEnds{{Isa::portable, false},
                                            {Isa::portable, true},
                                            {Isa::avx2, false},
                                            {Isa::avx2, true},
                                            {Isa::avx2, true, jit::Cuts::everywhere},
                                            {Isa::avx512, false},
                                            {Isa::avx512, true},
                                            {Isa::avx512, true, jit::Cuts::everywhere}};

class BackEndTest : public testing::TestWithParam<BackEnd> {
protected:
    using Column = std::vector<uint32_t>;
    using Operands = std::array<ir::U32, 3>;

    void SetUp() override {
        if (GetParam().isa > supported_isa()) GTEST_SKIP() << "this CPU lacks the instructions";
    }

    static std::unique_ptr<jit::Routine> compile(FunctionRef<void()> generate) { return GetParam().compile(generate); }

    // The nth of an array of pointers that the routine is called with.
    static ir::Ptr pointer(size_t n) { return ir::load_pointer(ir::arguments() + n * sizeof(void*)); }

    // `function` of each row of up to three columns.
    static Column map(std::vector<Column> columns, FunctionRef<ir::U32(const Operands&)> function) {
        const size_t count = columns[0].size();
        columns.resize(4);
        for (Column& column : columns) column.resize(count + ir::kLaneGroup);
        const std::array pointers{columns[0].data(), columns[1].data(), columns[2].data(), columns[3].data()};
        const auto routine = compile([&] {
            const Operands operands{ir::load_item(pointer(0)), ir::load_item(pointer(1)), ir::load_item(pointer(2))};
            ir::store_item(pointer(3), function(operands));
        });
        EXPECT_TRUE(routine->run(pointers.data(), count));
        columns[3].resize(count);
        return columns[3];
    }
};

#define RASTRUM_ON_EVERY_BACK_END(Suite)                                             \
    typedef rastrum::test::BackEndTest Suite;                                        \
    INSTANTIATE_TEST_SUITE_P(On, Suite, testing::ValuesIn(rastrum::test::kBackEnds), \
                             [](const auto& test) { return test.param.name(); })

// How many random cases to try. RASTRUM_TEST_SEEDS asks for a longer search.
inline uint32_t seed_count(uint32_t usual) {
    const char* text = std::getenv("RASTRUM_TEST_SEEDS");
    return text ? uint32_t(std::stoul(text)) : usual;
}

inline uint32_t bits_of(float x) { return std::bit_cast<uint32_t>(x); }
inline float float_of(uint32_t bits) { return std::bit_cast<float>(bits); }

// Words at the edges of every operation, as integers and as floats.
inline const std::vector<uint32_t> kNastyWords{
    0,          1,          2,          3,          7,          31,         32,         33,
    255,        256,        0x7fff,     0x8000,     0xffff,     0x10000,    0x007fffff, 0x00800000,
    0x00ff00ff, 0x3effffff, 0x3f000000, 0x3f7fffff, 0x3f800000, 0x3fc00000, 0x40000000, 0x40200000,
    0x4b000001, 0x4effffff, 0x4f000000, 0x4f7fffff, 0x4f800000, 0x7f000000, 0x7f7fffff, 0x7f800000,
    0x7f800001, 0x7fc00000, 0x7fffffff, 0x80000000, 0x80000001, 0xbf000000, 0xbf800000, 0xc0200000,
    0xcf000000, 0xcf000001, 0xff800000, 0xffc00000, 0xfffffffe, 0xffffffff};

}  // namespace rastrum::test
