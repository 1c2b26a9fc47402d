// Loads and stores whose lanes lie apart.
//
// They are all made of scalar addresses and plain moves. Hardware gathers are microcoded on AMD CPUs, and slowed on
// many Intel ones by the fix for Gather Data Sampling; and they fetch one word where a move fetches four.
#include <algorithm>
#include <bit>

#include "jit/x86/emitter.h"

namespace rastrum::jit::x86 {
namespace {

constexpr uint8_t kEvenWords = 0x88, kOddWords = 0xdd, kLowPairs = 0x44, kHighPairs = 0xee;
constexpr uint32_t kLongestUnrolledClear = 16;
constexpr Id kFurthestPartner = 64;

Xmm low_quad(const Ymm& vector) { return Xmm(vector.getIdx()); }

}  // namespace

void Emitter::emit_load_words(Id id) {
    const Instruction& load = program_[id];
    if (load.op == Op::gather && load.stride != 0) return emit_uniform_gather(id);
    Id end = id + 1;
    unsigned wanted = 0;
    for (; end < program_.size() && program_[end].op == Op::word; ++end) wanted |= 1U << program_[end].immediate;
    const bool is_narrow = wanted >> std::countr_zero(wanted) < 4;
    const int skipped = is_narrow ? std::countr_zero(wanted) : 0;
    const size_t displacement = load.immediate + skipped * kWordBytes;

    const bool keeps_lanes = shares_offsets(id);
    if (keeps_lanes) {
        for (int lane = 0; lane < lanes_; ++lane) lane_of(load.in[1], lane);
        fetch_pointer(kScratch, load.in[0]);
    }
    const Rows columns = load_columns(wanted >> skipped, [&](int lane) {
        if (keeps_lanes) return kScratch + lane_of(load.in[1], lane) + displacement;
        if (load.op == Op::load_items)
            return first_item(load.in[0], load.stride) + (displacement + size_t{load.stride} * lane);
        a_.mov(kScratch.cvt32(), a_.dword[lane_address(load.in[1], lane)]);
        return pointer(load.in[0]) + kScratch + displacement;
    });
    for (Id word = id + 1; word < end; ++word)
        registers_.bind(word, columns[program_[word].immediate - skipped].getIdx());
}

void Emitter::emit_uniform_gather(Id id) {
    const Instruction& load = program_[id];
    a_.mov(kScratch.cvt32(), a_.dword[lane_address(load.in[1], 0)]);
    a_.add(kScratch, pointer(load.in[0]));
    for (Id word = id + 1; word < program_.size() && program_[word].op == Op::word; ++word) {
        const Register result = registers_.temporary();
        a_.vbroadcastss(vector(result), a_.ptr[kScratch + (load.immediate + program_[word].immediate * kWordBytes)]);
        registers_.bind(word, result);
    }
}

// Loads are what a gather is bound by, so those with the same offsets keep them in general registers.
bool Emitter::shares_offsets(Id gather) const {
    const Instruction& load = program_[gather];
    if (load.op != Op::gather || load.stride != 0 || lanes_ >= int(ScalarCache::kSize) ||
        program_[load.in[0]].op == Op::arguments)
        return false;
    const std::span<const Id> users = registers_.users(load.in[1]);
    const auto self = std::lower_bound(users.begin(), users.end(), gather);
    const auto is_partner = [&](Id user) {
        const Id first = std::min(user, gather), last = std::max(user, gather);
        return program_[user].op == Op::gather && last - first < kFurthestPartner &&
               std::none_of(&program_[first], &program_[last], [](const Instruction& i) { return is_control(i.op); });
    };
    return (self != users.begin() && is_partner(*(self - 1))) || (self + 1 != users.end() && is_partner(*(self + 1)));
}

// Column i has word i of each lane's item, if bit i of `wanted` is set.
Emitter::Rows Emitter::load_columns(unsigned wanted, Addresser item) {
    Rows rows;
    if (wanted == 1) {
        rows[0] = temporary();
        load_pieces(rows[0], kWordBytes, item);
        return rows;
    }
    if (wanted == 3) {
        for (int half = 0; half < 2; ++half) {
            rows[half + 1] = temporary();
            load_pieces(rows[half + 1], 2 * kWordBytes, [&](int i) { return item(i / 2 * 4 + half * 2 + i % 2); });
        }
        rows[0] = temporary();
        a_.vshufps(rows[0], rows[1], rows[2], kEvenWords);
        a_.vshufps(rows[1], rows[1], rows[2], kOddWords);
        return rows;
    }
    for (int row = 0; row < 4; ++row) {
        rows[row] = temporary();
        load_quads(rows[row], [&](int quad) { return item(4 * quad + row); });
    }
    return transpose(rows, wanted);
}

void Emitter::load_quads(const Ymm& result, Addresser quad) {
    a_.vmovups(low_quad(result), a_.ptr[quad(0)]);
    for (int i = 1; i < lanes_ / 4; ++i) insert_quad(result, a_.ptr[quad(i)], i);
}

// Within each quad. It overwrites the rows.
Emitter::Rows Emitter::transpose(const Rows& rows, unsigned wanted) {
    const Ymm spare = temporary();
    const bool low = wanted & 3, high = wanted & 12;
    if (low) a_.vunpcklps(spare, rows[0], rows[1]);
    if (high) a_.vunpckhps(rows[0], rows[0], rows[1]);
    if (low) a_.vunpcklps(rows[1], rows[2], rows[3]);
    if (high) a_.vunpckhps(rows[2], rows[2], rows[3]);
    if (wanted & 1) a_.vshufps(rows[3], spare, rows[1], kLowPairs);
    if (wanted & 2) a_.vshufps(spare, spare, rows[1], kHighPairs);
    if (wanted & 4) a_.vshufps(rows[1], rows[0], rows[2], kLowPairs);
    if (wanted & 8) a_.vshufps(rows[0], rows[0], rows[2], kHighPairs);
    return {rows[3], spare, rows[1], rows[0]};
}

RegExp Emitter::quad_address(const Instruction& access, Id offsets, int quad) {
    const Xbyak::Reg64 offset = lane_of(offsets, 4 * quad + access.detail);
    return pointer(access.in[0]) + offset + access.immediate;
}

void Emitter::emit_load_quads(Id id) {
    const Instruction& load = program_[id];
    const Register result = registers_.temporary();
    load_quads(vector(result), [&](int quad) { return quad_address(load, load.in[1], quad); });
    registers_.bind(id, result);
}

void Emitter::emit_store_quads(const Instruction& store) {
    const auto address = [&](int quad) { return quad_address(store, store.in[2], quad); };
    const Ymm value = use(store.in[3]);
    if (!is_constant(store.in[1], ir::kAllBits)) return store_quads_masked(address, value, registers_.use(store.in[1]));
    a_.vmovups(a_.ptr[address(0)], low_quad(value));
    for (int quad = 1; quad < lanes_ / 4; ++quad) extract_quad(a_.ptr[address(quad)], value, quad);
}

void Emitter::emit_store_items(const Instruction& store) {
    const bool is_masked = !is_constant(store.in[1], ir::kAllBits);
    const std::span<const Id> words = store.operands().subspan(2);
    if (words.size() == 1 && store.stride == kWordBytes) {
        const Ymm value = use(words[0]);
        const RegExp address = first_item(store.in[0], kWordBytes) + store.immediate;
        if (is_masked) return store_masked(address, value, registers_.use(store.in[1]));
        return a_.vmovups(a_.ptr[address], value);
    }
    const Rows rows = interleave(words);
    if (is_masked) mask_to_bits(kScratch.cvt32(), registers_.use(store.in[1]));
    const RegExp first = first_item(store.in[0], store.stride) + store.immediate;
    scatter(rows, int(words.size()), is_masked, [&](int lane) { return first + size_t{store.stride} * lane; });
}

// Puts each item's words side by side, with four, two or one item to a quad.
Emitter::Rows Emitter::interleave(std::span<const Id> words) {
    Rows columns;
    for (size_t i = 0; i < words.size(); ++i) columns[i] = use(words[i]);
    if (words.size() == 1) return columns;
    const Ymm low = temporary(), high = temporary();
    a_.vunpcklps(low, columns[0], columns[1]);
    a_.vunpckhps(high, columns[0], columns[1]);
    if (words.size() == 2) return {low, high, low, high};
    const Ymm& last = columns[words.size() - 1];
    const Rows rows{temporary(), low, temporary(), high};
    const Ymm rest = temporary();
    a_.vunpcklps(rest, columns[2], last);
    a_.vshufps(rows[0], low, rest, kLowPairs);
    a_.vshufps(low, low, rest, kHighPairs);
    a_.vunpckhps(rest, columns[2], last);
    a_.vshufps(rows[2], high, rest, kLowPairs);
    a_.vshufps(high, high, rest, kHighPairs);
    return rows;
}

// Stores interleaved items of `count` words. If masked, kScratch has a bit for each lane.
void Emitter::scatter(const Rows& rows, int count, bool is_masked, Addresser item) {
    const int items_per_quad = 4 / count;
    const Xmm spare = count < 4 ? low_quad(temporary()) : Xmm();
    for (int lane = 0; lane < lanes_; ++lane) {
        const int quad = lane / 4, place = lane % items_per_quad;
        const Ymm& row = rows[lane % 4 / items_per_quad];
        if (quad > 0 && count < 4 && place == 0) extract_quad(spare, row, quad);
        std::optional<Xbyak::Label> skip;
        if (is_masked) {
            a_.test(kScratch.cvt32(), 1U << lane);
            a_.jz(skip.emplace());
        }
        if (quad > 0 && count == 4) {
            extract_quad(a_.ptr[item(lane)], row, quad);
        } else {
            store_piece(item(lane), quad > 0 ? spare : low_quad(row), place * count, count);
        }
        if (skip) a_.L(*skip);
    }
}

void Emitter::store_piece(const RegExp& address, const Xmm& quad, int first_word, int count) {
    if (count == 4) return a_.vmovups(a_.ptr[address], quad);
    if (count == 1 && first_word == 0) return a_.vmovss(a_.ptr[address], quad);
    if (count == 1) return a_.vextractps(a_.ptr[address], quad, first_word);
    if (first_word == 2) return a_.vmovhps(a_.ptr[address], quad);
    a_.vmovlps(a_.ptr[address], quad);
    if (count == 3) a_.vextractps(a_.ptr[address + 2 * size_t{kWordBytes}], quad, 2);
}

RegExp Emitter::local_in_lane(const Instruction& access, int lane) {
    a_.imul(kScratch.cvt32(), a_.dword[lane_address(access.in[0], lane)], vector_bytes());
    return local_address(access.immediate) + kScratch + lane * kWordBytes;
}

void Emitter::emit_load_local(Id id) {
    const Instruction& load = program_[id];
    const Instruction& index = program_[load.in[0]];
    if (index.op == Op::constant) return a_.vmovaps(define(), a_.ptr[local_address(load.immediate + index.immediate)]);
    registers_.bind(id, load_columns(1, [&](int lane) { return local_in_lane(load, lane); })[0].getIdx());
}

void Emitter::emit_store_local(const Instruction& store) {
    const Instruction& index = program_[store.in[0]];
    const Ymm value = use(store.in[1]);
    if (index.op == Op::constant) return a_.vmovaps(a_.ptr[local_address(store.immediate + index.immediate)], value);
    scatter({value, value, value, value}, 1, false, [&](int lane) { return local_in_lane(store, lane); });
}

void Emitter::emit_clear_locals(const Instruction& clear) {
    const Ymm zero = temporary();
    a_.vxorps(low_quad(zero), low_quad(zero), low_quad(zero));
    if (clear.stride <= kLongestUnrolledClear) {
        for (uint32_t i = 0; i < clear.stride; ++i) a_.vmovaps(a_.ptr[local_address(clear.immediate + i)], zero);
        return;
    }
    Xbyak::Label next;
    a_.mov(kScratch.cvt32(), (clear.stride - 1) * vector_bytes());
    a_.L(next);
    a_.vmovaps(a_.ptr[local_address(clear.immediate) + kScratch], zero);
    a_.sub(kScratch.cvt32(), vector_bytes());
    a_.jae(next);
}

}  // namespace rastrum::jit::x86
