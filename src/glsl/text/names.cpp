#include "glsl/text/names.h"

#include <functional>
#include <utility>

#include "glsl/text/keywords.h"

namespace rastrum::glsl {

Name* Names::intern(std::string_view text) {
    const size_t hash = std::hash<std::string_view>{}(text);
    Name*& found = slot(text, hash);
    if (found) return found;
    Name* name = found = arena_.make<Name>(arena_.copy_text(text), hash, find_keyword(text));
    if (++count_ * 2 > slots_.size()) grow();
    return name;
}

Name*& Names::slot(std::string_view text, size_t hash) {
    for (size_t i = hash;; ++i) {
        Name*& name = slots_[i & (slots_.size() - 1)];
        if (!name || (name->hash == hash && name->text == text)) return name;
    }
}

void Names::grow() {
    for (Name* name : std::exchange(slots_, std::vector<Name*>(slots_.size() * 4))) {
        if (name) slot(name->text, name->hash) = name;
    }
}

}  // namespace rastrum::glsl
