#include "ir/memory.h"

#include <stdexcept>

#include "ir/builder.h"

namespace rastrum::ir {
namespace {

template <class... Ids>
Instruction access(Op op, Type type, Ptr base, Ids... operands) {
    return with_immediate(make(op, type, base.id, operands...), base.displacement);
}

ValueId append_access(const Instruction& instruction) { return ValueId(Builder::current().append(instruction)); }

uint8_t checked_word_count(size_t count) {
    if (count < 1 || count > Words().size()) throw std::logic_error("an item has one to four words");
    return uint8_t(count);
}

Words append_words(Instruction load, int count) {
    load.detail = checked_word_count(count);
    const ValueId source = append_access(load);
    Words words;
    for (int i = 0; i < count; ++i)
        words[i] = U32(append_access(with_immediate(make(Op::word, Type::word, source), i)));
    return words;
}

}  // namespace

Ptr arguments() { return {append_access(make(Op::arguments, Type::pointer))}; }

U32 item_index() { return U32(append_access(make(Op::item_index, Type::word))); }

Ptr operator+(Ptr base, size_t displacement) { return {base.id, uint32_t(base.displacement + displacement)}; }

Ptr load_pointer(Ptr address) { return {append_access(access(Op::load_pointer, Type::pointer, address))}; }

U32 load_word(Ptr address) { return U32(append_access(access(Op::load_word, Type::word, address))); }

Words load_items(Ptr base, size_t stride, int count) {
    if (stride == sizeof(uint32_t) && count == 1) return {U32(append_access(access(Op::load_item, Type::word, base)))};
    Instruction load = access(Op::load_items, Type::none, base);
    load.stride = uint32_t(stride);
    return append_words(load, count);
}

void store_items(Ptr base, size_t stride, std::span<const U32> words) {
    Instruction store = access(Op::store_items, Type::none, base, Bool(true).id);
    store.stride = uint32_t(stride);
    store.detail = checked_word_count(words.size());
    for (const U32 word : words) store.in[store.arity++] = Builder::current().exact(word.id);
    append_access(store);
}

Words gather(Ptr base, U32 offset, int count) {
    return append_words(access(Op::gather, Type::none, base, Builder::current().exact(offset.id)), count);
}

U32 load_quads(Ptr base, U32 offsets, int lane) {
    Instruction load = access(Op::load_quads, Type::word, base, Builder::current().exact(offsets.id));
    load.detail = lane & 3;
    return U32(append_access(load));
}

void store_quads(Ptr base, U32 offsets, int lane, U32 value, Bool enabled) {
    Builder& builder = Builder::current();
    const Id where = builder.exact(offsets.id);
    Instruction store = access(Op::store_quads, Type::none, base, enabled.id, where, builder.exact(value.id));
    store.detail = lane & 3;
    builder.append(store);
}

}  // namespace rastrum::ir
