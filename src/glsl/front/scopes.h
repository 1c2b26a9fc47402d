#pragma once

#include <vector>

#include "glsl/tree.h"

namespace rastrum::glsl {

struct Symbol {
    enum class Kind : uint8_t { variable, type, block_instance, block_name };

    Kind kind = Kind::variable;
    Variable* variable = nullptr;
    const Struct* structure = nullptr;
    Block* block = nullptr;
    uint32_t block_storages = 0;  // A bit for each Storage that has a block of this name.
    uint32_t level = 0;           // 0 for built-in names, 1 for global ones.
    Symbol* hidden = nullptr;
};

class Scopes {
public:
    explicit Scopes(Arena& arena) : arena_(arena) {}

    void push() { ++level_; }
    void pop();

    bool declared_here(const Name* name) const { return name->symbol && name->symbol->level == level_; }
    void declare(Name* name, Symbol symbol);

    // `type` is float, int or a sampler.
    void set_default_precision(const Type& type, Precision precision);
    Precision default_precision(const Type& type) const;

private:
    struct DefaultPrecision {
        Type type;
        Precision precision;
        uint32_t level;
    };

    Arena& arena_;
    uint32_t level_ = 1;
    std::vector<Name*> declared_;
    std::vector<DefaultPrecision> precisions_;
};

// A scope that ends with this object.
class Scope {
public:
    explicit Scope(Scopes& scopes) : scopes_(scopes) { scopes_.push(); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { scopes_.pop(); }

private:
    Scopes& scopes_;
};

}  // namespace rastrum::glsl
