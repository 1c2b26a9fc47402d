// The tree is built from the parser's events, so that nesting and aliases are refused before they cost anything.
#include "toolkit/scene_file/document.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "rastrum/diagnostics.h"

namespace rastrum::scene_file {
namespace {

class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(const std::string& file, std::deque<Value>& values) : file_(file), values_(values) {}

    void OnDocumentStart(const YAML::Mark& mark) override {
        // A file may end with a bare "---".
        if (++documents_ > 2) throw FileError(file_, "a scene file holds one YAML document", mark.line + 1);
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        finish({&start(mark, Value::Kind::empty), anchor});
    }

    void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& text) override {
        Value& value = start(mark, Value::Kind::scalar);
        value.scalar = text;
        finish({&value, anchor, 1 + text.size() / 16});
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end())
            throw FileError(file_, "an alias is inside the value that it stands for", mark.line + 1);
        finish(found->second);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        open_.push_back({&start(mark, Value::Kind::list), anchor});
    }

    void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open_.push_back({&start(mark, Value::Kind::mapping), anchor});
    }

    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override {
        resolve_keys(*open_.back().value);
        close();
    }

private:
    struct Built {
        Value* value;
        YAML::anchor_t anchor;
        size_t size = 1;  // with aliases written out
        size_t depth = 1;
        Value* key = nullptr;  // that awaits its value
    };

    Value& start(const YAML::Mark& mark, Value::Kind kind) {
        if (documents_ > 1 && kind != Value::Kind::empty)
            throw FileError(file_, "a scene file holds one YAML document", mark.line + 1);
        Value& value = values_.emplace_back(Value{.kind = kind, .file = &file_, .line = mark.line + 1});
        if (open_.empty()) return value;
        const Built& parent = open_.back();
        value.parent = parent.value;
        if (parent.value->is_list()) value.step = "[" + std::to_string(parent.value->items.size()) + "]";
        if (parent.key) value.step = parent.key->step;
        // The parser puts a missing value wherever the next thing starts.
        if (parent.key && kind == Value::Kind::empty) value.line = parent.key->line;
        check_depth(value, 1);
        return value;
    }

    void check_depth(const Value& value, size_t depth) const {
        if (open_.size() + depth > kMaxNesting)
            throw FileError(file_, "values are nested more than " + std::to_string(kMaxNesting) + " deep", value.line);
    }

    void close() {
        const Built built = open_.back();
        open_.pop_back();
        finish(built);
    }

    void finish(const Built& built) {
        if (built.anchor != YAML::NullAnchor) anchors_.emplace(built.anchor, built);
        if (open_.empty()) return;
        check_depth(*built.value, built.depth);
        Built& parent = open_.back();
        parent.size += built.size;
        parent.depth = std::max(parent.depth, built.depth + 1);
        if (parent.size > kMaxValues)
            parent.value->fail({"this holds more than ", kMaxValues, " values, counting each use of an alias"});
        if (parent.value->is_list()) return parent.value->items.push_back(built.value);
        if (parent.key) return parent.value->entries.push_back({std::exchange(parent.key, nullptr), built.value});
        if (!built.value->is_scalar()) built.value->fail({"a key must be a word or a number"});
        parent.key = &values_.emplace_back(*built.value);
        parent.key->parent = parent.value;
        parent.key->step = "." + built.value->scalar.substr(0, 64);
    }

    static void resolve_keys(Value& mapping) {
        std::set<std::string_view> keys;
        for (const Value::Entry& entry : mapping.entries)
            if (!keys.insert(entry.key->scalar).second) entry.key->fail({"this key is given twice"});
        const Value* const merged = mapping.find("<<");
        if (!merged) return;
        std::erase_if(mapping.entries, [](const Value::Entry& entry) { return entry.key->is("<<"); });
        for (const Value* source : merged->is_list() ? merged->items : std::vector{merged}) {
            if (!source->is_mapping()) source->fail({"only keys with their values can be merged"});
            for (const Value::Entry& entry : source->entries)
                if (keys.insert(entry.key->scalar).second) mapping.entries.push_back(entry);
        }
    }

    const std::string& file_;
    std::deque<Value>& values_;
    std::vector<Built> open_;
    std::map<YAML::anchor_t, Built> anchors_;
    int documents_ = 0;
};

// The parser's own words seldom name the commonest mistakes.
[[noreturn]] void fail_syntax(const YAML::Exception& error, std::string_view text, const std::string& file) {
    const int line = std::max(error.mark.line, 0) + 1;
    std::istringstream lines{std::string(text)};
    std::string row;
    for (int number = 1; number <= line && std::getline(lines, row); ++number)
        if (const size_t start = row.find_first_not_of(" \t\r");
            number >= line - 1 && start != row.npos && row.find('\t') < start)
            throw FileError(file, "this line is indented with a tab, and YAML needs spaces", number);
    if (row.find("\xC2\xA0") != row.npos)
        throw FileError(file, "this line has a no-break space, and YAML needs plain ones", line);
    if (text.find('\r') != text.npos && text.find('\n') == text.npos)
        throw FileError(file, "its lines end in carriage returns alone; save it with LF or CRLF");
    const bool is_escape =
        error.msg.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || error.msg == YAML::ErrorMsg::INVALID_HEX;
    throw FileError(
        file,
        "this is not valid YAML: " + error.msg + (is_escape ? "; put text with backslashes in single quotes" : ""),
        line);
}

}  // namespace

const Value* Value::find(std::string_view key) const {
    for (const Entry& entry : entries)
        if (entry.key->scalar == key) return entry.value;
    return nullptr;
}

void Value::fail(Message cause) const {
    std::string path, text;
    for (const Value* value = this; value; value = value->parent) path.insert(0, value->step);
    for (const detail::MessagePart& part : cause) text += part.text();
    throw FileError(*file, text, line, path.substr(path.starts_with('.')));
}

void check_scene_size(size_t bytes, const std::string& file) {
    if (bytes > kMaxSceneBytes)
        throw FileError(file, "a scene file may have " + std::to_string(kMaxSceneBytes) + " bytes");
}

Document::Document(std::string_view text, std::string file) : file_(std::move(file)) {
    check_scene_size(text.size(), file_);
    std::istringstream stream{std::string(text)};
    TreeBuilder builder(file_, values_);
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) continue;
    } catch (const YAML::Exception& error) {
        fail_syntax(error, text, file_);
    }
    if (values_.empty() || root().kind == Value::Kind::empty) throw FileError(file_, "the scene is empty");
}

}  // namespace rastrum::scene_file
