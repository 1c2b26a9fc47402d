// A YAML document as a tree whose values know where they are.
#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "toolkit/support/check.h"

namespace rastrum::scene_file {

inline constexpr size_t kMaxSceneBytes = size_t{1} << 24;
// Of a document with its aliases written out.
inline constexpr size_t kMaxValues = size_t{1} << 22;
inline constexpr int kMaxNesting = 100;

using Message = std::initializer_list<detail::MessagePart>;

struct Value {
    enum class Kind { empty, scalar, list, mapping };

    struct Entry {
        const Value* key;
        const Value* value;
    };

    Kind kind = Kind::empty;
    std::string scalar;
    std::vector<const Value*> items;
    std::vector<Entry> entries;  // with distinct keys, and merge keys (<<) resolved

    const std::string* file = nullptr;
    int line = 0;
    const Value* parent = nullptr;
    std::string step;  // from the parent: ".key" or "[index]"

    bool is_scalar() const { return kind == Kind::scalar; }
    bool is_list() const { return kind == Kind::list; }
    bool is_mapping() const { return kind == Kind::mapping; }
    bool is(std::string_view word) const { return is_scalar() && scalar == word; }
    // The value of a key, or null.
    const Value* find(std::string_view key) const;

    // Throws a FileError that names this value's line and key.
    [[noreturn]] void fail(Message cause) const;
};

// Throws a FileError past kMaxSceneBytes.
void check_scene_size(size_t bytes, const std::string& file);

class Document {
public:
    Document(std::string_view text, std::string file);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    const Value& root() const { return values_.front(); }

private:
    std::string file_;
    std::deque<Value> values_;
};

}  // namespace rastrum::scene_file
