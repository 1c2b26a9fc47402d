#include "glsl/front/scopes.h"

#include <algorithm>

namespace rastrum::glsl {

void Scopes::pop() {
    for (; !declared_.empty() && declared_here(declared_.back()); declared_.pop_back()) {
        declared_.back()->symbol = declared_.back()->symbol->hidden;
    }
    while (!precisions_.empty() && precisions_.back().level == level_) precisions_.pop_back();
    --level_;
}

void Scopes::declare(Name* name, Symbol symbol) {
    symbol.level = level_;
    symbol.hidden = name->symbol;
    name->symbol = arena_.make<Symbol>(symbol);
    declared_.push_back(name);
}

void Scopes::set_default_precision(const Type& type, Precision precision) {
    std::erase_if(precisions_, [&](const DefaultPrecision& old) { return old.level == level_ && old.type == type; });
    precisions_.push_back({type, precision, level_});
}

Precision Scopes::default_precision(const Type& type) const {
    const auto found = std::find_if(precisions_.rbegin(), precisions_.rend(),
                                    [&](const DefaultPrecision& entry) { return entry.type == type; });
    return found == precisions_.rend() ? Precision::none : found->precision;
}

}  // namespace rastrum::glsl
